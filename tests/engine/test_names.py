"""Finding things by name, and telling a guess from a question."""

import pytest

from engine.reading import Ambiguous, Guess


def test_an_article_tells_the_fruit_from_the_colour(reader):
    fruit, colour = (reader.read(text).query.lone_trait.subject for text in ("is it an orange", "is it orange"))
    assert (fruit, colour) == ("kind.orange", "colour.orange")


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("toaster", "toaster"),
        ("Is it a toaster?", "toaster"),
        ("i think it's a toaster!", "toaster"),
        ("toasters", "toaster"),
        ("is it a taoster", "toaster"),
        ("is it a fly", "fly"),
        ("can opener", "can_opener"),
        ("is it Einstein", "albert_einstein"),
        ("carrot", "carrot"),
        ("is it an elephant", "elephant"),
        ("is it a piano", "piano"),
    ],
)
def test_guesses(reader, text, thing):
    assert reader.read(text) == reader.for_thing(thing)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("MICE", "mouse"),
        ("wolves", "wolf"),
        ("beyonce", "Beyoncé"),
        ("spiderman", "Spider-Man"),
        ("elephnat", "elephant"),
        ("Hary Potter", "Harry Potter"),
        ("start", None),
        ("carp et al", None),
        ("horde", None),
        ("Bankz", None),
        ("ALDO", None),
        ("a lien", None),
        ("lionn", "lion"),
        ("Tom Banks", None),
        ("elefant", None),
    ],
)
def test_names(reader, text, name):
    thing = reader.names.find(text)
    assert (thing and thing.name) == name


def test_every_display_name_finds_and_guesses_itself(reader, knowledge):
    assert [thing for thing in knowledge.things if reader.names.find(thing.name) is not thing] == []
    for thing in (thing for thing in knowledge.things if thing.pool):
        assert reader.read_name(thing.name, thing.realm) == reader.read_name(thing.name.upper(), thing.realm)
        readings = [
            reader.read(text, thing.realm) for text in (thing.name, f"Is it {thing.phrase}?", f"it's {thing.phrase}")
        ]
        for reading in (reader.read_name(thing.name, thing.realm), *readings):
            assert thing.id in (getattr(reading, "thing", None), *getattr(reading, "names", ())), (thing.name, reading)


def test_the_realm_settles_a_name_with_several_senses(reader):
    for realm, thing in (("objects", "computer_mouse"), ("nature", "mouse")):
        reading = reader.read("is it a mouse", realm)
        assert (reading.thing if isinstance(reading, Guess) else reading.names[0]) == thing
    assert reader.read("is it a mouse", "fiction").query.clauses[0].subject == "kind.mouse"


def test_it_asks_which_one_when_the_realm_does_not(reader):
    reading = reader.read("is it a bat", "objects")
    assert isinstance(reading, Ambiguous)
    assert "baseball_bat" in reading.things


def test_a_bare_word_that_is_only_an_alias_costs_no_guess(reader):
    assert reader.read("is it wireless", "objects").query.lone_trait.subject == "wires"
    assert reader.read("is it cab", "objects") == Ambiguous(("taxi",))
    assert reader.read("is it toaster") == reader.for_thing("toaster")


def test_a_badly_spelled_name_is_offered(reader):
    assert "elephant" in reader.read("is it an elefant").things


def test_completion_starts_with_the_likeliest(reader):
    assert reader.names.complete("gira")[0].id == "giraffe"
    assert len(reader.names.complete("")) == 25
