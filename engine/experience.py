"""What finished think rounds have shown, as a layer over the shipped odds. It is used for guessing only."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds
from engine.testimony import Answers, Testimony, credible_answers

# How many players' answers a thing's shipped odds are worth, and the shipped meaning of a trait's yes, no or varies.
FACT_STRENGTH, MEANING_STRENGTH = 3, 10
# One player alone moves nothing.
QUORUM = 2
# How many rounds the shipped popularity is worth, and the share of a round that goes to the thing's siblings.
POPULARITY_STRENGTH, SIBLINGS_SHARE = 5000, 0.9
# A question is asked less once more than this share of its answers are "don't know".
USUAL_SHRUGS, SHRUG_STRENGTH = 0.1, 60
_BYTES = np.arange(ODDS_SCALE + 1, dtype=np.uint8)
# Odds fall into three bands: about no, in between, and about yes.
_BAND = np.digitize(_BYTES, (60, 200))
_BANDS = 3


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
    # For each askable trait and shipped odds, what those turn out to mean. It carries over to things never played.
    meanings: Odds
    by_thing: Cells
    by_trait: Cells


def learn(knowledge: Knowledge, testimonies: Sequence[Testimony]) -> Experience:
    """The caller gives at most one testimony for each player and thing."""
    answers = credible_answers(knowledge, testimonies)
    meanings, votes = _meanings(knowledge, answers), answers.votes(knowledge)
    enough = votes.players >= QUORUM
    rows, columns = votes.rows[enough], votes.columns[enough]
    expected = meanings[columns, knowledge.odds[rows, columns]] / ODDS_SCALE
    chance = (FACT_STRENGTH * expected + votes.yeses[enough]) / (FACT_STRENGTH + votes.players[enough])
    odds = np.rint(chance * ODDS_SCALE).astype(np.uint8) & ~UNSURE_BIT
    return Experience(
        _popularity(knowledge, answers.played),
        _answerable(knowledge, answers),
        meanings,
        Cells.grouped(rows, columns, odds, len(knowledge.things)),
        Cells.grouped(columns, rows, odds, knowledge.askable),
    )


def _meanings(knowledge: Knowledge, answers: Answers) -> Odds:
    """If players find holes in a quarter of the things that have none, a yes to that says less than it did."""
    shipped = knowledge.odds[answers.rows, answers.columns]
    errors = ODDS_SCALE * (1 + answers.leanings) / 2 - shipped
    total, players = _by_player(answers.columns * _BANDS + _BAND[shipped], answers, errors, knowledge.askable * _BANDS)
    shifts = np.where(players >= QUORUM, total / (players + MEANING_STRENGTH), 0).reshape(-1, _BANDS)
    shifted = np.clip(np.rint(_BYTES + shifts.astype(np.float32)[:, _BAND]), 0, ODDS_SCALE).astype(np.uint8)
    return np.asarray(shifted & ~UNSURE_BIT | _BYTES & UNSURE_BIT)


def _answerable(knowledge: Knowledge, answers: Answers) -> Floats:
    shrugs, players = _by_player(answers.columns, answers, 1.0 * (answers.leanings == 0), knowledge.askable)
    share = (shrugs + USUAL_SHRUGS * SHRUG_STRENGTH) / (players + SHRUG_STRENGTH)
    return np.asarray(np.minimum((1 - share) / (1 - USUAL_SHRUGS), 1), np.float32)


def _by_player(
    keys: Indices, answers: Answers, values: NDArray[np.float64], size: int
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each key, the sum of its players' mean values, and how many players those are: one vote each."""
    pairs, which, counts = np.unique(answers.players * size + keys, return_inverse=True, return_counts=True)
    means = np.bincount(which, values) / counts
    return np.bincount(pairs % size, means, size).astype(np.float64), np.bincount(pairs % size, minlength=size)


def _popularity(knowledge: Knowledge, rows: Indices) -> Floats:
    """A group that thinks of spoons is likelier to think of forks."""
    played = np.bincount(rows, minlength=len(knowledge.things))
    parents: dict[tuple[str, ...], int] = defaultdict(lambda: len(parents))
    family = np.array([parents[thing.lineage] for thing in knowledge.things])
    within = knowledge.prior / np.bincount(family, knowledge.prior)[family]
    spread = np.bincount(family, played)[family] * within
    weights = POPULARITY_STRENGTH * knowledge.prior + (1 - SIBLINGS_SHARE) * played + SIBLINGS_SHARE * spread
    return np.asarray(weights / weights.sum(), np.float32)
