import logging
import re
import socket

import pytest
from aiohttp import ClientSession

from bot.config import Address
from bot.platforms.hosting import PlatformError
from bot.platforms.telegram.webhook import SECRET_HEADER
from tests.platforms.telegram.conftest import Bot

PUBLIC = "https://hunch.example/telegram"


def webhook(url=PUBLIC, port=0):
    return {"telegram_webhook_url": url, "telegram_webhook_address": Address("127.0.0.1", port)}


@pytest.fixture
def started(telegram, caplog):
    """Returns where the bot listens."""
    caplog.set_level(logging.INFO)

    async def start(bot):
        bot.start(webhook=webhook(), connected={})
        await telegram.until(lambda: bot.host.connected.get("telegram"))
        return re.findall(r"webhook at (\S+)", caplog.text)[-1]

    return start


async def test_two_receivers_share_a_game_and_a_stop_leaves_the_webhook_set(idle_bot, started, host, telegram, ann):
    other = Bot(host, telegram)
    origins = [await started(idle_bot), await started(other) + "/telegram"]
    async with telegram.proxying(*origins):
        board = await ann.ask("/think")
        for _ in range(3):
            board = await ann.tap(board, "Don't know")
    await other.stop()
    assert "Question 4 " in board.text
    assert (telegram.webhook_url, telegram.called("getUpdates")) == (PUBLIC, [])
    assert "callback_query" in telegram.allowed_updates


@pytest.mark.parametrize("headers", [{}, {SECRET_HEADER: ""}, {SECRET_HEADER: "a guess"}, {SECRET_HEADER: "é"}])
async def test_without_the_secret_token_an_update_does_nothing(idle_bot, started, telegram, ann, view, headers):
    origin = await started(idle_bot)
    ann.say("/think")
    async with ClientSession() as session:
        assert (await session.post(origin, json=telegram.pending[0], headers=headers)).status == 403
    await idle_bot.stop()
    assert await view(ann) is None


async def test_garbage_and_a_repeat_are_dropped(idle_bot, started, telegram, ann):
    origin = await started(idle_bot)
    ann.say("/think")
    async with ClientSession(headers={SECRET_HEADER: telegram.webhook_secret}, raise_for_status=True) as session:
        for garbage in (b"\xff", b"[]", b"null", b"{}", b'{"update_id": 1, "message": 5}'):
            await session.post(origin, data=garbage)
        for _ in range(2):
            await session.post(origin, json=telegram.pending[0])
    await idle_bot.stop()
    assert len(telegram.called("sendMessage")) == 1


async def test_an_address_that_telegram_refuses_is_named(idle_bot):
    idle_bot.start(webhook=webhook("http://hunch.example"))
    with pytest.raises(PlatformError, match=r"(?i)HUNCH_TELEGRAM_WEBHOOK_URL.*https"):
        await idle_bot.ended()


async def test_a_taken_port_is_named_and_no_webhook_is_set(idle_bot, telegram):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        idle_bot.start(webhook=webhook(port=taken.getsockname()[1]))
        with pytest.raises(PlatformError, match="HUNCH_TELEGRAM_WEBHOOK_ADDRESS"):
            await idle_bot.ended()
    assert telegram.called("setWebhook") == []
