from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import keeper, par, queries
from engine.chances import chances, rows_of
from engine.errors import IllegalMove
from engine.facts import Fact
from engine.field import Field
from engine.heat import Heat, heat
from engine.keeper import Declined
from engine.knowledge import Pool
from engine.queries import Query
from engine.secret_round import Act
from engine.values import replace
from engine.words import mentions


def ask(reader, round_, *texts):
    for text in texts:
        question = reader.read(text)
        outcome = keeper.ask(reader.knowledge, round_, question.query, question.names)
        round_ = outcome.round
    return outcome


@pytest.fixture
def giraffe(knowledge):
    return keeper.start(knowledge, "giraffe", 20, lie_at=2)


@settings(deadline=None, max_examples=150)
@given(st.data())
def test_a_round_never_holds_two_lies_and_only_the_fixed_answer_is_false(knowledge, data):
    secret = data.draw(st.sampled_from(knowledge.pool(Pool.PRACTICE)))
    round_ = keeper.start(knowledge, secret, 20, data.draw(st.none() | st.integers(2, 7)))
    # Few traits, so that repeats, negations and compounds of one fact are common.
    traits = data.draw(st.lists(st.sampled_from(knowledge.traits[:250]), min_size=3, max_size=12))
    clause = st.builds(
        queries.Clause, st.just(queries.Test.TRAIT), st.sampled_from([t.id for t in traits]), negated=st.booleans()
    )
    false_facts = set()
    for move in data.draw(st.lists(st.sampled_from("qqqqqghc"), min_size=5, max_size=30)):
        if round_.over:
            break
        if move == "q":
            clauses = data.draw(st.lists(clause, min_size=1, max_size=2, unique_by=lambda one: one.subject))
            query = Query(tuple(clauses), "?", either=data.draw(st.booleans()))
            outcome = keeper.ask(knowledge, round_, query)
            if outcome.move and outcome.move.answer != queries.evaluate(knowledge, secret, query):
                false_facts.add(queries.identity(knowledge, secret, query)[0])
        elif move == "g":
            thing = data.draw(st.sampled_from(knowledge.things))
            outcome = keeper.guess(knowledge, round_, thing.id)
            assert outcome.round.solved == (thing.id == secret)
        elif move == "h" and round_.can_hint:
            outcome = keeper.hint(knowledge, round_)
            assert outcome.declined or queries.evaluate(knowledge, secret, outcome.move.query) is Fact.YES
        elif move == "c" and round_.can_call:
            outcome = keeper.call_lie(round_, data.draw(st.sampled_from(round_.yes_or_no)))
        else:
            continue
        round_ = outcome.round
        assert 0 <= round_.turns <= round_.limit
    assert len(false_facts) == (round_.lie is not None)
    standing = [
        position
        for position, move in enumerate(round_.moves)
        if move.query and move.answer != queries.evaluate(knowledge, secret, move.query)
    ]
    assert standing == ([] if round_.lie is None or round_.lie_caught else [round_.lie])


def test_nine_rounds_in_ten_lie_somewhere_from_the_second_answer_to_the_seventh():
    random = Random(0)
    draws = Counter(keeper.draw_lie(random) for _ in range(5000))
    assert set(draws) == {None, 2, 3, 4, 5, 6, 7}
    assert draws[None] / 5000 == pytest.approx(0.1, abs=0.02)


def test_a_fact_asked_again_or_negated_gets_the_same_lie_free(reader, giraffe):
    lied = ask(reader, giraffe, "is it alive?", "can it fly?")
    assert lied.word == "yes"
    again, negated = ask(reader, lied.round, "does it fly"), ask(reader, lied.round, "can it not fly")
    assert (again.word, again.round.turns) == ("yes", 2)
    assert (negated.word, negated.round.turns) == ("no", 2)


def test_calling_the_lie_corrects_and_refunds_it_once(reader, giraffe):
    caught = keeper.call_lie(ask(reader, giraffe, "is it alive?", "can it fly?").round, 1).round
    assert (caught.turns, caught.lie_caught) == (1, True)
    assert ask(reader, caught, "can it fly").word == "no"
    assert ask(reader, caught, "does it have feathers").word == "no"
    with pytest.raises(IllegalMove):
        keeper.call_lie(caught, 0)


def test_a_wrong_call_costs_a_turn_and_the_lie_still_comes(reader, giraffe):
    wrong = keeper.call_lie(ask(reader, giraffe, "is it alive?").round, 0).round
    assert (wrong.turns, wrong.can_call) == (2, False)
    assert ask(reader, wrong, "can it fly").word == "yes"


def test_a_class_is_a_question_unless_it_is_the_secret(reader, knowledge):
    assert ask(reader, keeper.start(knowledge, "dog", 20, None), "is it a dog?").round.solved
    poodle = ask(reader, keeper.start(knowledge, "poodle", 20, None), "is it a dog?")
    assert (poodle.word, poodle.round.over) == ("yes", False)
    assert not ask(reader, keeper.start(knowledge, "dog", 20, None), "is it a dog or a cat?").round.solved


def test_a_name_wins_for_each_thing_of_that_very_name(reader, knowledge):
    singer = reader.names.find("Prince (singer)")
    reading = reader.read("is it Prince?", singer.realm)
    assert singer.id in reading.names


def test_bigger_and_smaller_are_one_fact_unless_the_secret_has_no_size(reader, knowledge, giraffe):
    texts = ("is it bigger than a cat", "is it smaller than a cat")
    sized, sizeless = ask(reader, giraffe, *texts), ask(reader, keeper.start(knowledge, "love", 20, None), *texts)
    assert (sized.word, sized.repeated) == ("no", True)
    assert [move.answer for move in sizeless.round.moves] == [Fact.NO, Fact.NO]


def test_an_unsure_fact_is_free_and_declines_a_whole_compound(reader, knowledge):
    round_ = keeper.start(knowledge, "giraffe", 20, None)
    facts = np.array(knowledge.facts)
    facts[knowledge.thing_index["giraffe"], knowledge.trait_index["cute"]] = Fact.UNKNOWN
    unsure = replace(knowledge, facts=facts)
    for text in ("is it cute", "is it cute or alive", "can it fly and is it cute"):
        outcome = keeper.ask(unsure, round_, reader.read(text).query)
        assert (outcome.declined, outcome.round.turns) == (Declined.UNSURE, 0)


def test_a_trait_that_does_not_apply_is_a_no(reader, knowledge):
    assert ask(reader, keeper.start(knowledge, "toaster", 20, None), "is it a carnivore").word == "no"


def test_one_spelling_question_a_round(reader, giraffe):
    first = ask(reader, giraffe, "does it start with G?")
    assert first.word == "yes"
    assert ask(reader, first.round, "does it end with e").declined is Declined.SPELLING_SPENT
    assert ask(reader, first.round, "does its name begin with the letter g").repeated


def test_hints_are_new_cost_two_turns_and_never_name_the_secret(knowledge):
    for secret in [*knowledge.pool(Pool.DAILY)[::25], "it_film"]:
        round_ = keeper.start(knowledge, secret, 7, lie_at=2)
        while round_.can_hint:
            round_ = keeper.hint(knowledge, round_).round
        readings = {move.query.reading for move in round_.moves if move.act is Act.HINT}
        assert (len(readings), round_.turns, round_.lie) == (3, 6, None)
        assert not any(mentions(reading, knowledge.thing(secret).name) for reading in readings)


def test_a_correction_reaches_what_was_worked_out_before_it(knowledge):
    query = queries.about_trait(knowledge, "flies")

    def giraffes_chance():
        row = list(rows_of(knowledge, "nature")).index(knowledge.thing_index["giraffe"])
        return chances(knowledge, "nature", query)[row]

    assert giraffes_chance() < 50
    knowledge.correct("giraffe", "flies", Fact.YES)
    try:
        assert giraffes_chance() > 200
    finally:
        knowledge.correct("giraffe", "flies", Fact.NO)


def test_a_field_with_every_thing_guessed_suggests_nothing(knowledge):
    field = Field(knowledge, "space", guessed=tuple(knowledge.things[row].id for row in rows_of(knowledge, "space")))
    assert field.suggestions() == () and field.leader()[1] == 0 and not field.shares().any()


def test_suggestions_depend_on_what_was_told_and_not_on_the_secret(reader, giraffe):
    told = ask(reader, giraffe, "is it alive?", "can it fly?").round
    suggestions = keeper.suggest(reader.knowledge, told)
    assert suggestions == keeper.suggest(reader.knowledge, replace(told, secret="owl", lie_at=None))
    assert len({one.trait for one in suggestions} - {"alive", "flies"}) == 2


@pytest.mark.parametrize(("secret", "guess"), [("lion", "tiger"), ("fork", "spoon"), ("france", "spain")])
def test_near_guesses_are_hot(knowledge, secret, guess):
    assert heat(knowledge, secret, guess) in (Heat.BURNING, Heat.HOT)


@pytest.mark.parametrize(("secret", "guess"), [("toilet", "banana"), ("lion", "toaster"), ("france", "batman")])
def test_far_guesses_are_cold(knowledge, secret, guess):
    assert heat(knowledge, secret, guess) is Heat.COLD


def test_the_engine_solves_most_dailies_through_the_lie(knowledge):
    rounds = [keeper.start(knowledge, secret, 20, lie_at=3) for secret in knowledge.pool(Pool.DAILY)[::15]]
    played = [par.play_out(knowledge, round_) for round_ in rounds]
    assert sum(round_.solved for round_ in played) > 0.9 * len(played)
    assert sum(round_.lie is not None for round_ in played) > 0.9 * len(played)


@pytest.mark.parametrize(
    ("secret", "name", "word"),
    [("giraffe", "zebra", "wrong"), ("giraffe", "dog", "no"), ("quagga", "zebra", "yes")],
)
def test_a_name_is_a_guess_unless_a_kind_of_it_could_be_the_secret(reader, knowledge, secret, name, word):
    round_, reading = keeper.start(knowledge, secret, 20, None), reader.for_thing(name)
    outcome = keeper.ask(knowledge, round_, reading.query, reading.names)
    assert outcome.word == word
    assert f"kind.{name}" not in [suggestion.trait for suggestion in keeper.suggest(knowledge, outcome.round)]
