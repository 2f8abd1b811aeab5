"""How near a wrong guess is to the secret."""

from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.caching import from_facts
from engine.knowledge import ODDS_SCALE, Floats, Indices, Knowledge

# The weight of shared ancestry beside shared traits.
KINSHIP = 0.35
_BLOCK = 32
_ALL_ODDS = np.arange(ODDS_SCALE + 1, dtype=np.uint8)


class Heat(StrEnum):
    BURNING = "burning"
    HOT = "hot"
    WARM = "warm"
    COOL = "cool"
    COLD = "cold"

    @property
    def is_near(self) -> bool:
        return self in (Heat.BURNING, Heat.HOT, Heat.WARM)


# The worst rank, and the least similarity, for each reading. The floor keeps a lonely secret's neighbours from burning.
_BANDS = ((Heat.BURNING, 8, 0.55), (Heat.HOT, 50, 0.4), (Heat.WARM, 250, 0.3), (Heat.COOL, 1200, 0.15))


def heat(knowledge: Knowledge, secret: str, guess: str) -> Heat:
    row = knowledge.thing_index[guess]
    return next((band for band, rows in _neighbours(knowledge, secret) if row in rows), Heat.COLD)


@from_facts(2048)
def _neighbours(knowledge: Knowledge, secret: str) -> list[tuple[Heat, NDArray[np.unsignedinteger]]]:
    """The few things that get each reading or a warmer one."""
    alike = similarities(knowledge, secret)
    # The secret itself is always ahead, so the nearest other thing has rank 1.
    falling = np.sort(alike)[::-1]
    bounds = [(band, max(least, falling[min(worst, len(alike) - 1)])) for band, worst, least in _BANDS]
    return [(band, np.flatnonzero(alike >= bound).astype(np.min_scalar_type(len(alike)))) for band, bound in bounds]


def similarities(knowledge: Knowledge, thing_id: str) -> Floats:
    """From 0 to 1: the cosine over traits, rare ones counting most, blended with nearness in the taxonomy."""
    row = knowledge.thing_index[thing_id]
    importance, norms = _scales(knowledge)
    odds = knowledge.odds[row]
    columns = np.flatnonzero(odds > ODDS_SCALE // 4)
    own = importance[columns] * odds[columns]
    # Each trait's part is rounded to a byte, since bytes add up far faster than floats.
    unit = max(float(own.max(initial=0)), 1)
    parts = np.rint(np.outer(own / unit, _ALL_ODDS)).astype(np.uint8)
    shared = np.zeros(len(knowledge.things), np.float32)
    for few in _blocks(len(columns)):
        shared += np.add.reduce(knowledge.grid.read(columns[few].tolist(), parts[few]), axis=0, dtype=np.uint16)
    thing, kin = knowledge.things[row], np.zeros(len(knowledge.things), np.float32)
    for ancestor in (*thing.lineage, thing.id):
        clan = _clans(knowledge)[ancestor]
        kin[clan] = 1 - np.log(len(clan)) / np.log(len(kin) + 1)
    return np.asarray((1 - KINSHIP) * unit / float(norms[row]) * shared / norms + KINSHIP * kin, np.float32)


@lru_cache(maxsize=2)
def _scales(knowledge: Knowledge) -> tuple[Floats, Floats]:
    """Each trait's importance, and each thing's length. A correction is too small to be worth doing this again."""
    importance, squares = np.zeros(knowledge.askable, np.float32), np.zeros(len(knowledge.things), np.float32)
    for few in _blocks(knowledge.askable):
        odds = np.array([knowledge.grid.odds(column) for column in range(knowledge.askable)[few]], np.float32)
        importance[few] = -np.log((odds.mean(axis=1) + 1) / (ODDS_SCALE + 1))
        squares += np.einsum("i,ij->j", importance[few], np.square(odds))
    return importance, np.maximum(np.sqrt(squares), 1)


@lru_cache(maxsize=2)
def _clans(knowledge: Knowledge) -> dict[str, Indices]:
    clans: dict[str, list[int]] = {}
    for row, thing in enumerate(knowledge.things):
        for ancestor in (*thing.lineage, thing.id):
            clans.setdefault(ancestor, []).append(row)
    return {ancestor: np.array(rows) for ancestor, rows in clans.items()}


def _blocks(traits: int) -> list[slice]:
    """A few at a time, so that no large array is ever made."""
    return [slice(start, start + _BLOCK) for start in range(0, traits, _BLOCK)]
