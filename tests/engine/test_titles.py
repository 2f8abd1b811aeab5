"""Names made of everyday words must not turn questions into guesses."""

from dataclasses import replace

import numpy as np
import pytest

from engine.knowledge import Thing
from engine.reading import Guess, Question, Reader

TITLES = ("Up", "It", "Cars", "Red", "Big", "Yellow", "Queen", "Fried", "Inside Out", "Hello", "Can You Eat It")


@pytest.fixture(scope="module")
def titled(knowledge):
    """A base whose only titles of these names are films."""
    names = {title.lower() for title in TITLES}
    things = [
        replace(t, name=f"{t.id} 0", aliases=())
        if t.name[0].isupper() and names & {n.lower() for n in (t.name.split(" (")[0], *t.aliases)}
        else t
        for t in knowledge.things
    ]
    things += [Thing(f"title {name}", name, name, "🎬", "fiction", 1) for name in TITLES]
    facts = np.vstack([knowledge.facts, np.zeros((len(TITLES), len(knowledge.traits)), np.int8)])
    in_scope = np.pad(knowledge.in_scope, ((0, len(TITLES)), (0, 0)))
    return Reader(replace(knowledge, things=tuple(things), facts=facts, in_scope=in_scope))


@pytest.mark.parametrize("realm", ["fiction", "objects", None])
@pytest.mark.parametrize(
    ("text", "trait"), [("is it red", "colour.red"), ("Is it Big?", "big"), ("Yellow", "colour.yellow")]
)
def test_a_word_that_is_also_a_title_is_still_a_question(titled, text, trait, realm):
    assert titled.read(text, realm).query.lone_trait.subject == trait


def test_the_question_wins_if_the_title_is_the_secret(titled):
    assert "title Red" in titled.read("is it red", "fiction").names


def test_it_is_the_title_where_the_question_would_be_idle(titled):
    assert titled.read("is it Fried", "fiction") == Guess("title Fried")
    assert isinstance(titled.read("is it fried", "food"), Question)


@pytest.mark.parametrize(
    ("text", "realm"),
    [
        ("is it up", "fiction"),
        ("is it it", "fiction"),
        ("is it toothless", "nature"),
        ("Hello", "fiction"),
        ("is it inside out", "objects"),
        ("can you eat it", "food"),
    ],
)
def test_everyday_words_cost_no_guess(titled, text, realm):
    assert not isinstance(titled.read(text, realm), Guess)


def test_a_capital_makes_it_a_guess(titled):
    assert titled.read("is it Up?", "fiction") == Guess("title Up")


def test_an_article_or_the_realm_tells_the_noun_from_the_title(titled):
    assert titled.read("is it a queen", "fiction") == titled.for_thing("queen", "fiction")
    assert titled.read("is it cars", "objects").query == titled.for_thing("car", "objects").query
    assert titled.read("is it Cars", "fiction") == Guess("title Cars")


def test_a_display_name_finds_itself_and_a_plural_its_noun(titled):
    assert [titled.names.find(name).id for name in ("Cars", "cars", "up")] == ["title Cars", "car", "title Up"]
