"""Soften each thing's odds towards those of the things most like it: there, labels and players most often part."""

import numpy as np

from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Indices, Odds

NEIGHBOURS, THEIR_SHARE = 12, 0.15
# Likeness is judged on this many traits, those that vary most within the realm.
COMPARED = 256
STATED_YES = 0.8 * ODDS_SCALE
_BLOCK = 512


def blend_with_neighbours(odds: Odds, realms: list[str]) -> Odds:
    blended = odds.copy()
    for realm in set(realms):
        rows = np.flatnonzero(np.array(realms) == realm)
        if len(rows) <= NEIGHBOURS:
            continue
        theirs = odds[rows]
        nearest = _nearest(theirs)
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            total = np.zeros(theirs[block].shape, np.uint16)
            for neighbour in nearest[block].T:
                total += theirs[neighbour]
            mixed = np.float32(1 - THEIR_SHARE) * theirs[block] + np.float32(THEIR_SHARE / NEIGHBOURS) * total
            # A stated yes is seldom wrong, and is what sets the thing apart. It is the noes that hide omissions.
            np.copyto(mixed, theirs[block], where=theirs[block] > STATED_YES)
            blended[rows[block]] = np.rint(mixed).astype(np.uint8) & ~UNSURE_BIT | theirs[block] & UNSURE_BIT
    return blended


def _nearest(odds: Odds) -> Indices:
    """By cosine. A thing is among its own neighbours."""
    points = odds[:, np.argsort(-odds[::8].std(axis=0, dtype=np.float32), kind="stable")[:COMPARED]].astype(np.float32)
    points -= points.mean(axis=0)
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1)
    blocks = (points[start : start + _BLOCK] @ points.T for start in range(0, len(points), _BLOCK))
    return np.vstack([np.argpartition(-block, NEIGHBOURS, axis=1)[:, :NEIGHBOURS] for block in blocks])
