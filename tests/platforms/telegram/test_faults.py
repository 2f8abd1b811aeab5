"""Telegram's servers fail, throttle, repeat and reorder."""

import asyncio

import pytest

from bot.chat import limits
from bot.platforms.telegram import client, dispatch, outgoing


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(outgoing, "RETRY_WAITS", (0.01, 0.01))


@pytest.mark.parametrize("description", ["Bad Gateway", None])
async def test_a_server_error_is_retried(bot, telegram, ann, view, description):
    for method in ("getUpdates", "sendMessage", "editMessageText"):
        telegram.fail(method, description, times=2)
    assert "Question 2" in (await ann.tap(await ann.ask("/think"), "No")).text
    assert (await view(ann)).turns == 1


async def test_after_the_last_retry_resume_redraws(bot, telegram, ann):
    telegram.fail("sendMessage", times=3)
    ann.say("/think")
    assert "Question 1" in (await ann.ask("/resume")).text
    assert len(telegram.called("sendMessage")) == 4


async def test_a_board_that_times_out_is_sent_again(idle_bot, telegram, ann, monkeypatch):
    send, hung = telegram._send_message, []

    async def hanging_once(**parameters):
        if not hung:
            hung.append(parameters)
            await asyncio.Event().wait()
        return await send(**parameters)

    monkeypatch.setattr(client, "READ_SECONDS", 0.5)
    monkeypatch.setattr(telegram, "_send_message", hanging_once)
    idle_bot.start()
    assert "Question 1" in (await ann.ask("/think")).text and hung


async def test_a_throttled_group_delays_nobody_else(bot, telegram, ann, bob, club, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.service.DRAIN_WAIT", 0.05)
    telegram.fail("sendMessage", "Too Many Requests", 429, retry_after=600)
    ann.say("/think", club)
    await telegram.until(lambda: telegram.called("sendMessage"))
    assert "Question 1" in (await bob.ask("/think", telegram.group())).text
    bob.say("/setup", club)
    for user in (ann, bob):
        assert "Question 2" in (await user.ask("no")).text
    assert [call["chat_id"] for call in telegram.called("sendMessage")].count(club.id) == 1


async def test_a_throttled_groups_backlog_is_bounded(bot, telegram, ann, club, monkeypatch, caplog):
    monkeypatch.setattr("bot.platforms.telegram.service.DRAIN_WAIT", 0.05)
    monkeypatch.setattr(dispatch, "LONGEST_BACKLOG", 2)
    telegram.fail("sendMessage", "Too Many Requests", 429, retry_after=600)
    for _ in range(5):
        ann.say("/help", club)
    await telegram.until(lambda: caplog.text.count("Dropped a reply") == 3)


async def test_an_update_is_confirmed_only_once_its_turn_is_committed(bot, telegram, ann, bob, gate):
    gate.users.append(ann)
    ann.say("/think")
    for words in ("/think", "no", "no"):
        await bob.ask(words)
    assert telegram.pending[0] == telegram.updates[0]
    gate.opened.set()
    await telegram.until(lambda: not telegram.pending)
    await bot.stop()
    assert (len(ann.chat.shown), len(bob.chat.shown)) == (1, 3)


async def test_a_turn_that_a_stop_cuts_off_is_played_after_the_start(bot, ann, gate, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.service.DRAIN_WAIT", 0.05)
    gate.users.append(ann)
    ann.say("/think")
    await gate.reached.wait()
    await bot.stop()
    gate.opened.set()
    bot.start()
    assert "Question 1" in (await ann.chat.next()).text


async def test_an_update_redelivered_after_a_restart_only_redraws(bot, telegram, ann):
    await ann.ask("/think")
    await ann.ask("dunno")
    await bot.stop()
    telegram.redeliver(telegram.updates[-1])
    bot.start()
    assert "Question 2" in (await ann.chat.next()).text


async def test_updates_out_of_order_are_put_in_order(idle_bot, telegram, ann):
    for words in ("/think", "no", "no", "back"):
        ann.say(words)
    telegram.pending.reverse()
    idle_bot.start()
    for number in (1, 2, 3, 2):
        assert f"Question {number}" in (await ann.chat.next()).text


async def test_a_flood_is_refused_once_and_others_play_on(bot, telegram, ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 2.5)
    monkeypatch.setattr(limits, "RATE", 0.001)
    monkeypatch.setattr(dispatch, "WARNING_GAP", 600)
    for _ in range(30):
        ann.say("/help")
    assert "Question 1" in (await bob.ask("/think")).text
    await bot.stop()
    assert ["too fast" in message.text for message in ann.chat.shown] == [False, False, True]
