import numpy as np
import pytest

from engine.facts import Fact
from engine.packing import GRADES, pack

ROWS, COLUMNS = np.array([6, 0, 3]), np.array([4, 1, 1])


@pytest.fixture
def arrays():
    """Seven things, so that one has no partner in its byte, and five of eight traits are askable."""
    grades = np.array(GRADES)[np.random.default_rng(0).integers(16, size=(7, 8))]
    return grades[..., 0].astype(np.int8), grades[:, :5, 1].astype(np.uint8)


@pytest.mark.parametrize(
    "key",
    [
        3,
        (4, 2),
        np.s_[:, 1],
        np.s_[1:6],
        np.s_[5, :3],
        np.s_[2:, COLUMNS],
        np.s_[5, COLUMNS],
        ROWS,
        ROWS[:0],
        (ROWS, COLUMNS),
        np.ix_(ROWS, COLUMNS),
        (np.arange(7) % 3 == 0, 2),
    ],
    ids=str,
)
def test_it_is_indexed_as_the_arrays_are(arrays, key):
    for plain, packed in zip(arrays, pack(*arrays), strict=True):
        np.testing.assert_array_equal(packed[key], plain[key], strict=True)


def test_facts_are_exact_whatever_the_odds(arrays):
    facts, odds = arrays
    assert np.array_equal(pack(facts, 255 - odds)[0], facts)


@pytest.mark.parametrize("row", [2, 3])
def test_restating_changes_one_cell_of_both(arrays, row):
    facts, odds = pack(*arrays)
    facts.restate(row, 1, Fact.YES, 250)
    arrays[0][row, 1], arrays[1][row, 1] = Fact.YES, 250
    assert np.array_equal(facts, arrays[0]) and np.array_equal(odds, arrays[1])
