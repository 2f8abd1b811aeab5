"""Every fact and its odds, in half a byte a cell. As two plain arrays, they would take four times the memory."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact

Bytes = NDArray[np.uint8]
# The sixteen things that a cell can say: its fact, and its odds in 255ths. Odd odds are estimates.
GRADES = (
    *((Fact.NO, odds) for odds in (2, 8, 18, 38)),
    *((Fact.UNKNOWN, odds) for odds in (7, 25, 39, 53, 89, 127, 165, 197)),
    *((Fact.VARIES, odds) for odds in (90, 128)),
    *((Fact.YES, odds) for odds in (216, 250)),
)
FACT_OF, ODDS_OF = (np.array(values, np.uint8) for values in zip(*GRADES, strict=True))
_SIDES = (Fact.YES.value, Fact.NO.value)
_BLOCK = 128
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
# By the value of a byte, the odds in its low half and in its high half.
_ODDS_BY_HALF = ODDS_OF[np.stack([np.arange(256) & 15, np.arange(256) >> 4])]


@dataclass(frozen=True, eq=False)
class Grid:
    """A turn reads a few traits of all things and all traits of a few things. Each has a layout that suits it."""

    things: int
    askable: int
    # A line for each trait. The first half of the things have the low halves of its bytes, and the rest the high.
    cells: Bytes
    # Two lines of bits for each thing, over the askable traits: its sure yeses and its sure noes.
    sides: Bytes

    @classmethod
    def of(cls, facts: NDArray[np.int8], odds: Bytes) -> "Grid":
        """Facts are kept exactly, and odds to the nearest grade."""
        (things, traits), askable = facts.shape, odds.shape[1]
        half = (things + 1) // 2
        cells = np.zeros((traits, half), np.uint8)
        for start in range(0, traits, _BLOCK):
            theirs, known = facts[:, start : start + _BLOCK], odds[:, start : start + _BLOCK]
            grades = _NEAREST[theirs, np.pad(known, ((0, 0), (0, theirs.shape[1] - known.shape[1])))]
            grades = np.pad(grades, ((0, things % 2), (0, 0)))
            cells[start : start + _BLOCK] = (grades[:half] | grades[half:] << 4).T
        sides = np.stack([np.packbits(facts[:, :askable] == side, axis=1) for side in _SIDES], axis=1)
        return cls(things, askable, cells, sides)

    def grade(self, row: int, column: int) -> int:
        is_high, place = divmod(row, self.cells.shape[1])
        return int(self.cells.item(column, place) >> 4 * is_high & 15)

    def grades(self, rows: Any, columns: Any) -> Bytes:
        """The two are broadcast together. It is quickest if rows run along the last axis."""
        half = self.cells.shape[1]
        is_high = np.greater_equal(rows, half)
        pairs = self.cells.take(columns * half + (rows - half * is_high))
        return np.asarray((pairs >> is_high * np.uint8(4)) & np.uint8(15))

    def read(self, columns: list[int], values: Bytes) -> Bytes:
        """A line over all things for each trait, with each thing's odds looked up in that trait's line of `values`."""
        tables, lines = values.take(_ODDS_BY_HALF, axis=1).tobytes(), bytearray()
        for start, column in zip(range(0, len(tables), 512), columns, strict=True):
            # Translating bytes is several times faster than indexing a table.
            pairs = bytearray(self.cells[column])
            lines += pairs.translate(tables[start : start + 256])
            lines += pairs.translate(tables[start + 256 : start + 512])
        return np.frombuffer(lines, np.uint8).reshape(len(columns), 2 * self.cells.shape[1])[:, : self.things]

    def odds(self, column: int) -> Bytes:
        """One trait's odds for all things."""
        pairs = bytearray(self.cells[column])
        return np.frombuffer(b"".join(map(pairs.translate, _ODDS_BY_HALF)), np.uint8)[: self.things]

    def votes(self, rows: NDArray[np.intp]) -> Bytes:
        """For each askable trait, how many of these things, 255 at most, are a sure yes, and how many a sure no."""
        bits = np.unpackbits(self.sides.take(rows, axis=0), axis=2)
        return np.asarray(np.add.reduce(bits, axis=0, dtype=np.uint8)[:, : self.askable])

    def restate(self, row: int, column: int, fact: Fact, odds: int) -> None:
        is_high, place = divmod(row, self.cells.shape[1])
        kept = int(self.cells[column, place]) & (0xF0 >> 4 * is_high)
        self.cells[column, place] = kept | int(_NEAREST[fact, odds]) << 4 * is_high
        if column < self.askable:
            bits = np.unpackbits(self.sides[row], axis=1)
            bits[:, column] = [fact == side for side in _SIDES]
            self.sides[row] = np.packbits(bits, axis=1)
