"""The facts or the odds of a grid, indexed as a numpy array of things by traits would be."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.grid import FACT_OF, ODDS_OF, Grid

_BLOCK = 512


@dataclass(frozen=True, eq=False)
class Packed:
    grid: Grid
    shape: tuple[int, int]
    # Turns a grade into this array's value.
    values: bytes
    dtype: type[np.int8 | np.uint8]

    def __getitem__(self, key: Any) -> Any:
        rows, columns = key if isinstance(key, tuple) else (key, slice(None))
        is_outer = isinstance(rows, slice) or isinstance(columns, slice)
        rows, columns = _indices(rows, self.shape[0]), _indices(columns, self.shape[1])
        if is_outer and rows.ndim and columns.ndim:
            return self.block(rows, columns).T
        return self._decoded(self.grid.grades(rows, columns))[()]

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        whole = np.empty(self.shape, self.dtype)
        for start in range(0, self.shape[0], _BLOCK):
            whole[start : start + _BLOCK] = self[start : start + _BLOCK]
        return whole

    def __len__(self) -> int:
        return self.shape[0]

    def block(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[Any]:
        """A line for each trait, over these things."""
        return self._decoded(self.grid.grades(rows, columns[:, None]))

    def _decoded(self, grades: NDArray[np.uint8]) -> NDArray[Any]:
        return np.frombuffer(bytearray(grades.tobytes()).translate(self.values), self.dtype).reshape(grades.shape)


def pack(facts: NDArray[np.int8], odds: NDArray[np.uint8]) -> tuple[Packed, Packed]:
    grid = Grid.of(facts, odds)
    return (
        Packed(grid, (grid.things, facts.shape[1]), FACT_OF.tobytes().ljust(256), np.int8),
        Packed(grid, (grid.things, grid.askable), ODDS_OF.tobytes().ljust(256), np.uint8),
    )


def _indices(key: Any, size: int) -> NDArray[np.intp]:
    if isinstance(key, slice):
        return np.arange(*key.indices(size))
    key = np.asarray(key)
    return np.flatnonzero(key) if key.dtype == bool else key.astype(np.intp, copy=False)
