"""What an adapter is given, and how it reports that it cannot run."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from bot.chat.conversation import Conversation
from bot.config import Settings


class PlatformError(Exception):
    """One line for the operator, saying what to mend. The other platforms run on."""


@dataclass(frozen=True)
class Host:
    settings: Settings
    conversation: Conversation
    # Signs links that pass through a player's hands. It is the same after a restart.
    link_key: str = field(repr=False)
    # Once set, an adapter finishes the turns in flight and returns.
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    # By platform, for /health. Each adapter keeps its own entry true.
    connected: dict[str, bool] = field(default_factory=dict)


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends or `stop` is set."""
    working, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        # The HTTP client can swallow a cancellation that arrives while it connects.
        while working.cancel():
            await asyncio.wait([working], timeout=0.2)
    if not working.cancelled():
        working.result()
