"""What finished think rounds have shown, as a layer over the shipped odds. It is used for guessing only."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds
from engine.testimony import Answers, Testimony, credible_answers

# How many players' answers a thing's shipped odds are worth, and how many all traits' habits are worth for one.
FACT_STRENGTH, HABIT_STRENGTH = 10, 20
# One player alone moves nothing.
QUORUM = 2
# How many rounds the shipped popularity is worth, and the share of a round that goes to the thing's siblings.
POPULARITY_STRENGTH, SIBLINGS_SHARE = 20_000, 0.95
# A question is asked less once more than this share of its answers are "don't know", which tell something too.
USUAL_SHRUGS, SHRUG_STRENGTH = 0.3, 60
# Odds fall into three bands: about no, in between, and about yes.
BAND, _BANDS = np.digitize(np.arange(ODDS_SCALE + 1), (60, 200)), 3
LEANINGS, _SHRUG = np.array([-1, -0.6, 0, 0.6, 1]), 2
_BETWEEN_LEANINGS = (LEANINGS[1:] + LEANINGS[:-1]) / 2
# The share of each response in each band, until players show otherwise.
_EXPECTED = np.array([[0.8, 0.07, 0.06, 0.02, 0.05], [0.25, 0.12, 0.26, 0.12, 0.25], [0.05, 0.02, 0.06, 0.07, 0.8]])


@dataclass(frozen=True, eq=False)
class Cells:
    """Odds that replace the shipped ones, grouped by trait."""

    starts: Indices
    rows: Indices
    odds: Odds

    @classmethod
    def grouped(cls, rows: Indices, columns: Indices, odds: Odds, traits: int) -> "Cells":
        order = np.argsort(columns, kind="stable")
        return cls(np.searchsorted(columns[order], np.arange(traits + 1)), rows[order], odds[order])

    def of(self, columns: Indices) -> tuple[Indices, Indices, Odds]:
        """For each cell of these traits: its trait's position in `columns`, its row, and its odds."""
        starts = self.starts[columns]
        sizes = self.starts[columns + 1] - starts
        lines = np.arange(len(columns)).repeat(sizes)
        cells = np.arange(len(lines)) + (starts + sizes - sizes.cumsum())[lines]
        return lines, self.rows[cells], self.odds[cells]


@dataclass(frozen=True, eq=False)
class Experience:
    prior: Floats
    # For each askable trait, the share of its value as a question that it keeps.
    worth: Floats
    # By trait, band of odds and response: the log of how much likelier that response is than for other traits.
    # If players find holes in things that have none, a yes to that says less, also of things never played.
    tilts: Floats
    cells: Cells


def learn(knowledge: Knowledge, testimonies: Sequence[Testimony]) -> Experience:
    """The caller gives at most one testimony for each player and thing."""
    answers = credible_answers(knowledge, testimonies)
    votes, responses = answers.votes(knowledge), _responses(knowledge, answers)
    enough = votes.players >= QUORUM
    rows, columns = votes.rows[enough], votes.columns[enough]
    expected = knowledge.odds[rows, columns] / ODDS_SCALE
    chance = (FACT_STRENGTH * expected + votes.yeses[enough]) / (FACT_STRENGTH + votes.players[enough])
    odds = np.rint(chance * ODDS_SCALE).astype(np.uint8) & ~UNSURE_BIT
    return Experience(
        _popularity(knowledge, answers.played),
        _worth(responses),
        _tilts(responses),
        Cells.grouped(rows, columns, odds, knowledge.askable),
    )


def _responses(knowledge: Knowledge, answers: Answers) -> NDArray[np.float64]:
    """How many players gave each response, by trait and by the band of the shipped odds. Each has one vote in each."""
    size, bands = knowledge.askable * _BANDS, BAND[knowledge.odds[answers.rows, answers.columns]]
    keys = answers.columns * _BANDS + bands
    pairs, which, counts = np.unique(answers.players * size + keys, return_inverse=True, return_counts=True)
    cells = keys * len(LEANINGS) + response_of(answers.leanings)
    votes = np.bincount(cells, 1 / counts[which], size * len(LEANINGS)).reshape(size, -1)
    enough = np.bincount(pairs % size, minlength=size) >= QUORUM
    return np.asarray(votes * enough[:, None], np.float64).reshape(knowledge.askable, _BANDS, -1)


def _tilts(responses: NDArray[np.float64]) -> Floats:
    usual = responses.sum(axis=0) + HABIT_STRENGTH * _EXPECTED
    usual /= usual.sum(axis=1, keepdims=True)
    shares = (responses + HABIT_STRENGTH * usual) / (responses.sum(axis=2, keepdims=True) + HABIT_STRENGTH)
    return np.asarray(np.log(shares / usual), np.float32)


def _worth(responses: NDArray[np.float64]) -> Floats:
    shrugs = responses[..., _SHRUG].sum(axis=1) + USUAL_SHRUGS * SHRUG_STRENGTH
    answered = 1 - shrugs / (responses.sum(axis=(1, 2)) + SHRUG_STRENGTH)
    return np.asarray(np.minimum(answered / (1 - USUAL_SHRUGS), 1), np.float32)


def response_of(leanings: ArrayLike) -> Indices:
    """From 0 for no to 4 for yes."""
    return np.asarray(_BETWEEN_LEANINGS.searchsorted(leanings))


def _popularity(knowledge: Knowledge, rows: Indices) -> Floats:
    """A group that thinks of spoons is likelier to think of forks."""
    played = np.bincount(rows, minlength=len(knowledge.things))
    parents: dict[tuple[str, ...], int] = defaultdict(lambda: len(parents))
    family = np.array([parents[thing.lineage] for thing in knowledge.things])
    within = knowledge.prior / np.bincount(family, knowledge.prior)[family]
    spread = np.bincount(family, played)[family] * within
    weights = POPULARITY_STRENGTH * knowledge.prior + (1 - SIBLINGS_SHARE) * played + SIBLINGS_SHARE * spread
    return np.asarray(weights / weights.sum(), np.float32)
