"""Find the nearest of many vectors, in a quarter of the memory and a tenth of the time that floats would take."""

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import Floats, Indices

Levels = NDArray[np.int8]
# The vectors whose signs agree most with the one sought are then compared in full.
CANDIDATES = 400


def quantised(vectors: Floats) -> Levels:
    """Each keeps its direction, and loses its length."""
    return np.asarray(np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)), np.int8)


class Vectors:
    def __init__(self, levels: Levels) -> None:
        self._levels = levels
        self._signs = np.ascontiguousarray(_signs(levels).T)

    def nearest(self, unit: Floats, count: int, hidden: NDArray[np.bool_] | None = None) -> tuple[Indices, Floats]:
        """Rows and their cosines, the nearest first."""
        apart = np.bitwise_count(self._signs ^ _signs(unit[None]).T).sum(axis=0, dtype=np.int16)
        rows = np.arange(len(apart)) if hidden is None else np.flatnonzero(~hidden)
        if len(rows) > CANDIDATES:
            rows = rows[apart[rows].argpartition(CANDIDATES)[:CANDIDATES]]
        theirs = self._levels[rows].astype(np.float32)
        cosines = np.vecdot(theirs, unit) / np.sqrt(np.vecdot(theirs, theirs))
        order = np.lexsort((rows, -cosines))[:count]
        return rows[order], cosines[order]


def _signs(vectors: Floats | Levels) -> NDArray[np.uint64]:
    bits = np.packbits(vectors > 0, axis=1)
    return np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)
