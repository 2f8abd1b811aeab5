"""Weigh the answers, and value the next question."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import ODDS_SCALE, Floats, Indices, Knowledge

# The chance that an answer is wrong. It keeps any one answer from ruling a thing out.
NOISE = 0.08
# Questions are valued on a sample of about this many things, whatever the size of the base.
SAMPLE = 384
# "Has it retired?" is a sure no for a toaster, but a player might answer anything. So a question loses up to
# this share of its value where it is not meant for the things in play.
OUT_OF_SCOPE = 0.5
_FLOOR = np.float32(1e-30)


def weigh(knowledge: Knowledge, prior: Floats, columns: Sequence[int], leanings: Sequence[float]) -> Floats:
    """The posterior over all things. A leaning runs from -1, a firm no, to 1, a firm yes."""
    lean = np.array(leanings, np.float32)[:, None] * np.float32(1 - 2 * NOISE)
    # Twice the likelihood, so that products stay near 1: 1 + lean * (2 * chance - 1).
    factors = knowledge.odds_by_trait[list(columns)].astype(np.float32)
    factors *= lean * np.float32(2 / ODDS_SCALE)
    factors += 1 - lean
    return normalised(np.maximum(factors.prod(axis=0), _FLOOR) * prior)


def normalised(weights: Floats) -> Floats:
    total = weights.sum()
    return weights / total if total else weights


def mix(weights: Floats, rows: NDArray[Any]) -> Floats:
    """The weighted sum of the rows. `@` would call BLAS, whose threads make it far slower on a busy machine."""
    return np.asarray(np.einsum("i,i...->...", weights, rows.astype(np.float32, copy=False)), np.float32)


def gains(knowledge: Knowledge, weights: Floats) -> Floats:
    """The expected information, in bits, of each askable trait, less for one that is out of place."""
    rows = _sample(weights)
    # A light thing stands in for those that the sample passed over.
    shares = normalised(np.maximum(weights[rows], np.float32(1 / SAMPLE))) / np.float32(ODDS_SCALE)
    chance = mix(shares, knowledge.odds[rows])
    doubt = mix(shares, _doubts(knowledge)[rows])
    fit = mix(shares, knowledge.in_scope[rows])[knowledge.scope_of] * ODDS_SCALE
    return np.asarray((_answer_entropy(chance) - doubt) * (1 - OUT_OF_SCOPE * (1 - fit)), np.float32)


def leaders(weights: Floats, count: int) -> Indices:
    """The likeliest things, the likeliest first."""
    count = min(count, len(weights))
    top = np.argpartition(-weights, count - 1)[:count]
    return top[np.lexsort((top, -weights[top]))]


def settled(knowledge: Knowledge, column: int, yes: bool) -> list[int]:
    """The askable traits that this answer leaves no need to ask."""
    trait = knowledge.traits[column]
    others = (knowledge.trait_index[id_] for id_ in (trait.settled_by_yes if yes else trait.settled_by_no))
    return [other for other in others if other < knowledge.askable]


def _sample(weights: Floats) -> Indices:
    """Pick things at even steps of the cumulative weight: every leader, and a fair share of the long tail."""
    cumulative = np.cumsum(weights)
    steps = (np.arange(SAMPLE, dtype=np.float32) + np.float32(0.5)) * (cumulative[-1] / SAMPLE)
    return np.unique(np.searchsorted(cumulative, steps))


def _answer_entropy(chance: Floats) -> Floats:
    yes = NOISE + (1 - 2 * NOISE) * chance
    return np.asarray(-(yes * np.log2(yes) + (1 - yes) * np.log2(1 - yes)), np.float32)


@lru_cache(maxsize=2)
def _doubts(knowledge: Knowledge) -> NDArray[np.uint8]:
    """The entropy of each thing's answer to each trait, in 255ths of a bit."""
    table = _answer_entropy(np.linspace(0, 1, ODDS_SCALE + 1, dtype=np.float32))
    doubts = np.rint(table * ODDS_SCALE).astype(np.uint8)[knowledge.odds]
    # Where the base is unsure, players tend to be too: count on learning nothing.
    doubts[knowledge.facts[:, : knowledge.askable] == Fact.UNKNOWN] = ODDS_SCALE
    return doubts
