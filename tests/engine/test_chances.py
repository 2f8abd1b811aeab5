import numpy as np
import pytest

from engine import queries
from engine.chances import chances, rows_of
from engine.facts import Fact
from engine.heat import Heat, heat, similarities


@pytest.mark.parametrize(
    "words",
    [
        "is it bigger than a cat",
        "is it smaller than a car",
        "is it about the size of a dog",
        "does it fit in a backpack",
        "is it taller than a person",
        "is it wider than 2 metres",
        "is it faster than a horse",
        "does it weigh less than 5 kg",
        "did it exist before 1900",
        "does it start with b",
    ],
)
@pytest.mark.parametrize("realm", ["nature", "objects"])
def test_testing_one_thing_of_each_sort_agrees_with_testing_all(reader, knowledge, words, realm):
    query = reader.read(words, realm).query
    facts = np.array(
        [queries.evaluate(knowledge, knowledge.things[row].id, query) for row in rows_of(knowledge, realm)]
    )
    yes = chances(knowledge, realm, query) / 255
    assert (yes[facts == Fact.YES] > 0.8).all() and (yes[facts == Fact.NO] < 0.2).all()
    assert np.isin(facts, [Fact.YES, Fact.NO]).any()


def test_heat_falls_with_the_rank_among_all_things(knowledge):
    alike = similarities(knowledge, "lion")
    order = np.argsort(-alike)
    readings = [heat(knowledge, "lion", knowledge.things[row].id) for row in order[1:]]
    assert readings == sorted(readings, key=list(Heat).index) and set(readings) == set(Heat)
