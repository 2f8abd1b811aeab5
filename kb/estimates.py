"""The chance that a player says yes, for every thing and askable trait."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Odds
from kb.labels import Label, Labels

Lineage = tuple[str, ...]
_CHANCE = {
    Label.NO: 0.01,
    Label.YES: 0.98,
    Label.VARIES: 0.5,
    Label.UNSET: 0.0,
    Label.LIKELY: 0.77,
    Label.UNLIKELY: 0.2,
    Label.UNLISTED: 0.01,
    Label.JUST_YES: 0.85,
    Label.JUST_NO: 0.15,
}
_CHANCES = np.array([_CHANCE[label] for label in Label], np.float32)
_UNSURE = np.array([label in (Label.UNSET, Label.LIKELY, Label.UNLIKELY) for label in Label], np.uint8)
# A thing that comes in many colours is seldom the one asked about.
VARYING_VALUE = 0.35
# An unlisted trait is likelier to be an omission where many relatives have it.
OMISSION = 0.08
# How many members' worth of weight a class gives to its parent's estimate.
SMOOTHING = 3
# The least and the most that a trait's estimate can be, and the least for a class or a family's value.
UNKNOWN_RANGE, LEAST_OPEN = (0.1, 0.8), 0.03


def estimate_odds(labels: Labels, lineages: list[Lineage], is_open: NDArray[np.bool_]) -> Odds:
    """It goes one set of siblings at a time, since the whole base as floats would take hundreds of megabytes."""
    siblings = defaultdict(list)
    for row, lineage in enumerate(lineages):
        siblings[lineage].append(row)
    odds, low = np.empty(labels.shape, np.uint8), np.where(is_open, LEAST_OPEN, UNKNOWN_RANGE[0]).astype(np.float32)
    for lineage, typical in _class_means(labels, siblings, is_open):
        theirs = labels[siblings[lineage]]
        chance = _chances(theirs, is_open) + np.float32(OMISSION) * typical * (theirs == Label.UNLISTED.value)
        np.copyto(chance, np.clip(typical, low, np.float32(UNKNOWN_RANGE[1])), where=theirs == Label.UNSET.value)
        odds[siblings[lineage]] = np.rint(chance * ODDS_SCALE).astype(np.uint8) & ~UNSURE_BIT | _UNSURE.take(theirs)
    return odds


def _chances(labels: Labels, is_open: NDArray[np.bool_]) -> Floats:
    chance = _CHANCES.take(labels)
    chance[(labels == Label.VARIES.value) & is_open] = VARYING_VALUE
    return chance


def _class_means(
    labels: Labels, siblings: dict[Lineage, list[int]], is_open: NDArray[np.bool_]
) -> Iterator[tuple[Lineage, Floats]]:
    # For each class, the sum of its members' chances and how many of them are stated.
    sums: dict[Lineage, Floats] = defaultdict(lambda: np.zeros((2, labels.shape[1]), np.float32))
    for lineage, rows in siblings.items():
        theirs = labels[rows]
        added = np.array([_chances(theirs, is_open).sum(axis=0), (theirs != Label.UNSET.value).sum(axis=0)], np.float32)
        for depth in range(1, len(lineage) + 1):
            sums[lineage[:depth]] += added
    means: dict[Lineage, Floats] = {(): np.full(labels.shape[1], 0.3, np.float32)}
    for path in sorted(sums, key=len):
        total, stated = sums.pop(path)
        means[path] = (total + SMOOTHING * means[path[:-1]]) / (stated + SMOOTHING)
    return ((lineage, means[lineage]) for lineage in siblings)
