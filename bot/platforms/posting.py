"""Send the daily posts and reminders that fall due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.community.herald import Delivery, Post, Reminder
from bot.platforms.hosting import Host, until

log = logging.getLogger(__name__)
Send = Callable[[Post | Reminder], Awaitable[Delivery]]
# Seconds between looks.
INTERVAL = 30.0
# One slow group holds up no other, and a crash loses at most this many posts that were claimed.
AT_ONCE = 4


async def keep_posting(host: Host, platform: str, send: Send) -> None:
    """Return once `host.stop` is set, and what was claimed has been sent."""
    while not host.stop.is_set():
        try:
            await post_due(host, platform, send)
        except Exception:
            log.exception("The daily posts failed")
        await until(host.stop, asyncio.sleep(INTERVAL))


async def post_due(host: Host, platform: str, send: Send) -> None:
    herald, claiming = host.conversation.herald, asyncio.Lock()
    due = herald.due(platform, host.clock())

    async def work() -> None:
        while not host.stop.is_set():
            async with claiming:
                notice = await anext(due, None)
            if notice is None:
                return
            await herald.settle(notice, await send(notice), host.clock())

    for outcome in await asyncio.gather(*(work() for _ in range(AT_ONCE)), return_exceptions=True):
        if outcome is not None:
            raise outcome
