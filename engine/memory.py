"""What the genie guesses from: the shipped odds, its experience, and the things that it has been taught."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from engine.caching import from_facts
from engine.experience import Experience
from engine.grid import Bytes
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
        taught = np.array([share * (one.id not in rejected) for one in self.lessons], np.float32)
        prior = np.concatenate([shipped, taught])
        for thing in rejected:
            if not is_taught(thing):
                prior[knowledge.thing_index[thing]] = 0
        return prior

    def totals(self, knowledge: Knowledge, columns: list[int], values: Bytes) -> NDArray[np.uint16]:
        """For each row, the sum over these traits of its odds looked up in that trait's line of `values`."""
        read = knowledge.grid.read(columns, values)
        if self.experience:
            lines, rows, learned = self.experience.cells.of(np.array(columns, np.intp))
            read[lines, rows] = values[lines, learned]
        if self.lessons:
            taught = np.stack([_odds(knowledge, lesson)[columns] for lesson in self.lessons], axis=1)
            read = np.hstack([read, np.take_along_axis(values, taught, axis=1)])
        return np.asarray(np.add.reduce(read, axis=0, dtype=np.uint16))

    def block(self, knowledge: Knowledge, rows: Indices, columns: Indices) -> Odds:
        """A line of odds for each of these askable traits, over these rows, which must rise."""
        shipped, lessons = self._parted(knowledge, rows)
        odds = knowledge.odds_block(shipped, columns)
        if self.experience:
            position = np.full(len(knowledge.things), -1, np.int32)
            position[shipped] = np.arange(len(shipped))
            lines, things, learned = self.experience.cells.of(columns)
            wanted = (position[things] >= 0).nonzero()
            odds[lines[wanted], position[things[wanted]]] = learned[wanted]
        return np.column_stack([odds, *(_odds(knowledge, one)[columns] for one in lessons)]) if lessons else odds

    def votes(self, knowledge: Knowledge, rows: Indices) -> Bytes:
        """As `Grid.votes`. They only draw up a shortlist, so experience is left out."""
        shipped, lessons = self._parted(knowledge, rows)
        votes = knowledge.grid.votes(shipped)
        for lesson in lessons:
            votes += _votes(knowledge, lesson)
        return votes

    def in_scope(self, knowledge: Knowledge, rows: Indices) -> NDArray[np.bool_]:
        shipped, lessons = self._parted(knowledge, rows)
        likes = np.array([knowledge.thing_index[lesson.like] for lesson in lessons], np.intp)
        return knowledge.in_scope.take(np.concatenate([shipped, likes]), axis=0)

    def _parted(self, knowledge: Knowledge, rows: Indices) -> tuple[Indices, list[Lesson]]:
        if not self.lessons:
            return rows, []
        shipped = len(knowledge.things)
        return rows[rows < shipped], [self.lessons[row - shipped] for row in rows[rows >= shipped]]


BLANK = Memory()


def is_taught(thing_id: str) -> bool:
    return thing_id.startswith(TAUGHT)


@from_facts(2048)
def _odds(knowledge: Knowledge, lesson: Lesson) -> Odds:
    low, high = BORROWED
    like = knowledge.odds[knowledge.thing_index[lesson.like]]
    odds: Odds = (low * ODDS_SCALE + (high - low) * like).astype(np.uint8) | UNSURE_BIT
    for trait, leaning in lesson.answers:
        if (column := knowledge.trait_index.get(trait, knowledge.askable)) < knowledge.askable:
            odds[column] = np.uint8(ODDS_SCALE * (0.5 + 0.49 * leaning)) & ~UNSURE_BIT
    return odds


@from_facts(256)
def _votes(knowledge: Knowledge, lesson: Lesson) -> Bytes:
    """What it borrowed counts too, or nothing would part it from the rest once its own answers were spent."""
    is_yes = _odds(knowledge, lesson) > ODDS_SCALE // 2 + 1
    return np.stack([is_yes, ~is_yes]).astype(np.uint8)
