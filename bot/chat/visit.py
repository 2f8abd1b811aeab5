"""What every handler is given: an event, the player behind it, and the parts of the genie."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from random import Random
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct

from bot.chat.dealer import Dealer
from bot.chat.events import Event, Press
from bot.chat.learning.recall import Recall
from bot.store.records import Home, Player
from bot.store.store import Store
from engine.daily import Calendar
from engine.knowledge import Knowledge
from engine.reading import Reader

REWORDINGS_KEPT = 5000


@dataclass(frozen=True)
class Genie:
    reader: Reader
    store: Store
    calendar: Calendar
    dealer: Dealer
    recall: Recall
    random: Random
    # Each player's latest reworded question and its reading. Typed words are stored only if their player flags them.
    rewordings: LRUCache[int, tuple[str, str]] = field(default_factory=lambda: LRUCache(REWORDINGS_KEPT))
    _locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def lock(self, *key: Hashable) -> asyncio.Lock:
        """Keeps events in order within this process. The revision check is what keeps other processes out."""
        return self._locks.setdefault(key, asyncio.Lock())


class Visit(Struct, frozen=True):
    genie: Genie
    event: Event
    player: Player

    @property
    def store(self) -> Store:
        return self.genie.store

    @property
    def knowledge(self) -> Knowledge:
        return self.genie.reader.knowledge

    @property
    def today(self) -> int:
        return self.genie.calendar.puzzle_at(self.event.at)

    @property
    def oldest_open(self) -> int:
        return self.genie.calendar.oldest_open(self.event.at)

    @property
    def here(self) -> Home | None:
        """The group that the event happened in."""
        group = self.event.group
        return Home(self.event.surface.name, group.id, group.topic) if group else None

    @property
    def home(self) -> Home | None:
        """The group that the event happened in, or whose link led to it."""
        group = self.event.group or self.event.invited_from
        return Home(self.event.surface.name, group.id, group.topic) if group else None

    @property
    def exposed(self) -> bool:
        """Whatever is said back, the whole group will see."""
        return self.event.group is not None and not self.event.surface.whispers

    @property
    def redraws(self) -> bool:
        """A button was pressed, and its message can be drawn anew."""
        return isinstance(self.event.action, Press) and self.event.surface.edits

    async def circle(self) -> Home | None:
        """The group to compare the player with: this one or, in private, the one that they last played in."""
        return self.home or await self.store.games.last_home(self.player.id, self.event.surface.name)
