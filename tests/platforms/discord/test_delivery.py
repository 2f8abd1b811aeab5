"""Slow turns, lost messages, and replies that do not fit where they were asked for."""

import asyncio

import pytest

from bot.chat.replies import Button, Reply, lines, text
from bot.platforms.discord import client
from tests.platforms.discord.players import buttons, warnings

CALLBACK, ORIGINAL = "/interactions/*/callback", "/webhooks/*/messages/@original"


@pytest.fixture
def script(host, monkeypatch):
    def answer_with(*replies):
        async def scripted(event):
            await asyncio.sleep(0.01)
            return list(replies)

        monkeypatch.setattr(host.conversation, "handle", scripted)

    return answer_with


async def test_a_turn_slower_than_three_seconds_is_acknowledged_and_delivered(ann, bob, delay, caplog):
    delay(3.1)
    assert (await ann.slash("daily")).acknowledged
    assert "Question 1" in ann.last.content
    assert bob.messages == warnings(caplog) == []


async def test_an_expired_interaction_is_one_line_and_the_move_is_kept(env, ann, caplog):
    await ann.slash("daily")
    env.inject_error("POST", CALLBACK, status=404, code=10062, times=None)
    await ann.press("Don't know")
    (line,) = warnings(caplog)
    assert "10062" in line
    env.backend.faults.clear()
    await ann.press("Don't know")
    assert "Question 2" in ann.last.content


async def test_a_board_deleted_during_a_turn_is_sent_anew(either_pace, env, host, ann, bob, monkeypatch):
    await ann.slash("daily")
    board, handle = ann.last, host.conversation.handle

    async def deleting(event):
        replies = await handle(event)
        env.backend.delete_message(board.channel.id, board.id)
        return replies

    monkeypatch.setattr(host.conversation, "handle", deleting)
    await ann.press("Don't know")
    assert ann.last.id != board.id and "Question 2" in ann.last.content
    assert bob.messages == []


async def test_resume_redraws_a_deleted_board(env, ann):
    await ann.slash("think")
    await ann.press("Don't know")
    env.backend.delete_message(ann.channel.id, ann.last.id)
    await ann.slash("resume")
    await ann.press("Don't know")
    assert "Question 3" in ann.last.content


async def test_a_refused_send_is_one_line_and_resume_redraws(either_pace, env, ann, secret, caplog):
    await ann.slash("daily")
    await ann.press("Skip")
    name = await secret()
    route = ("POST", CALLBACK) if either_pace == "direct" else ("PATCH", ORIGINAL)
    env.inject_error(*route, status=403, code=50013, message=f"Refused: {name}")
    await ann.slash("guess", name=name)
    (line,) = warnings(caplog)
    assert "50013" in line and f"Refused: {name}" not in line
    await ann.slash("resume")
    assert "Share" in buttons(ann.last)


async def test_a_refused_dm_is_one_line_and_resume_redraws(env, ann_in_dm, caplog):
    await ann_in_dm.slash("think")
    env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await ann_in_dm.actor.send_dm("don't know")
    (line,) = warnings(caplog)
    assert "50007" in line and "know" not in line
    await ann_in_dm.slash("resume")
    assert "Question 2" in ann_in_dm.last.content


async def test_a_failed_deferral_does_not_lose_the_reply(env, ann, bob, delay, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 0.001)
    delay(0.005)
    env.inject_error("POST", CALLBACK, status=503)
    await ann.slash("daily")
    assert "Question 1" in ann.last.content and bob.messages == []


@pytest.mark.parametrize("order", [(True, False, True), (False, True, False)])
async def test_each_reply_keeps_its_own_visibility(either_pace, ann, bob, script, order):
    script(*(Reply(text(f"reply {number}"), private=private) for number, private in enumerate(order)))
    await ann.slash("help")
    assert [message.content for message in ann.messages] == ["reply 0", "reply 1", "reply 2"]
    assert tuple(message.flags.ephemeral for message in ann.messages) == order
    assert len(bob.messages) == order.count(False)


async def test_a_private_reply_never_replaces_a_public_message(either_pace, ann, bob, script):
    await ann.slash("think")
    board = ann.last
    script(Reply(text("spoiler"), private=True, replaces=True))
    await ann.press("Yes")
    assert ann.last.content == "spoiler"
    assert [message.content for message in bob.messages] == [board.content]


async def test_an_oversized_board_arrives_whole_and_private(either_pace, ann, bob, script):
    await ann.slash("daily")
    moves = [f"{number}. " + "Is it *big* or 🐘, and " * 9 + f"move{number}?" for number in range(1, 26)]
    offers = tuple((Button(f"c:offer:{number}", f"{number} " + "🐘" * 78),) for number in range(25))
    script(Reply(lines(*moves), offers, replaces=True))
    await ann.press("Yes")
    *earlier, last = ann.messages
    assert earlier and not any(message.components for message in earlier)
    assert len(buttons(last)) == 25
    arrived = "\n".join(message.content for message in ann.messages)
    assert arrived.replace("\\", "").splitlines() == moves
    assert bob.messages == []
