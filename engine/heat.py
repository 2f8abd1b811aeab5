"""How near a wrong guess is to the secret."""

from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.belief import leaders, mix
from engine.knowledge import ODDS_SCALE, Floats, Indices, Knowledge

# The weight of shared ancestry beside shared traits.
KINSHIP = 0.35
_BLOCK = 256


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
    neighbours, alike = _neighbours(knowledge, secret)
    for score in alike[neighbours == knowledge.thing_index[guess]]:
        # The secret itself is always ahead, so the nearest other thing has rank 1.
        rank = int((alike > score).sum())
        return next((band for band, worst, least in _BANDS if rank <= worst and score >= least), Heat.COLD)
    return Heat.COLD


@lru_cache(maxsize=4096)
def _neighbours(knowledge: Knowledge, secret: str) -> tuple[NDArray[np.int32], Floats]:
    """The few things that can be other than cold, and their similarity: little enough to keep for every secret."""
    alike, worst = similarities(knowledge, secret), _BANDS[-1][1]
    rows = np.flatnonzero(alike >= alike[leaders(alike, worst + 1)[-1]])
    return rows.astype(np.int32), alike[rows]


def similarities(knowledge: Knowledge, thing_id: str) -> Floats:
    """From 0 to 1: the cosine over traits, rare ones counting most, blended with nearness in the taxonomy."""
    row = knowledge.thing_index[thing_id]
    importance, norms = _scales(knowledge)
    columns = np.flatnonzero(knowledge.odds[row] > ODDS_SCALE // 4)
    own = importance[columns] * knowledge.odds[row, columns]
    shared = np.concatenate([mix(own, knowledge.odds[rows, columns].T) for rows in _blocks(knowledge)])
    thing, kin = knowledge.things[row], np.zeros(len(knowledge.things), np.float32)
    for ancestor in (*thing.lineage, thing.id):
        clan = _clans(knowledge)[ancestor]
        kin[clan] = 1 - np.log(len(clan)) / np.log(len(kin) + 1)
    return np.asarray((1 - KINSHIP) * shared / (norms * norms[row]) + KINSHIP * kin, np.float32)


@lru_cache(maxsize=2)
def _scales(knowledge: Knowledge) -> tuple[Floats, Floats]:
    totals = sum(knowledge.odds[rows].sum(axis=0, dtype=np.uint32) for rows in _blocks(knowledge))
    importance = -np.log((totals / len(knowledge.things) + 1) / (ODDS_SCALE + 1)).astype(np.float32)
    squares = (np.square(knowledge.odds[rows], dtype=np.float32) for rows in _blocks(knowledge))
    norms = np.sqrt(np.concatenate([mix(importance, block.T) for block in squares]))
    return importance, np.maximum(norms, 1)


@lru_cache(maxsize=2)
def _clans(knowledge: Knowledge) -> dict[str, Indices]:
    clans: dict[str, list[int]] = {}
    for row, thing in enumerate(knowledge.things):
        for ancestor in (*thing.lineage, thing.id):
            clans.setdefault(ancestor, []).append(row)
    return {ancestor: np.array(rows) for ancestor, rows in clans.items()}


def _blocks(knowledge: Knowledge) -> list[slice]:
    """A few rows at a time, so that no large array is ever made."""
    return [slice(start, start + _BLOCK) for start in range(0, len(knowledge.things), _BLOCK)]
