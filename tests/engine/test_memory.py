import weakref

import numpy as np
import pytest

from engine import belief, guesser
from engine.experience import learn
from engine.memory import Lesson, Memory
from engine.testimony import Testimony as Told


def odds(knowledge, testimonies, thing, trait):
    memory, row, column = (
        Memory(learn(knowledge, testimonies)),
        knowledge.thing_index[thing],
        knowledge.trait_index[trait],
    )
    by_column = memory.totals(knowledge, [column], np.arange(256, dtype=np.uint8)[None])[row]
    assert by_column == memory.block(knowledge, np.array([0, row]), np.array([3, column]))[1, 1]
    return by_column


def flying(players, thing="giraffe", *more):
    return [Told(player, thing, (("flies", 1.0), ("no such trait", 1.0), *more)) for player in range(players)]


def test_a_fact_moves_with_the_players_who_agree_but_not_for_one_alone(knowledge):
    ladder = [odds(knowledge, flying(players), "giraffe", "flies") for players in (0, 1, 2, 9)]
    assert ladder[0] == ladder[1] < 30 < ladder[2] < ladder[3]
    assert knowledge.fact("giraffe", "flies").name == "NO"


def test_how_players_take_a_question_carries_over_to_other_things_and_each_counts_once(knowledge):
    def zebra_after_a_yes(testimonies):
        memory = Memory(learn(knowledge, testimonies))
        weights = belief.weigh(knowledge, knowledge.prior, [knowledge.trait_index["flies"]], [1], memory)
        return weights[knowledge.thing_index["zebra"]]

    alone = [flying(1, thing)[0] for thing in ("cow", "pig", "horse")]
    assert zebra_after_a_yes(alone) == zebra_after_a_yes([]) < zebra_after_a_yes(flying(3))


def test_a_round_that_contradicts_most_facts_teaches_nothing(knowledge):
    lies = flying(9, "giraffe", ("alive", -1.0), ("animal", -1.0))
    assert odds(knowledge, lies, "giraffe", "flies") == odds(knowledge, [], "giraffe", "flies")


def test_popularity_follows_play_and_spreads_to_siblings(knowledge):
    thing = knowledge.thing("colander")
    sibling = next(one for one in knowledge.things if one.lineage == thing.lineage and one is not thing)
    gained = learn(knowledge, [*flying(20, "colander"), Told(0, "gone", ())]).prior / knowledge.prior
    assert gained[knowledge.thing_index["colander"]] > gained[knowledge.thing_index[sibling.id]] > 1
    assert gained[knowledge.thing_index["paris"]] < 1


def test_a_question_that_players_cannot_answer_is_asked_less(knowledge):
    first = guesser.start(knowledge, 20).prompt.subject
    shrugs = [Told(player, "dog", ((first, 0.0),)) for player in range(100)]
    assert guesser.start(knowledge, 20, Memory(learn(knowledge, shrugs))).prompt.subject != first


def test_a_lesson_is_a_candidate_until_it_is_rejected_and_nameless_once_removed(knowledge):
    memory = Memory(lessons=(Lesson(7, "Wobbles", "cat", (("flies", 1.0), ("whiskers", 1.0))),))
    columns = [knowledge.trait_index[trait] for trait in ("flies", "whiskers")]
    for rejected, leads in (([], True), (["taught.7"], False)):
        weights = belief.weigh(knowledge, memory.prior(knowledge, None, rejected), columns, [1, 1], memory)
        assert (memory.id_at(knowledge, int(weights.argmax())) == "taught.7") is leads
    assert "Wobbles" not in Memory().thing(knowledge, "taught.7").name


def test_hesitation_points_to_a_thing_that_varies(knowledge):
    column, rows = knowledge.trait_index["colour.red"], [knowledge.thing_index[one] for one in ("car", "banana")]
    car, banana = (belief.weigh(knowledge, knowledge.prior, [column], [0]) / knowledge.prior)[rows]
    assert car / banana == pytest.approx(2, abs=0.6)


def test_kept_openings_hold_no_outdated_experience_in_memory(knowledge):
    experience = learn(knowledge, flying(3))
    guesser.start(knowledge, 20, Memory(experience))
    gone = weakref.ref(experience)
    del experience
    assert gone() is None
