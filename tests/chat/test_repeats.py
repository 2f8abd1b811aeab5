"""An event that is delivered again is applied once."""

import asyncio

import pytest

from bot.chat import notices
from bot.chat.conversation import Conversation
from bot.chat.events import Command, Typed
from engine.daily import Calendar
from tests.chat.conftest import Player
from tests.databases import sql


@pytest.mark.parametrize(("start", "words", "turns"), [("think", "no", 1), ("secret", "hint", 2), ("party", "hint", 2)])
async def test_a_move_is_made_once_and_its_board_shown_again(ann, start, words, turns):
    await ann.command(start)
    await ann.do(Typed(words), id="1")
    buttons = ann.buttons
    await ann.do(Typed(words), id="1")
    assert (ann.buttons, (await ann.view()).turns) == (buttons, turns)


@pytest.mark.parametrize("start", [Command("duel"), Typed("/duel")])
async def test_a_repeated_start_does_not_replace_the_game_that_it_began(ann, start):
    await ann.do(start, id="1")
    await ann.press("Don't know")
    assert "Question 2 " in await ann.do(start, id="1")


async def test_a_move_that_found_no_game_is_not_made_in_a_later_one(ann):
    await ann.do(Command("quit"), id="1")
    await ann.command("think")
    await ann.do(Command("quit"), id="1")
    assert not (await ann.view()).over


async def test_an_old_change_does_not_undo_a_newer_one(ann):
    await ann.do(Command("settings", "difficulty hard"), id="1")
    await ann.command("settings", "difficulty easy")
    await ann.do(Command("settings", "difficulty hard"), id="1")
    assert ann.replies == [notices.ALREADY_DONE]
    assert "of 16" in await ann.command("think")


async def test_two_processes_that_get_one_event_apply_it_once(ann, reader, store, clock):
    twin = Player(Conversation(reader, store, Calendar()), clock, "ann")
    await ann.command("think")
    await asyncio.gather(ann.do(Typed("no"), id="1"), twin.do(Typed("no"), id="1"))
    assert (await ann.view()).turns == 1
    assert "Question 2 " in ann.text and "Question 2 " in twin.text


async def test_receipts_are_cleared_after_two_days(ann, conversation, clock, database_url):
    for number in "123":
        await ann.do(Command("think"), id=number)
        clock.advance(hours=20)
    await conversation.sweep(clock())
    assert sql(database_url, "SELECT count(*) FROM receipts") == [(2,)]
