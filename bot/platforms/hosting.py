"""What an adapter is given, and how it reports that it cannot run."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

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
