import json

import pytest

from tests.processes import Bridge, hunch

pytestmark = pytest.mark.usefixtures("knowledge")


def test_killed_at_question_7_the_old_button_gives_question_8_an_hour_later(tmp_path):
    with Bridge(tmp_path) as bridge:
        text = bridge.send(user="ann", command="daily", at="2027-01-01T09:00:00Z")
        for _ in range(6):
            text = bridge.send(user="ann", press=bridge.button("Don't know"), at="2027-01-01T09:01:00Z")
        assert "Question 7 " in text
        old = bridge.button("No")
        bridge.kill()
    with Bridge(tmp_path) as bridge:
        assert "Question 8 " in bridge.send(user="ann", press=old, at="2027-01-01T10:01:00Z")
        assert bridge.last["game"] == {
            "round": "think",
            "turns": 7,
            "over": False,
            "puzzle": 8,
            "last": None,
            "secret": None,
        }


def test_a_whole_daily_with_the_same_secret_for_everybody_its_card_and_the_ranking(tmp_path):
    with Bridge(tmp_path, daily_salt="test salt") as bridge:

        def send(user, **event):
            return bridge.send(user=user, chat="club", at="2027-01-01T09:00:00+01:00", **event)

        for command in ("daily", "quit", "quit"):
            send("ann", command=command)
        secret = bridge.last["game"]["secret"]
        send("bob", command="daily")
        send("bob", press=bridge.button("Skip"))
        send("bob", text="does it start with Q?")
        send("bob", command="guess", text=secret)
        assert bridge.last["game"] == {
            "round": "secret",
            "turns": 2,
            "over": True,
            "puzzle": 8,
            "last": "right",
            "secret": secret,
        }
        assert "I read it in 2" in send("bob", press=bridge.button("Share"))
        assert [reply["private"] for reply in bridge.last["replies"]] == [False]
        assert "bob · 2 turns\n2. ann · unsolved" in send("ann", command="top")


def test_each_malformed_line_gets_an_error_and_the_bridge_goes_on(tmp_path):
    bad = [
        b"",
        b"nonsense",
        b"[1]",
        b"[" * 100_000,
        b'{"user": "ann", "text": "' + b"x" * 3_000_000 + b'"}',
        b"\xff\xfe",
        b'{"command": "help"}',
        b'{"user": "ann"}',
        b'{"user": "", "text": "x"}',
        b'{"user": "ann", "text": 5}',
        b'{"user": "ann", "text": "\\ud800"}',
        b'{"user": "ann", "command": "help", "press": "x"}',
        b'{"user": "ann", "command": "daily", "at": "tomorrow"}',
        b'{"user": "ann", "command": "daily", "at": "9999-12-31T23:59:59"}',
    ]
    code, out, _ = hunch(tmp_path, "play", "--json", stdin=b"\r\n".join([*bad, b'{"user": "ann", "command": "help"}']))
    *errors, good = map(json.loads, out.splitlines())
    assert [(line["replies"], line["game"], bool(line["error"])) for line in errors] == [([], None, True)] * len(bad)
    assert (code, list(good), good["game"]) == (0, ["replies", "game"], None)
