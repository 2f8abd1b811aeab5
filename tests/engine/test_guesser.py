from itertools import pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import belief, guesser
from engine.errors import IllegalMove
from engine.guesser import Ending, Response
from engine.knowledge import UNSURE_BIT
from engine.memory import BLANK
from kb import selfplay

responses = st.lists(st.sampled_from(Response), max_size=30)


def history(knowledge, answers):
    """Every state of a round in which each guess is rejected."""
    rounds = [guesser.start(knowledge, 20)]
    for answer in answers:
        if prompt := rounds[-1].prompt:
            rounds.append(guesser.respond(knowledge, rounds[-1], Response.NO if prompt.is_guess else answer))
    return rounds


@settings(deadline=None, max_examples=60)
@given(responses)
def test_back_is_exact_at_any_depth_and_the_same_answer_leads_on_the_same_way(knowledge, answers):
    rounds = history(knowledge, answers)
    current = rounds[-1]
    for earlier, later in reversed(list(pairwise(rounds))):
        current = guesser.back(current)
        assert current == earlier
        assert guesser.respond(knowledge, current, later.steps[-1].response) == later
    with pytest.raises(IllegalMove):
        guesser.back(current)


@settings(deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(Response), min_size=23, max_size=23))
def test_it_repeats_nothing_asks_nothing_settled_and_uses_its_guesses_before_conceding(knowledge, answers):
    last = history(knowledge, answers)[-1]
    assert last.ending is Ending.CONCEDED
    assert len(set(last.guesses)) == 3
    assert last.questions <= 20
    needless = set()
    for step in last.steps:
        if not step.prompt.is_guess:
            trait = knowledge.trait(step.prompt.subject)
            assert trait.id not in needless
            assert trait.id != f"kind.{step.prompt.hunch}"
            settled = {1: trait.settled_by_yes, 0: (), -1: trait.settled_by_no}
            needless |= {trait.id, *settled[np.sign(guesser.LEANING[step.response])]}


def test_sizes_dates_and_implications_settle_each_other(knowledge):
    assert "bigger_loaf" in knowledge.trait("bigger_car").settled_by_yes
    assert "bigger_house" in knowledge.trait("bigger_car").settled_by_no
    assert "bigger_house" not in knowledge.trait("bigger_car").settled_by_yes
    assert "before_2000" in knowledge.trait("before_1900").settled_by_yes
    assert "batteries" in knowledge.trait("electric").settled_by_no


def test_no_answers_rule_a_thing_out(knowledge):
    columns = list(range(50))
    against_the_dog = [-1 if odds > 127 else 1 for odds in knowledge.odds[knowledge.thing_index["dog"], columns]]
    weights = belief.weigh(knowledge, knowledge.prior, columns, against_the_dog)
    assert weights.min() > 0
    assert weights.sum() == pytest.approx(1, abs=1e-4)


def test_the_pruned_choice_is_nearly_as_good_as_the_dense_one(knowledge, monkeypatch):
    monkeypatch.setattr(belief, "OUT_OF_SCOPE", 0)
    weights = belief.weigh(knowledge, knowledge.prior, [knowledge.trait_index["alive"]], [-1])
    rows = np.random.default_rng(0).choice(len(weights), 3000, p=weights.astype(float) / weights.sum(dtype=float))
    odds = knowledge.odds[rows]
    yes = belief.NOISE + (1 - 2 * belief.NOISE) * odds.astype(np.float32) / 255

    def entropy(p):
        return -(p * np.log2(p) + (1 - p) * np.log2(1 - p))

    dense = entropy(yes.mean(axis=0)) - np.where(odds & UNSURE_BIT, 1, entropy(yes)).mean(axis=0)
    shortlist, gains = belief.gains(knowledge, weights, [], BLANK)
    assert dense[shortlist[gains.argmax()]] > 0.95 * dense.max()


def test_it_opens_with_questions_that_suit_anything(knowledge):
    for round_ in history(knowledge, [Response.NO, Response.YES]):
        column = knowledge.trait_index[round_.prompt.subject]
        assert knowledge.in_scope[:, knowledge.scope_of[column]].mean() > 0.7


def test_keep_going_buys_ten_questions_and_fresh_guesses(knowledge):
    conceded = history(knowledge, [Response.DONT_KNOW] * 23)[-1]
    round_ = guesser.keep_going(knowledge, conceded)
    assert guesser.back(round_) == conceded
    while round_.prompt:
        round_ = guesser.respond(knowledge, round_, Response.NO if round_.prompt.is_guess else Response.DONT_KNOW)
    assert (round_.questions, len(set(round_.guesses))) == (30, 6)


def test_a_guess_takes_only_yes_or_no(knowledge):
    guessing = history(knowledge, [Response.DONT_KNOW] * 20)[-1]
    with pytest.raises(IllegalMove):
        guesser.respond(knowledge, guessing, Response.PROBABLY)


@pytest.mark.parametrize(
    ("player", "games", "least"), [(selfplay.TRUTHFUL, 300, 0.97), (selfplay.REALISTIC, 700, 0.65)]
)
def test_seeded_self_play_holds_its_win_rate(knowledge, player, games, least):
    secrets = selfplay.draw_secrets(knowledge, games, Random(0))
    rounds = [selfplay.play(knowledge, player, secret, Random(game)) for game, secret in enumerate(secrets)]
    assert sum(round_.ending is Ending.GUESSED for round_ in rounds) / games >= least
