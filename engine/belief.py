"""Weigh the answers, and value the next question."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.experience import BAND, Experience, response_of
from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge, Odds
from engine.memory import BLANK, Memory

# The chance that an answer is wrong. It keeps any one answer from ruling a thing out.
NOISE = 0.06
# Hesitation is evidence too. Where a fact is fuzzy, "don't know", "probably" and a firm answer are this much likelier.
HESITATION = (1.5, 0.6, -0.2)
# Questions are valued on a sample of about this many things, whatever the size of the base.
SAMPLE = 384
# This many things pick the questions that are valued, and how many.
SCOUTS, SHORTLIST = 40, 96
# "Has it retired?" is a sure no for a toaster, but a player might answer anything. So a question loses up to
# this share of its value where it is not meant for the things in play.
OUT_OF_SCOPE = 0.5
# Surprise is counted in this many steps to a nat.
_STEPS = 64
_FLOOR = np.float32(1e-30)
_response = cache(response_of)


def weigh(
    knowledge: Knowledge, prior: Floats, columns: Sequence[int], leanings: Sequence[float], memory: Memory = BLANK
) -> Floats:
    """The posterior over all things. A leaning runs from -1, a firm no, to 1, a firm yes."""
    surprise = np.zeros(len(prior), np.uint16)
    for column, leaning in zip(columns, leanings, strict=True):
        table = _surprises(leaning, memory.experience, column) if memory.experience else _usual_surprises(leaning)
        surprise += np.frombuffer(memory.column(knowledge, column).tobytes().translate(table), np.uint8)
    weights = np.exp(np.float32(-1 / _STEPS) * (surprise - surprise.min()).astype(np.float32))
    return normalised(np.maximum(weights, _FLOOR) * prior)


def _surprises(leaning: float, experience: Experience, column: int) -> bytes:
    return _in_steps(_log_likelihoods(leaning) + experience.tilts[column, :, _response(leaning)].take(BAND))


@cache
def _usual_surprises(leaning: float) -> bytes:
    return _in_steps(_log_likelihoods(leaning))


def _in_steps(log_likelihoods: Floats) -> bytes:
    """How much less likely an answer is than at best, by a thing's odds. Bytes add up far faster than floats."""
    return bytes(np.minimum(np.rint(_STEPS * (log_likelihoods.max() - log_likelihoods)), 255).astype(np.uint8))


@cache
def _log_likelihoods(leaning: float) -> Floats:
    chance = np.linspace(0, 1, ODDS_SCALE + 1, dtype=np.float32)
    is_estimate = np.arange(ODDS_SCALE + 1) & UNSURE_BIT
    fuzziness = np.where(is_estimate, 1, 4 * chance * (1 - chance))
    hesitation = np.interp(abs(leaning), (0, 0.6, 1), HESITATION)
    likelihood = (1 + leaning * (1 - 2 * NOISE) * (2 * chance - 1)) * (1 + hesitation * fuzziness)
    return np.asarray(np.log(likelihood), np.float32)


def normalised(weights: Floats) -> Floats:
    total = weights.sum()
    return weights / total if total else weights


def mix(weights: Floats, rows: NDArray[Any]) -> Floats:
    """The weighted sum of the rows. `@` would call BLAS, whose threads make it far slower on a busy machine."""
    return np.asarray(np.einsum("i,i...->...", weights, rows.astype(np.float32, copy=False)), np.float32)


def gains(knowledge: Knowledge, weights: Floats, memory: Memory = BLANK, barred: Sequence[int] = ()) -> Floats:
    """The expected information, in bits, of each askable trait, less for one that is out of place.

    A few things pick a shortlist of traits, and only those are valued on the full sample. The rest get 0.
    """
    cumulative = np.cumsum(weights)
    rows, shares = _sample(weights, cumulative, SAMPLE)
    scouts, scouts_shares = _sample(weights, cumulative, SCOUTS)
    fit = mix(scouts_shares, memory.in_scope(knowledge, scouts))[knowledge.scope_of]
    kept = 1 - np.float32(OUT_OF_SCOPE) * (1 - fit)
    kept[list(barred)] = 0
    if memory.barred is not None:
        kept[memory.barred] = 0
    if memory.experience:
        kept *= memory.experience.worth
    if knowledge.askable <= SHORTLIST:
        return _information(shares, memory.block(knowledge, rows)) * kept
    if len(rows) <= SCOUTS:
        scouts, scouts_shares = rows, shares
    rough = _spread(scouts_shares, memory.block(knowledge, scouts)) * kept
    shortlist = np.sort(np.argpartition(-rough, SHORTLIST)[:SHORTLIST])
    result = np.zeros(knowledge.askable, np.float32)
    result[shortlist] = _information(shares, memory.block(knowledge, rows, shortlist)) * kept[shortlist]
    return result


def kept_in_front(knowledge: Knowledge, weights: Floats, columns: Indices, places: int, memory: Memory) -> Floats:
    """For each of these traits, the chance that the thing is among that many leaders once it is answered."""
    rows = np.flatnonzero(weights)
    odds = memory.block(knowledge, rows, columns)
    yes = weights[rows, None] * np.where(odds & UNSURE_BIT, 0.5, NOISE + (1 - 2 * NOISE) / ODDS_SCALE * odds)
    after = np.sort([yes, weights[rows, None] - yes], axis=1)
    return np.asarray(after[:, -places:].sum(axis=(0, 1)), np.float32)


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


def at_even_steps(cumulative: Floats, size: int) -> Indices:
    """Pick things at even steps of the cumulative weight: every leader, and a fair share of the long tail."""
    steps: Floats = (np.arange(size, dtype=np.float32) + np.float32(0.5)) * (cumulative[-1] / size)
    return cumulative.searchsorted(steps)


def _sample(weights: Floats, cumulative: Floats, size: int) -> tuple[Indices, Floats]:
    rows = at_even_steps(cumulative, size)
    rows = rows[np.diff(rows, prepend=-1) > 0]
    # A light thing stands in for those that the sample passed over.
    return rows, normalised(np.maximum(weights[rows], np.float32(1 / size)))


def _spread(shares: Floats, odds: Odds) -> Floats:
    """The variance of the odds, which ranks traits nearly as information does, and costs less."""
    values = odds.astype(np.float32)
    return np.asarray(np.einsum("i,ij,ij->j", shares, values, values) - mix(shares, values) ** 2, np.float32)


def _information(shares: Floats, odds: Odds) -> Floats:
    return _answer_entropy(mix(shares, odds) / np.float32(ODDS_SCALE)) - mix(shares, _DOUBT.take(odds))


def _answer_entropy(chance: Floats) -> Floats:
    yes = NOISE + (1 - 2 * NOISE) * chance
    return np.asarray(-(yes * np.log2(yes) + (1 - yes) * np.log2(1 - yes)), np.float32)


# The entropy of an answer, by its odds. Where the base is unsure, players tend to be too: count on learning nothing.
_DOUBT = np.where(
    np.arange(ODDS_SCALE + 1) & UNSURE_BIT, 1, _answer_entropy(np.linspace(0, 1, ODDS_SCALE + 1, dtype=np.float32))
).astype(np.float32)
