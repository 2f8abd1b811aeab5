"""Take updates by webhook, so that several processes can share them behind one address."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from telegram import Bot, Update

from bot.platforms.hosting import Host, PlatformError
from bot.platforms.listening import listening
from bot.platforms.telegram.dispatch import Dispatcher

log = logging.getLogger(__name__)
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Seconds. Answering only once the turn is committed keeps a crash from losing it, and keeps a chat's next update
# from overtaking it in another process. After this long, Telegram is told to send it again.
TURN_WAIT = 10.0


def secret_token(host: Host) -> str:
    """Processes that share a database agree on it, and a new bot token renews it."""
    return hmac.digest(host.link_key.encode(), f"webhook {host.settings.telegram_token}".encode(), "sha256").hex()


@asynccontextmanager
async def receiving(host: Host, bot: Bot, dispatcher: Dispatcher) -> AsyncIterator[None]:
    secret = secret_token(host).encode()

    async def receive(request: web.Request) -> web.Response:
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(errors="replace"), secret):
            raise web.HTTPForbidden
        try:
            update = Update.de_json(await request.json(), bot)
        except (ValueError, TypeError, KeyError, AttributeError):
            log.warning("Telegram sent an update that cannot be read")
            # Any other status would have it sent again and again.
            return web.Response()
        if host.stop.is_set():
            raise web.HTTPServiceUnavailable
        if turn := dispatcher.accept(update):
            await asyncio.wait([turn], timeout=TURN_WAIT)
            if not turn.done():
                raise web.HTTPServiceUnavailable
        return web.Response()

    application = web.Application()
    # A proxy may keep the public path or strip it.
    application.router.add_post("/{path:.*}", receive)
    async with AsyncExitStack() as stack:
        try:
            address = await stack.enter_async_context(listening(application, host.settings.telegram_webhook_address))
        except OSError as error:
            mend = "Set HUNCH_TELEGRAM_WEBHOOK_ADDRESS to a free port"
            raise PlatformError(f"Cannot listen for Telegram: {error.strerror}. {mend}") from None
        log.info("Listening for Telegram's webhook at http://%s", address)
        yield
