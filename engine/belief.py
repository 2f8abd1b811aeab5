"""Weigh the answers, and value the next question."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.experience import BAND, LEANINGS, response_of
from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds
from engine.memory import BLANK, Memory

# The chance that an answer is wrong. It keeps any one answer from ruling a thing out.
NOISE = 0.06
# Hesitation is evidence too. Where a fact is fuzzy, "don't know", "probably" and a firm answer are this much likelier.
HESITATION = (1.5, 0.6, -0.2)
# Questions are valued on a sample of about this many things, whatever the size of the base.
SAMPLE = 384
# This many things pick the questions that are valued, and how many.
SCOUTS, SHORTLIST = 48, 48
# In that vote, a scout that is neither a sure yes nor a sure no counts as this much of a yes.
UNSURE_YES = 0.35
# "Has it retired?" is a sure no for a toaster, but a player might answer anything. So a question loses up to
# this share of its value where it is not meant for the things in play.
OUT_OF_SCOPE = 0.5
# Surprise is counted in this many steps to a nat.
_STEPS = 64
# No thing's likelihood falls below e to the minus 69, so that a float32 still holds its weight.
_MOST_SURPRISE = 69 * _STEPS


def weigh(
    knowledge: Knowledge, prior: Floats, columns: Sequence[int], leanings: Sequence[float], memory: Memory = BLANK
) -> Floats:
    """The posterior over all things. A leaning runs from -1, a firm no, to 1, a firm yes."""
    columns, responses = list(columns), response_of(leanings)
    logs = _LOG_LIKELIHOODS[responses]
    if memory.experience:
        logs += memory.experience.tilts[columns, :, responses].take(BAND, axis=1)
    # How much less likely each answer is than at best, by a thing's odds. Bytes add up far faster than floats.
    surprises = np.minimum(np.rint(_STEPS * (logs.max(axis=1, keepdims=True) - logs)), 255).astype(np.uint8)
    surprise = memory.totals(knowledge, columns, surprises)
    surprise -= surprise.min()
    if surprise.max() > _MOST_SURPRISE:
        surprise = np.minimum(surprise, _MOST_SURPRISE)
    weights = surprise.astype(np.float32)
    weights *= np.float32(-1 / _STEPS)
    np.exp(weights, out=weights)
    weights *= prior
    return normalised(weights)


def normalised(weights: Floats) -> Floats:
    total = weights.sum()
    return weights * (1 / total) if total else weights


def mix(lines: NDArray[Any], shares: Floats) -> Floats:
    """The weighted sum of each line. With `@`, BLAS would use threads, which make it far slower on a busy machine."""
    return np.asarray(np.vecdot(lines.astype(np.float32, copy=False), shares))


def gains(knowledge: Knowledge, weights: Floats, barred: Sequence[int], memory: Memory) -> tuple[Indices, Floats]:
    """A shortlist of traits, and the expected information of each in bits, less for one that is out of place.

    A few things vote for the shortlist, and only that is valued on the full sample.
    """
    cumulative = weights.cumsum()
    scouts = at_even_steps(cumulative, SCOUTS)
    kept = fitness(memory.in_scope(knowledge, scouts)).take(knowledge.scope_of)
    kept.put(barred, 0)
    if memory.barred is not None:
        kept[memory.barred] = 0
    if memory.experience:
        kept *= memory.experience.worth
    ayes, noes = memory.votes(knowledge, scouts)
    shortlist = best_few(_promise(SCOUTS).take(ayes * np.intp(SCOUTS + 1) + noes) * kept, SHORTLIST)
    rows = _distinct(at_even_steps(cumulative, SAMPLE))
    # A light thing stands in for those that the sample passed over.
    shares = normalised(np.maximum(weights[rows], np.float32(1 / SAMPLE)))
    return shortlist, _information(shares, memory.block(knowledge, rows, shortlist)) * kept[shortlist]


def fitness(in_scope: NDArray[np.bool_]) -> Floats:
    """For each scope, the share of its value that a question keeps when it is asked of these things, 255 at most."""
    fit = np.add.reduce(in_scope.view(np.uint8), axis=0, dtype=np.uint8)
    return np.asarray(np.float32(1 - OUT_OF_SCOPE) + np.float32(OUT_OF_SCOPE / len(in_scope)) * fit)


def kept_in_front(knowledge: Knowledge, weights: Floats, columns: Indices, places: int, memory: Memory) -> Floats:
    """For each of these traits, the chance that the thing is among that many leaders once it is answered."""
    rows = (weights > 0).nonzero()[0]
    yes = weights[rows] * _YES.take(memory.block(knowledge, rows, columns))
    after = np.sort([yes, weights[rows] - yes], axis=2)
    return np.asarray(after[..., -places:].sum(axis=(0, 2)), np.float32)


def best_few(scores: NDArray[Any], count: int) -> Indices:
    """The places of the highest scores above 0, in rising order of place."""
    places = (scores > 0).nonzero()[0]
    if len(places) > count:
        places = places[scores[places].argpartition(-count)[-count:]]
        places.sort()
    return places


def settled(knowledge: Knowledge, column: int, yes: bool) -> list[int]:
    """The askable traits that this answer leaves no need to ask."""
    trait = knowledge.traits[column]
    others = (knowledge.trait_index[id_] for id_ in (trait.settled_by_yes if yes else trait.settled_by_no))
    return [other for other in others if other < knowledge.askable]


def at_even_steps(cumulative: NDArray[Any], size: int) -> Indices:
    """Pick things at even steps of the cumulative weight: every leader, and a fair share of the long tail."""
    steps: Floats = _even_steps(size) * cumulative[-1]
    return cumulative.searchsorted(steps)


@cache
def _even_steps(size: int) -> Floats:
    return ((np.arange(size) + 0.5) / size).astype(np.float32)


def _distinct(rising: Indices) -> Indices:
    is_new = np.ones(len(rising), bool)
    np.not_equal(rising[1:], rising[:-1], out=is_new[1:])
    return rising[is_new]


@cache
def _promise(scouts: int) -> Floats:
    """By a trait's sure yeses and sure noes among the scouts, about how much it would tell."""
    ayes, noes = np.mgrid[: scouts + 1, : scouts + 1] / scouts
    unsure = np.maximum(1 - ayes - noes, 0)
    spread = ayes + UNSURE_YES**2 * unsure - (ayes + UNSURE_YES * unsure) ** 2
    # Where no scouts differ, a trait that they all have may still part them from the rest.
    return np.asarray(spread + 1e-3 * ayes, np.float32)


def _information(shares: Floats, odds: Odds) -> Floats:
    return _answer_entropy(mix(odds, shares) / np.float32(ODDS_SCALE)) - mix(_DOUBT.take(odds), shares)


def _log_likelihoods(leaning: float) -> Floats:
    fuzziness = np.where(_IS_ESTIMATE, 1, 4 * _CHANCES * (1 - _CHANCES))
    hesitation = np.interp(abs(leaning), (0, 0.6, 1), HESITATION)
    likelihood = (1 + leaning * (1 - 2 * NOISE) * (2 * _CHANCES - 1)) * (1 + hesitation * fuzziness)
    return np.asarray(np.log(likelihood), np.float32)


def _answer_entropy(chance: Floats) -> Floats:
    yes = NOISE + (1 - 2 * NOISE) * chance
    return np.asarray(-(yes * np.log2(yes) + (1 - yes) * np.log2(1 - yes)), np.float32)


# All of these are by a thing's odds.
_CHANCES, _IS_ESTIMATE = np.linspace(0, 1, ODDS_SCALE + 1, dtype=np.float32), np.arange(ODDS_SCALE + 1) & UNSURE_BIT
_LOG_LIKELIHOODS = np.array([_log_likelihoods(leaning) for leaning in LEANINGS])
# The chance of a yes, and the entropy of the answer. Where the base is unsure, players tend to be too.
_YES = np.where(_IS_ESTIMATE, 0.5, NOISE + (1 - 2 * NOISE) * _CHANCES).astype(np.float32)
_DOUBT = np.where(_IS_ESTIMATE, 1, _answer_entropy(_CHANCES)).astype(np.float32)
