"""The chance that a player says yes, for every thing and askable trait."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats
from kb.labels import Label, Labels

_CHANCE = {
    Label.NO: 0.01,
    Label.YES: 0.98,
    Label.VARIES: 0.5,
    Label.UNSET: 0.0,
    Label.LIKELY: 0.75,
    Label.UNLIKELY: 0.2,
    Label.UNLISTED: 0.01,
    Label.JUST_YES: 0.85,
    Label.JUST_NO: 0.15,
}
# A thing that comes in many colours is seldom the one asked about.
VARYING_VALUE = 0.35
# An unlisted trait is likelier to be an omission where many relatives have it.
OMISSION = 0.08
# How many members' worth of weight a class gives to its parent's estimate.
SMOOTHING = 3
UNKNOWN_RANGE = (0.15, 0.8)


def estimate_odds(labels: Labels, lineages: list[tuple[str, ...]], is_open: NDArray[np.bool_]) -> NDArray[np.uint8]:
    chance = np.array([_CHANCE[label] for label in Label], np.float32)[labels]
    chance[(labels == Label.VARIES) & is_open] = VARYING_VALUE
    relatives = _class_means(chance, labels != Label.UNSET, lineages)
    low = np.where(is_open, 0.03, UNKNOWN_RANGE[0])
    for row, lineage in enumerate(lineages):
        typical = relatives[lineage]
        chance[row] += OMISSION * typical * (labels[row] == Label.UNLISTED)
        np.copyto(chance[row], np.clip(typical, low, UNKNOWN_RANGE[1]), where=labels[row] == Label.UNSET)
    unsure = np.isin(labels, [Label.UNSET, Label.LIKELY, Label.UNLIKELY])
    return np.ascontiguousarray(np.rint(chance * ODDS_SCALE).astype(np.uint8) & ~UNSURE_BIT | unsure)


def _class_means(
    chance: Floats, known: NDArray[np.bool_], lineages: list[tuple[str, ...]]
) -> dict[tuple[str, ...], Floats]:
    members = defaultdict(list)
    for row, lineage in enumerate(lineages):
        for depth in range(1, len(lineage) + 1):
            members[lineage[:depth]].append(row)
    means: dict[tuple[str, ...], Floats] = {(): np.full(chance.shape[1], 0.3, np.float32)}
    for path in sorted(members, key=len):
        rows = members[path]
        total = chance[rows].sum(axis=0) + SMOOTHING * means[path[:-1]]
        means[path] = (total / (known[rows].sum(axis=0) + SMOOTHING)).astype(np.float32)
    return means
