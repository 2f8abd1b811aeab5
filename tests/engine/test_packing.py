import numpy as np
import pytest

from engine.facts import Fact
from engine.grid import GRADES, Grid
from engine.packing import pack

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


@pytest.mark.parametrize("row", [2, 5])
def test_restating_changes_one_cell_of_both(arrays, row):
    facts, odds = pack(*arrays)
    facts.grid.restate(row, 1, Fact.YES, 250)
    arrays[0][row, 1], arrays[1][row, 1] = Fact.YES, 250
    assert np.array_equal(facts, arrays[0]) and np.array_equal(odds, arrays[1])
    assert np.array_equal(facts.grid.sides, Grid.of(*arrays).sides)


def test_each_trait_is_read_through_its_own_table(arrays):
    tables = np.random.default_rng(1).integers(256, size=(3, 256), dtype=np.uint8)
    expected = [table[arrays[1][:, column]] for table, column in zip(tables, COLUMNS, strict=True)]
    assert np.array_equal(Grid.of(*arrays).read(list(COLUMNS), tables), expected)
    assert np.array_equal(Grid.of(*arrays).odds(4), arrays[1][:, 4])


def test_votes_count_sure_facts_as_often_as_a_thing_is_given(arrays):
    rows = np.array([6, 0, 3, 3])
    expected = [(arrays[0][rows, :5] == fact).sum(axis=0) for fact in (Fact.YES, Fact.NO)]
    assert np.array_equal(Grid.of(*arrays).votes(rows), expected)


def test_one_cell_is_read_as_many_are(arrays):
    grid = Grid.of(*arrays)
    assert [[GRADES[grid.grade(row, column)][0] for column in range(8)] for row in range(7)] == arrays[0].tolist()
