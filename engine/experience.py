"""What finished think rounds have shown, as a layer over the shipped odds. It is used for guessing only."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds

# How many players' answers the shipped odds are worth.
FACT_STRENGTH = 1.0
# One player alone moves no fact.
QUORUM = 2
# How many rounds the shipped popularity is worth, and the share of a round that goes to the thing's siblings.
POPULARITY_STRENGTH, SIBLINGS_SHARE = 3000, 0.5
# A question is asked less once more than this share of its answers are "don't know".
USUAL_SHRUGS, SHRUG_STRENGTH = 0.1, 60


@dataclass(frozen=True, slots=True)
class Testimony:
    """One player's answers about one thing: a leaning for each trait, from -1 for no to 1 for yes."""

    thing: str
    answers: tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class Cells:
    """Odds that replace the shipped ones, grouped by row or by column."""

    starts: Indices
    places: Indices
    odds: Odds

    @classmethod
    def grouped(cls, keys: Indices, places: Indices, odds: Odds, groups: int) -> "Cells":
        order = np.argsort(keys, kind="stable")
        return cls(np.searchsorted(keys[order], np.arange(groups + 1)), places[order], odds[order])

    def of(self, keys: Indices) -> tuple[Indices, Indices, Odds]:
        """For each cell of these groups: its group's position in `keys`, its place in the group, and its odds."""
        sizes = self.starts[keys + 1] - self.starts[keys]
        cells = np.arange(sizes.sum()) + np.repeat(self.starts[keys] - (np.cumsum(sizes) - sizes), sizes)
        return np.repeat(np.arange(len(keys)), sizes), self.places[cells], self.odds[cells]


@dataclass(frozen=True, eq=False)
class Experience:
    prior: Floats
    # For each askable trait, the share of its value that it keeps.
    answerable: Floats
    by_thing: Cells
    by_trait: Cells


@dataclass(frozen=True, eq=False)
class Votes:
    """For each thing and trait that was asked about: how many players answered, and the sum of their yeses."""

    rows: Indices
    columns: Indices
    players: NDArray[np.int64]
    yeses: NDArray[np.float64]


def count_votes(knowledge: Knowledge, testimonies: Iterable[Testimony]) -> Votes:
    cells, leanings = _answers(knowledge, testimonies)
    distinct, which, players = np.unique(cells, return_inverse=True, return_counts=True)
    rows, columns = np.divmod(distinct, knowledge.askable)
    return Votes(rows, columns, players, np.bincount(which, (1 + leanings) / 2).astype(np.float64))


def learn(knowledge: Knowledge, testimonies: Iterable[Testimony]) -> Experience:
    """The caller gives at most one testimony for each player and thing."""
    testimonies = [one for one in testimonies if one.thing in knowledge.thing_index]
    votes = count_votes(knowledge, testimonies)
    enough = votes.players >= QUORUM
    rows, columns = votes.rows[enough], votes.columns[enough]
    shipped = knowledge.odds[rows, columns] / ODDS_SCALE
    chance = (FACT_STRENGTH * shipped + votes.yeses[enough]) / (FACT_STRENGTH + votes.players[enough])
    odds = np.rint(chance * ODDS_SCALE).astype(np.uint8) & ~UNSURE_BIT
    return Experience(
        _popularity(knowledge, testimonies),
        _answerable(knowledge, testimonies),
        Cells.grouped(rows, columns, odds, len(knowledge.things)),
        Cells.grouped(columns, rows, odds, knowledge.askable),
    )


def _answers(knowledge: Knowledge, testimonies: Iterable[Testimony]) -> tuple[Indices, NDArray[np.float64]]:
    cells, leanings = [], []
    for testimony in testimonies:
        row = knowledge.thing_index.get(testimony.thing)
        for trait, leaning in testimony.answers:
            column = knowledge.trait_index.get(trait, knowledge.askable)
            if row is not None and column < knowledge.askable:
                cells.append(row * knowledge.askable + column)
                leanings.append(leaning)
    return np.array(cells, np.intp), np.array(leanings, np.float64)


def _popularity(knowledge: Knowledge, testimonies: list[Testimony]) -> Floats:
    """A group that thinks of spoons is likelier to think of forks."""
    rows = np.array([knowledge.thing_index[one.thing] for one in testimonies], np.intp)
    played = np.bincount(rows, minlength=len(knowledge.things))
    parents: dict[tuple[str, ...], int] = defaultdict(lambda: len(parents))
    family = np.array([parents[thing.lineage] for thing in knowledge.things])
    within = knowledge.prior / np.bincount(family, knowledge.prior)[family]
    spread = np.bincount(family, played)[family] * within
    weights = POPULARITY_STRENGTH * knowledge.prior + (1 - SIBLINGS_SHARE) * played + SIBLINGS_SHARE * spread
    return np.asarray(weights / weights.sum(), np.float32)


def _answerable(knowledge: Knowledge, testimonies: list[Testimony]) -> Floats:
    cells, leanings = _answers(knowledge, testimonies)
    columns = cells % knowledge.askable
    asked = np.bincount(columns, minlength=knowledge.askable)
    shrugs = np.bincount(columns[leanings == 0], minlength=knowledge.askable)
    share = (shrugs + USUAL_SHRUGS * SHRUG_STRENGTH) / (asked + SHRUG_STRENGTH)
    return np.asarray(np.minimum((1 - share) / (1 - USUAL_SHRUGS), 1), np.float32)
