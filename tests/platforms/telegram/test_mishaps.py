"""Doubled, late, lost and refused traffic."""

import asyncio
import logging

import pytest

from bot.chat.conversation import Conversation
from bot.platforms.telegram import client, dispatch
from engine.daily import Calendar

pytestmark = pytest.mark.usefixtures("bot")


def warnings(caplog):
    return [record for record in caplog.records if record.levelno >= logging.WARNING and record.name != "asyncio"]


async def test_doubled_and_stale_presses_apply_once(bot, telegram, ann, view, caplog):
    board = await ann.ask("/think")
    clicks = [ann.press(board, label) for label in ("Yes", "Yes", "No")]
    assert [await click.alert() for click in clicks] == [None] * 3
    await bot.stop()
    assert (await view(ann)).turns == 1
    assert "Question 2" in ann.chat.messages[board.id].text
    # The last edit changed nothing, which is no reason for a new board or a warning.
    assert len(telegram.called("editMessageText")) == 3 and len(telegram.called("sendMessage")) == 1
    assert warnings(caplog) == []


async def test_an_old_button_works_after_a_restart(bot, ann, reader, store, clock):
    board = await ann.ask("/think")
    board = await ann.tap(board, "Don't know")
    await bot.stop()
    clock.advance(hours=1)
    ann.press(board, "Don't know").expired = True
    bot.start(conversation=Conversation(reader, store, Calendar()))
    assert "Question 3" in (await ann.chat.next()).text


async def test_a_redelivered_update_is_dropped(telegram, ann, view):
    await ann.ask("/think")
    await ann.ask("dunno")
    telegram.redeliver(telegram.updates[-1])
    assert (await ann.ask("/help")).find("Daily")
    assert (await view(ann)).turns == 1


async def test_an_edited_message_is_ignored_even_if_it_arrives(telegram, ann, view):
    await ann.ask("/think")
    said = ann.say("dunno")
    await ann.chat.next()
    for words in ("yes", "/quit"):
        ann.edit(said, words)
        telegram.redeliver(telegram.updates[-1])
    assert (await ann.ask("/help")).find("Daily")
    state = await view(ann)
    assert (state.turns, state.over) == (1, False)


@pytest.mark.parametrize("inaccessible", [False, True])
async def test_a_press_on_a_deleted_board_gets_a_new_one(ann, inaccessible):
    board = await ann.ask("/think")
    ann.chat.delete(board)
    ann.press(board, "Yes", inaccessible=inaccessible)
    new = await ann.chat.next()
    assert new.id != board.id and "Question 2" in new.text


async def test_resume_redraws_after_a_refused_send(telegram, ann, caplog):
    ann.chat.delete(await ann.ask("/think"))
    telegram.fail("sendMessage", "Forbidden: bot was blocked by the user", 403)
    ann.say("dunno")
    board = await ann.ask("/resume")
    assert "Question 2" in board.text
    assert "Question 3" in (await ann.tap(board, "Don't know")).text
    [record] = warnings(caplog)
    assert "blocked" in record.getMessage() and "dunno" not in record.getMessage() and not record.exc_info


async def test_a_flood_wait_is_retried(telegram, ann):
    telegram.fail("sendMessage", "Too Many Requests: retry after 1", 429, retry_after=1)
    assert "Question 1" in (await ann.ask("/think")).text


async def test_a_flood_wait_that_never_ends_is_one_warning(telegram, ann, caplog):
    telegram.fail("sendMessage", "Too Many Requests", 429, times=client.FLOOD_RETRIES + 1, retry_after=0.01)
    ann.say("/think")
    assert "Question 1" in (await ann.ask("/resume")).text
    assert [record.exc_info for record in warnings(caplog)] == [None]


async def test_a_long_flood_wait_holds_up_neither_answers_nor_stopping(bot, telegram, ann, club, view, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.service.DRAIN_WAIT", 0.05)
    monkeypatch.setattr(dispatch, "ANSWER_WAIT", 600)
    board = await ann.ask("/think", club)
    telegram.fail("editMessageText", "Too Many Requests", 429, retry_after=600)
    ann.press(board, "Yes")
    await telegram.until(lambda: telegram.called("editMessageText"))
    assert await ann.press(board, data="nonsense").alert()
    await bot.stop()
    assert (await view(ann)).turns == 1


async def test_a_slow_turn_is_answered_early_and_holds_up_nobody_else(ann, bob, gate, monkeypatch):
    monkeypatch.setattr(dispatch, "ANSWER_WAIT", 0.01)
    board = await ann.ask("/think")
    gate.users.append(ann)
    await ann.press(board, "Yes").alert()
    assert "Question 1" in (await bob.ask("/think")).text
    assert ann.chat.shown == [board]
    gate.opened.set()
    assert "Question 2" in (await ann.chat.next()).text


async def test_one_players_updates_keep_their_order(ann):
    board = await ann.ask("/think")
    ann.press(board, "Don't know")
    for words in ("dunno", "dunno", "back", "dunno"):
        ann.say(words)
    for number in (2, 3, 4, 3, 4):
        assert f"Question {number}" in (await ann.chat.next()).text


async def test_stopping_finishes_the_turn_in_flight(bot, telegram, ann, gate):
    gate.users.append(ann)
    ann.say("/think")
    await gate.reached.wait()
    bot.host.stop.set()
    await asyncio.wait([bot.task], timeout=0.1)
    assert not bot.task.done()
    gate.opened.set()
    await bot.ended()
    assert "Question 1" in ann.chat.shown[0].text
    assert telegram.pending == []
