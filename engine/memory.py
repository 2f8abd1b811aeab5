"""What the genie guesses from: the shipped odds, its experience, and the things that it has been taught."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.experience import Experience
from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds, Thing

# The start of a taught thing's id: taught.12. No id of the base has a dot.
TAUGHT = "taught."
# Each taught thing gets this much of the prior, and all of them together at most the second.
LESSON_PRIOR, LESSONS_PRIOR = 0.02, 0.15
# What a taught thing was not asked is borrowed from its likeness, squeezed into this range of chances.
BORROWED = (0.08, 0.7)
# What is left of a thing's prior outside the realm that the player chose.
OTHER_REALM = 0.01


@dataclass(frozen=True, slots=True)
class Lesson:
    number: int
    name: str
    # The genie's best guess when it was stumped.
    like: str
    answers: tuple[tuple[str, float], ...]

    @property
    def id(self) -> str:
        return f"{TAUGHT}{self.number}"


@dataclass(frozen=True, slots=True)
class Memory:
    """Its rows are the base's things, and then the lessons."""

    experience: Experience | None = None
    lessons: tuple[Lesson, ...] = ()
    # The columns of traits that it may not ask about.
    barred: Indices | None = field(default=None, compare=False)

    def thing(self, knowledge: Knowledge, thing_id: str) -> Thing:
        """A taught thing that was removed, or may not be shown here, has no name."""
        if not is_taught(thing_id):
            return knowledge.thing(thing_id)
        name = next((lesson.name for lesson in self.lessons if lesson.id == thing_id), "something that I was taught")
        return Thing(thing_id, name, name, "📝", realm="", fame=0)

    def id_at(self, knowledge: Knowledge, row: int) -> str:
        shipped = len(knowledge.things)
        return knowledge.things[row].id if row < shipped else self.lessons[row - shipped].id

    def prior(self, knowledge: Knowledge, realm: str | None, rejected: list[str]) -> Floats:
        shipped = self.experience.prior if self.experience else knowledge.prior
        if realm:
            shipped = shipped * np.where(knowledge.in_realm(realm), np.float32(1), np.float32(OTHER_REALM))
            shipped /= shipped.sum()
        share = min(LESSON_PRIOR, LESSONS_PRIOR / max(len(self.lessons), 1))
        prior = np.append(shipped, np.array([share * (one.id not in rejected) for one in self.lessons], np.float32))
        prior[[knowledge.thing_index[thing] for thing in rejected if not is_taught(thing)]] = 0
        return prior

    def column(self, knowledge: Knowledge, column: int) -> Odds:
        odds = knowledge.odds_of(column)
        if self.experience is None and not self.lessons:
            return odds
        odds = np.append(odds, np.array([_odds(knowledge, lesson)[column] for lesson in self.lessons], np.uint8))
        if self.experience:
            _, rows, learned = self.experience.by_trait.of(np.array([column]))
            odds[rows] = learned
        return odds

    def block(self, knowledge: Knowledge, rows: Indices, columns: Indices | None = None) -> Odds:
        """The odds of these rows, in rising order, for these askable traits or for all."""
        shipped = rows[rows < len(knowledge.things)]
        if columns is None:
            odds, columns = knowledge.odds[shipped], np.arange(knowledge.askable)
        else:
            odds = knowledge.odds[shipped[:, None], columns]
        if self.experience:
            position = np.full(knowledge.askable, -1)
            position[columns] = np.arange(len(columns))
            lines, traits, learned = self.experience.by_thing.of(shipped)
            wanted = position[traits] >= 0
            odds[lines[wanted], position[traits[wanted]]] = learned[wanted]
        taught = [_odds(knowledge, lesson)[columns] for lesson in self._lessons_at(knowledge, rows)]
        return np.vstack([odds, *taught]) if taught else odds

    def in_scope(self, knowledge: Knowledge, rows: Indices) -> NDArray[np.bool_]:
        likes = np.array([knowledge.thing_index[lesson.like] for lesson in self._lessons_at(knowledge, rows)], np.intp)
        return knowledge.in_scope[np.append(rows[: len(rows) - len(likes)], likes)]

    def _lessons_at(self, knowledge: Knowledge, rows: Indices) -> list[Lesson]:
        return [self.lessons[row - len(knowledge.things)] for row in rows[rows >= len(knowledge.things)]]


BLANK = Memory()


def is_taught(thing_id: str) -> bool:
    return thing_id.startswith(TAUGHT)


@lru_cache(maxsize=2048)
def _odds(knowledge: Knowledge, lesson: Lesson) -> Odds:
    low, high = BORROWED
    like = knowledge.odds[knowledge.thing_index[lesson.like]]
    odds: Odds = (low * ODDS_SCALE + (high - low) * like).astype(np.uint8) | UNSURE_BIT
    for trait, leaning in lesson.answers:
        if (column := knowledge.trait_index.get(trait, knowledge.askable)) < knowledge.askable:
            odds[column] = np.uint8(ODDS_SCALE * (0.5 + 0.49 * leaning)) & ~UNSURE_BIT
    return odds
