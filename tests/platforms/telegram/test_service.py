"""Starting, polling and stopping."""

import asyncio
import logging
import socket
import traceback

import pytest

from bot.chat.commands import COMMANDS
from bot.platforms.hosting import PlatformError
from bot.platforms.telegram import service


def warnings(caplog):
    records = [one for one in caplog.records if one.levelno >= logging.WARNING and one.name != "asyncio"]
    assert not any(record.exc_info or "\n" in record.getMessage() for record in records)
    return [record.getMessage() for record in records]


async def test_start_sets_the_menus_and_logs_the_link(idle_bot, telegram, ann, caplog):
    caplog.set_level(logging.INFO, "bot")
    idle_bot.start()
    await ann.ask("/help")
    names = [spec.name for spec in COMMANDS]
    in_private = [name for name in names if name not in ("party", "setup")]
    assert telegram.menus == {"all_private_chats": in_private, "all_group_chats": names}
    assert telegram.allowed_updates == ["message", "callback_query", "inline_query", "my_chat_member"]
    assert "https://t.me/HunchTestBot" in caplog.text
    assert telegram.called("sendMessage")[0]["link_preview_options"] == {"is_disabled": True}


async def test_refused_menus_are_not_fatal(idle_bot, telegram, ann, caplog):
    telegram.fail("setMyCommands", "Too Many Requests", 429, times=2, retry_after=3600)
    idle_bot.start()
    assert "Question 1" in (await ann.ask("/think")).text
    assert len(warnings(caplog)) == 2


@pytest.mark.parametrize("token", ["999:wrong-secret", "wrong-secret\nand more"])
async def test_a_wrong_token_is_one_line_without_it(idle_bot, token):
    idle_bot.start(token)
    with pytest.raises(PlatformError, match="HUNCH_TELEGRAM_TOKEN") as caught:
        await idle_bot.ended()
    assert "\n" not in str(caught.value)
    assert "wrong-secret" not in "".join(traceback.format_exception(caught.value))


async def test_a_token_revoked_while_running_ends_the_platform(bot, telegram, ann):
    telegram.fail("getUpdates", "Unauthorized", 401)
    ann.say("/help")
    with pytest.raises(PlatformError, match="HUNCH_TELEGRAM_TOKEN"):
        await bot.ended()


async def test_faults_at_start_and_in_polling_are_retried_with_a_line_each(idle_bot, telegram, ann, caplog):
    telegram.fail("getMe", None, times=2)
    telegram.fail("getUpdates", "Conflict: terminated by other getUpdates request", 409)
    telegram.fail("getUpdates")
    idle_bot.start()
    assert "Question 1" in (await ann.ask("/think")).text
    lines = warnings(caplog)
    assert [line.rpartition(" in ")[2] for line in lines] == ["0.01 s", "0.02 s"] * 2
    assert "another program" in lines[2]
    assert telegram.token not in "".join(lines)


async def test_stopping_ends_a_back_off(idle_bot, telegram, caplog, monkeypatch):
    monkeypatch.setattr(service, "FIRST_DELAY", 600)
    # Bound but not listening, so it refuses connections and nothing else can take the port.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        telegram.url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        idle_bot.start()
        await telegram.until(lambda: warnings(caplog))
        await idle_bot.stop()
    assert "Cannot reach Telegram" in warnings(caplog)[0]


async def test_stopping_ends_a_start_that_hangs(idle_bot, telegram, caplog, monkeypatch):
    monkeypatch.setattr(telegram, "_get_me", asyncio.Event().wait)
    idle_bot.start()
    await telegram.until(lambda: telegram.called("getMe"))
    await idle_bot.stop()
    assert warnings(caplog) == []


async def test_stopping_confirms_the_last_batch(idle_bot, telegram, ann, monkeypatch):
    monkeypatch.setattr(service, "FIRST_DELAY", 600)
    idle_bot.start()
    await telegram.polling()
    telegram.fail("getUpdates")
    await ann.ask("/think")
    await telegram.until(lambda: len(telegram.called("getUpdates")) == 2)
    assert telegram.pending
    await idle_bot.stop()
    assert telegram.pending == []
