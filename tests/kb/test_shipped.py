"""Facts of the shipped base that must stay as they are."""

from collections import Counter

import pytest

from engine.daily import draw_daily, theme_of
from engine.facts import Fact
from engine.knowledge import Pool
from kb.commands import ask
from kb.replay import read_ratings, replay


def test_its_size_and_spread(knowledge):
    realms = Counter(thing.realm for thing in knowledge.things)
    assert len(knowledge.things) >= 17_000
    assert len([trait for trait in knowledge.traits if "." not in trait.id]) >= 800
    assert len(realms) == 10 and min(realms.values()) >= 200
    assert len(knowledge.pool(Pool.DAILY)) >= 1100
    assert len(knowledge.pool(Pool.PRACTICE)) >= 3000


def test_no_living_politician_or_religious_figure_is_a_daily(knowledge):
    def unfit(thing):
        traits = ("famous_human", "occupation.religious_figure", "occupation.politician", "alive")
        real, religious, politician, alive = (knowledge.fact(thing, trait) is Fact.YES for trait in traits)
        return real and (religious or (politician and alive))

    assert list(filter(unfit, knowledge.pool(Pool.DAILY))) == []


def test_each_weekday_keeps_its_theme(knowledge):
    for puzzle in range(1, 15):
        realms = theme_of(puzzle).realms
        assert not realms or knowledge.thing(draw_daily(knowledge, "salt", puzzle, []).secret).realm in realms


@pytest.mark.parametrize("name", ["Donald Trump", "Jesus", "Adolf Hitler"])
def test_some_things_are_no_daily(reader, name):
    thing = reader.names.find(name)
    assert thing is None or thing.pool < Pool.DAILY


@pytest.mark.parametrize(
    ("secret", "question", "answer"),
    [
        ("penguin", "can it fly", "no"),
        ("penguin", "is it a bird", "yes"),
        ("whale", "is it a fish", "no"),
        ("bat", "is it a mammal", "yes"),
        ("France", "is it a mammal", "no"),
        ("Paris", "is it in Europe", "yes"),
        ("Albert Einstein", "is he alive", "no"),
        ("Snoopy", "is it a dog", "yes"),
        ("Snoopy", "is it real", "no"),
        ("airplane", "does it have wings", "yes"),
        ("table", "does it have legs", "yes"),
        ("car", "is it red", "sometimes"),
        ("milk", "is it a liquid", "yes"),
        ("bed", "is it bigger than a microwave", "yes"),
        ("car", "carrot", "no"),
        ("car", "is it a car", "yes"),
        ("car", "why", "unclear"),
    ],
)
def test_answers(reader, secret, question, answer):
    assert ask(reader, f"{secret}\t{question}")["answer"] == answer


def test_replay_asks_only_recorded_questions_and_loses_unknown_subjects(reader, tmp_path):
    path = tmp_path / "ratings.tsv"
    path.write_text("subject\tquestion\tvalue\ndog\tIs it dead?\t0\nDOG \tDoes it bark?\t1\nzzyzx\tDoes it bark?\t0\n")
    dog, unknown = replay(reader, read_ratings(path))
    assert (dog.won, sorted(dog.asked)) == (True, ["Does it bark?", "Is it dead?"])
    assert (unknown.known, unknown.won) == (False, False)


def test_a_bad_rating_names_its_line(tmp_path):
    path = tmp_path / "ratings.tsv"
    path.write_text("dog\tIs it red?\t0\ndog\tIs it big?\t0,5\n")
    with pytest.raises(ValueError, match=r"ratings.tsv:2"):
        read_ratings(path)
