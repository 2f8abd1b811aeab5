import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import queries
from engine.facts import Fact
from engine.reading import Ambiguous, Guess, Question, Trouble, Unclear


def answer(reader, secret, text):
    reading = reader.read(text)
    assert isinstance(reading, Question), reading
    return queries.evaluate(reader.knowledge, secret, reading.query)


@pytest.mark.parametrize(
    ("text", "trait", "negated"),
    [
        ("Is it alive?", "alive", False),
        ("hmm ok, IS IT A LIVING THING??? 🤔", "alive", False),
        ("isn’t it alive?", "alive", False),
        ("is it alive or not", "alive", False),
        ("is it not alive", "alive", True),
        ("it isn't alive?", "alive", True),
        ("dead", "alive", True),
        ("is it non-living", "alive", True),
        ("edible?", "edible", False),
        ("is it something you eat", "edible", False),
        ("do people eat them", "edible", False),
        ("is it edibel", "edible", False),
        ("would I find one in my kitchen", "kitchen", False),
        ("is it usually found in the kitchen", "kitchen", False),
        ("is your character real", "fictional", True),
        ("is he American", "from.usa", False),
        ("does she come from the Americas", "from.americas", False),
        ("is it in the office", "office", False),
        ("does it fly", "flies", False),
        ("is it able to fly", "flies", False),
        ("flightless?", "flies", True),
        ("has it got wings", "wings", False),
        ("does it have no legs", "legs", True),
        ("does it have 0 legs", "legs", True),
        ("does it have 4 legs", "four_legs", False),
        ("is it orange", "colour.orange", False),
        ("wooden?", "material.wood", False),
        ("is it smaller than a car", "bigger_car", True),
        ("is it bigger than a breadbox", "bigger_loaf", False),
        ("is it older than 1980", "before_1980", False),
        ("is it from before 1990", "before_1990", False),
        ("was he born before 1900", "before_1900", False),
        ("is it a kind of bird", "kind.bird", False),
    ],
)
def test_wordings(reader, text, trait, negated):
    (clause,) = reader.read(text).query.clauses
    assert (clause.subject, clause.negated) == (trait, negated)


def test_every_question_of_the_genie_reads_as_itself(reader, knowledge):
    for trait in knowledge.traits:
        if "." not in trait.id:
            (clause,) = reader.read(trait.question).query.clauses
            assert (clause.subject, clause.negated) == (trait.id, False)


@pytest.mark.parametrize(
    ("secret", "text", "fact"),
    [
        ("elephant", "is it bigger than a horse", Fact.YES),
        ("elephant", "is it smaller than a horse", Fact.NO),
        ("broom", "is it bigger than a washing machine", Fact.NO),
        ("tiger", "is it heavier than a lion", Fact.VARIES),
        ("apple", "is it under 2 kg", Fact.YES),
        ("cat", "is it over .5 kg", Fact.YES),
        ("love", "is it smaller than a car", Fact.NO),
        ("love", "is it not smaller than an ant", Fact.YES),
        ("love", "is it lightweight", Fact.NO),
        ("chile", "is it bigger than Mexico", Fact.UNKNOWN),
        ("russia", "is it bigger than Belgium", Fact.YES),
        ("taylor_swift", "did she die before 2000", Fact.NO),
        ("toaster", "did it die before 2000", Fact.NO),
        ("apple", "does it weigh more than 2lbs", Fact.NO),
        ("spider", "does it have more than six legs", Fact.YES),
        ("spider", "does it have fewer than 8 legs", Fact.NO),
        ("albert_einstein", "was he born after 1879", Fact.NO),
        ("albert_einstein", "did he die before 1960", Fact.YES),
        ("mario", "is it from the 80s", Fact.YES),
        ("mario", "is it not from the 80s", Fact.NO),
        ("banana", "is it yellow and sweet", Fact.YES),
        ("banana", "is it made of wood or metal", Fact.NO),
        ("owl", "is it a bird but not a rodent", Fact.YES),
        ("paris", "is it a European city", Fact.YES),
        ("shrek", "is it an animated character", Fact.YES),
        ("tokyo", "is it a European city", Fact.NO),
        ("polar_bear", "is it two words", Fact.YES),
    ],
)
def test_comparisons_dates_compounds_and_spelling(reader, secret, text, fact):
    assert answer(reader, secret, text) is fact


@pytest.mark.parametrize(
    "text",
    [
        "does it have a blue tail",
        "is it a bird that does not fly",
        "is it not red or blue",
        "is it a small planet",
        "is it hot pink",
        "is it an action film",
        "is it < a car",
        "is it bigger than a flibbertigibbet",
        "does it live in the kitchen of a submarine",
        "¿es un animal?",
        "",
        "🧞",
    ],
)
def test_what_it_cannot_account_for_is_declined(reader, text):
    assert isinstance(reader.read(text), Unclear)


def test_an_article_tells_the_fruit_from_the_colour(reader):
    assert reader.read("is it an orange") == reader.for_thing("orange") != reader.read("is it orange")


def test_who_does_what(reader):
    assert reader.read("can it eat you") != reader.read("can you eat it")


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("what colour is it?", Trouble.NOT_YES_OR_NO),
        ("yes", Trouble.STRAY_ANSWER),
        ("is it a toaster or a kettle", Trouble.SEVERAL_GUESSES),
        ("a" * 301, Trouble.TOO_LONG),
    ],
)
def test_troubles(reader, text, trouble):
    assert reader.read(text).trouble is trouble


def test_a_near_miss_is_offered_and_not_answered(reader):
    assert "tail" in reader.read("does it have a blue tail").offers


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
    assert reader.read(text) == Guess(thing)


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
        ("ALDI", None),
        ("loin", None),
        ("lionn", "lion"),
        ("Tom Banks", None),
        ("elefant", None),
    ],
)
def test_names(reader, text, name):
    thing = reader.names.find(text)
    assert (thing and thing.name) == name


def test_every_display_name_finds_and_guesses_itself(reader, knowledge):
    for thing in knowledge.things:
        assert reader.names.find(thing.name) is thing
        assert reader.read_name(thing.name, thing.realm) == reader.read_name(thing.name.upper(), thing.realm)
        readings = [
            reader.read(text, thing.realm) for text in (thing.name, f"Is it {thing.phrase}?", f"it's {thing.phrase}")
        ]
        for reading in (reader.read_name(thing.name, thing.realm), *readings):
            assert thing.id in (getattr(reading, "thing", None), *getattr(reading, "names", ())), (thing.name, reading)


def test_the_realm_settles_a_name_with_several_senses(reader):
    assert reader.read("is it a mouse", "objects") == Guess("computer_mouse")
    assert reader.read("is it a mouse", "nature") == Guess("mouse")
    assert reader.read("is it a mouse", "fiction").query.clauses[0].subject == "kind.mouse"


def test_it_asks_which_one_when_the_realm_does_not(reader):
    reading = reader.read("is it a bat", "objects")
    assert isinstance(reading, Ambiguous)
    assert "baseball_bat" in reading.things


def test_a_bare_word_that_is_only_an_alias_is_offered_and_costs_no_guess(reader):
    assert isinstance(reader.read("is it mobile"), Ambiguous)
    assert reader.read("is it toaster") == Guess("toaster")


def test_a_badly_spelled_name_is_offered(reader):
    assert reader.read("is it an elefant").things == ("elephant",)


def test_completion_starts_with_the_likeliest(reader):
    assert reader.names.complete("gira")[0].id == "giraffe"
    assert len(reader.names.complete("")) == 25


WORDS = "is it not does have a the or and than bigger 2 kg legs before 1900 dog red starts with b from 80s you"


@settings(deadline=None, max_examples=400)
@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_no_text_crashes_it(reader, text):
    reading = reader.read(text, "nature")
    if isinstance(reading, Question):
        assert queries.evaluate(reader.knowledge, "dog", reading.query) in Fact
    assert isinstance(reader.read_name(text), Question | Guess | Ambiguous | Unclear)
