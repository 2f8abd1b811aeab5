"""Facts and odds in half a byte a cell. As two plain arrays, they would take four times the memory."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact

# The sixteen things that a cell can say: its fact, and its odds in 255ths. Odd odds are estimates.
GRADES = (
    *((Fact.NO, odds) for odds in (2, 8, 18, 38)),
    *((Fact.UNKNOWN, odds) for odds in (7, 25, 39, 53, 89, 127, 165, 197)),
    *((Fact.VARIES, odds) for odds in (90, 128)),
    *((Fact.YES, odds) for odds in (216, 250)),
)
_BLOCK = 512
_NEAREST = np.array(
    [
        [
            min(range(16), key=lambda grade: (GRADES[grade][0] != fact, abs(GRADES[grade][1] - odds)))
            for odds in range(256)
        ]
        for fact in Fact
    ],
    np.uint8,
)


@dataclass(frozen=True, eq=False)
class Packed:
    """One of the two arrays, read out of the shared cells with numpy's indexing. Each byte serves two things."""

    cells: NDArray[np.uint8]
    shape: tuple[int, int]
    # Turns a grade into this array's value.
    values: bytes
    dtype: type[np.int8 | np.uint8]

    def __getitem__(self, key: Any) -> Any:
        rows, columns = key if isinstance(key, tuple) else (key, slice(None))
        if isinstance(columns, slice):
            rows = self._rows(rows)
            pairs, shifts = self.cells[:, : self.shape[1]][rows >> 1, columns], _shifts(rows)[..., None]
        else:
            outer = isinstance(rows, slice) and np.ndim(columns) == 1
            rows = self._rows(rows)[:, None] if outer else self._rows(rows)
            pairs, shifts = self.cells.take((rows >> 1) * self.cells.shape[1] + columns), _shifts(rows)
        grades = (pairs >> shifts) & np.uint8(15)
        # Translating bytes is several times faster than indexing a table.
        return np.frombuffer(bytearray(grades.tobytes()).translate(self.values), self.dtype).reshape(grades.shape)[()]

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        return np.vstack([self[start : start + _BLOCK] for start in range(0, self.shape[0], _BLOCK)])

    def __len__(self) -> int:
        return self.shape[0]

    def restate(self, row: int, column: int, fact: Fact, odds: int) -> None:
        """Change a cell, for both arrays."""
        shift = 4 * (row & 1)
        kept = int(self.cells[row >> 1, column]) & (0xF0 >> shift)
        self.cells[row >> 1, column] = kept | int(_NEAREST[fact, odds]) << shift

    def _rows(self, rows: Any) -> NDArray[np.intp]:
        if isinstance(rows, slice):
            return np.arange(*rows.indices(self.shape[0]))
        rows = np.asarray(rows)
        return np.flatnonzero(rows) if rows.dtype == bool else rows.astype(np.intp, copy=False)


def pack(facts: NDArray[np.int8], odds: NDArray[np.uint8]) -> tuple[Packed, Packed]:
    """Facts are kept exactly, and odds to the nearest grade."""
    (things, traits), askable = facts.shape, odds.shape[1]
    cells = np.zeros(((things + 1) // 2, traits), np.uint8)
    for start in range(0, things, _BLOCK):
        block = slice(start, start + _BLOCK)
        grades = _NEAREST[facts[block], np.pad(odds[block], ((0, 0), (0, traits - askable)))]
        grades = np.pad(grades, ((0, len(grades) % 2), (0, 0)))
        cells[start // 2 :][: len(grades) // 2] = grades[::2] | grades[1::2] << 4
    fact_values, odds_values = (bytes(values).ljust(256) for values in zip(*GRADES, strict=True))
    return Packed(cells, (things, traits), fact_values, np.int8), Packed(
        cells, (things, askable), odds_values, np.uint8
    )


def _shifts(rows: NDArray[np.intp]) -> NDArray[np.uint8]:
    return np.asarray((rows & 1) << 2, np.uint8)
