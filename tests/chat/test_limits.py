"""Floods, oversized events, overloads and forged buttons."""

from dataclasses import replace
from random import Random

import pytest

from bot.chat import limits, notices, routes
from bot.chat.buttons import Verb
from bot.chat.commands import SPECS
from bot.chat.events import Command, Press, Typed
from tests.chat.conftest import WHISPERING
from tests.databases import sql

LONG = "n" * (limits.LONGEST_TEXT + 1)


def test_the_gate_takes_a_burst_and_then_a_steady_rate():
    gate = limits.FloodGate()
    assert sum(gate.admits("chat", "ann", 0) for _ in range(500)) == limits.BURST
    assert gate.admits("chat", "bob", 0)
    assert sum(gate.admits("chat", "ann", 10) for _ in range(500)) == 10 * limits.RATE


async def test_a_flood_is_refused_on_a_public_surface_alone(player, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 3.5)
    monkeypatch.setattr(limits, "RATE", 0.001)
    public = replace(WHISPERING, public=True)
    ann, bob, script = player("ann", surface=public), player("bob", surface=public), player("script")
    for one in (ann, script):
        await one.command("think")
        for _ in range(4):
            await one.type("dunno")
    assert ann.replies == [notices.TOO_FAST]
    assert ((await ann.view()).turns, (await script.view()).turns) == (2, 4)
    assert "Question 1 " in await bob.command("think")


@pytest.mark.parametrize(
    "action", [Typed(LONG), Command("codex", LONG), Command(LONG), Press(LONG), Press("c:top", LONG)]
)
async def test_an_oversized_event_is_refused_before_the_database(ann, action):
    await ann.do(action)
    assert (ann.replies, await ann.view()) == ([notices.TOO_LONG], None)


async def test_a_turn_that_has_queued_too_long_is_refused(ann, monkeypatch):
    await ann.command("think")
    monkeypatch.setattr("bot.chat.conversation.LONGEST_WAIT", -1)
    await ann.type("no")
    assert (ann.replies, (await ann.view()).turns) == ([notices.BUSY], 0)


async def test_no_forged_button_changes_or_shows_what_is_anothers(player, hide, database_url):
    hide("giraffe")
    admin, ann, forger = player("admin", admin=True), player("ann"), player("forger")
    await admin.command("setup", "9 UTC")
    await ann.command("secret")
    await ann.type("is it alive")
    theirs = ["SELECT * FROM games WHERE id = 1", "SELECT * FROM groups", "SELECT * FROM players WHERE name = 'ann'"]
    before = [sql(database_url, query) for query in theirs]
    random, names = Random(0), sorted({*SPECS, *routes._BUTTONS_ONLY} - {"daily", "duel", "secret", "party"})
    words = ["0", "1", "2", "off", "yes", "cards", "nosuch", "9" * 15, "9" * 40]
    forged = [f"{kind}:1:{revision}:{verb}:1" for kind in "gp" for revision in "01" for verb in Verb]
    forged += [f"c:{name}:1" for name in names]
    forged += [":".join(["c", name, *random.choices(words, k=size)]) for name in names for size in (1, 2, 3)]
    for button in forged:
        assert "giraffe" not in await forger.do(Press(button)), button
        assert forger.replies != [notices.FAULT], button
    assert [sql(database_url, query) for query in theirs] == before
