"""Bring what the genie has learned out of the store: experience, corrections and taught things."""

import asyncio
import time
from dataclasses import dataclass

from cachetools import TTLCache

from bot.store.records import Home
from bot.store.store import Store
from engine.experience import Experience, learn
from engine.facts import Fact
from engine.game import Game
from engine.guesser import ThinkRound
from engine.knowledge import Knowledge
from engine.memory import Lesson, Memory, is_taught
from engine.values import replace

# Seconds until a change made by another process shows.
STALE_AFTER = 30
# Learning anew may take this share of the time.
LEARNING_SHARE = 0.002
LESSON_LISTS_KEPT = 20_000


@dataclass(frozen=True, slots=True)
class Recalled:
    memory: Memory
    # The ids of the player's own taught things that nobody has approved for this chat.
    unshared: frozenset[str] = frozenset()

    def shared(self) -> "Recalled":
        return Recalled(
            replace(self.memory, lessons=tuple(one for one in self.memory.lessons if one.id not in self.unshared))
        )

    def names_unshared(self, game: Game) -> bool:
        think = game.think
        return think is not None and (think.prompt.subject if think.prompt else think.thing) in self.unshared


class Recall:
    def __init__(self, knowledge: Knowledge, store: Store) -> None:
        self._knowledge, self._store = knowledge, store
        self._experience: Experience | None = None
        self._for_all: tuple[Lesson, ...] = ()
        self._lessons: TTLCache[int | Home, tuple[Lesson, ...]] = TTLCache(LESSON_LISTS_KEPT, STALE_AFTER)
        # The shipped facts that a correction has replaced.
        self._replaced: dict[tuple[str, str], Fact] = {}
        self._learned_from = (0, 0)
        self._check_at = self._learn_at = 0.0

    async def of(self, player: int, home: Home | None, game: Game | None = None) -> Recalled:
        if game and not isinstance(game.round, ThinkRound) and not (game.think and is_taught(game.think.thing or "")):
            return Recalled(Memory(self._experience))
        shared = {*self._for_all, *(await self._lessons_of(Home(home.platform, home.group)) if home else ())}
        own = await self._lessons_of(player)
        lessons = sorted({one.id: one for one in (*shared, *own)}.values(), key=lambda one: one.number)
        unshared = frozenset(one.id for one in own) - {one.id for one in shared}
        return Recalled(Memory(self._experience, tuple(lessons)), unshared)

    def forget_lessons(self) -> None:
        """Call it after changing any, so that the next turn sees the change."""
        self._lessons.clear()
        self._check_at = 0

    async def keep_fresh(self) -> None:
        """The one turn that finds it stale waits for the refresh; the others go on with what there is."""
        if time.monotonic() >= self._check_at:
            self._check_at = time.monotonic() + STALE_AFTER
            await self.refresh()

    async def refresh(self) -> None:
        reports = self._store.reports
        self._for_all = tuple(one.lesson for one in await self._store.lessons.by_approval(True))
        self._correct(await reports.corrections())
        latest, began = await reports.latest_testimony(), time.monotonic()
        if latest != self._learned_from and began >= self._learn_at:
            self._experience = await asyncio.to_thread(learn, self._knowledge, await reports.testimonies())
            self._learned_from, self._learn_at = latest, began + (time.monotonic() - began) / LEARNING_SHARE

    def _correct(self, corrections: dict[tuple[str, str], Fact | None]) -> None:
        knowledge = self._knowledge
        for (thing, trait), fact in corrections.items():
            if thing in knowledge.thing_index and trait in knowledge.trait_index:
                current = knowledge.fact(thing, trait)
                shipped = self._replaced.setdefault((thing, trait), current)
                if current is not (wanted := shipped if fact is None else fact):
                    knowledge.correct(thing, trait, wanted)

    async def _lessons_of(self, owner: int | Home) -> tuple[Lesson, ...]:
        if (lessons := self._lessons.get(owner)) is None:
            if isinstance(owner, Home):
                taught = [one for one in await self._store.lessons.of_group(owner) if one.approved]
            else:
                taught = await self._store.lessons.of_teacher(owner)
            lessons = self._lessons[owner] = tuple(one.lesson for one in taught)
        return lessons
