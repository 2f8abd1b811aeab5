import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import queries
from engine.facts import Fact
from engine.reading import Ambiguous, Guess, Question, Reader, Trouble, Unclear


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
        ("was it alive", "ever_alive", False),
        ("was it made by people", "man_made", False),
        ("could I ride this creature", "ride", False),
        ("can it be eaten", "edible", False),
        ("do you clean with it", "cleaning", False),
        ("is it designed to measure things", "measuring", False),
        ("is it a bathroom thing", "bathroom", False),
        ("does it dwell in woodland areas", "forest", False),
        ("is it partly constructed from glass", "material.glass", False),
        ("is it long-tailed", "long_tail", False),
        ("is your character's hair blond", "blond", False),
        ("is it washable", "washable", False),
        ("is it mouthless", "has_mouth", True),
        ("does it have 3 pairs of legs", "six_legs", False),
        ("is it from the US", "from.usa", False),
        ("is it in the cat family", "kind.feline", False),
        ("is it related to a wolf", "kind.canine", False),
        ("is it a member of the bear family", "kind.bear", False),
        ("is she an actress", "occupation.actor", False),
        ("is it dangerus", "dangerous", False),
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
        ("owl", "does it start with a vowel", Fact.YES),
        ("owl", "does it start with A-M", Fact.NO),
        ("umbrella", "does it start with u", Fact.YES),
        ("toaster", "is it dead", Fact.NO),
        ("toaster", "is it not dead", Fact.YES),
        ("albert_einstein", "is he dead", Fact.YES),
        ("albert_einstein", "was he alive", Fact.YES),
        ("albert_einstein", "was he alive in 1900", Fact.YES),
        ("albert_einstein", "was he alive in the 1970s", Fact.NO),
        ("albert_einstein", "was he born in the nineteenth century", Fact.YES),
        ("taylor_swift", "is she over 50", Fact.NO),
        ("taylor_swift", "is she in her thirties", Fact.YES),
        ("taylor_swift", "is she younger than Einstein", Fact.YES),
        ("toaster", "is it cold-blooded", Fact.NO),
        ("snake", "is it cold-blooded", Fact.YES),
        ("mouse", "is it taller than a person", Fact.NO),
        ("giraffe", "is it taller than a cat", Fact.YES),
        ("bus", "is it longer than a car", Fact.YES),
        ("apple", "is it wider than half a metre", Fact.NO),
        ("cheetah", "is it faster than a snail", Fact.YES),
        ("toaster", "is it faster than a horse", Fact.NO),
        ("apple", "would it fit in a backpack", Fact.YES),
        ("piano", "would it fit in a backpack", Fact.NO),
        ("tiger", "is it about the size of a lion", Fact.YES),
        ("mouse", "is it about the size of a lion", Fact.NO),
        ("penguin", "is it a bird that does not fly", Fact.YES),
        ("owl", "is it a bird that does not fly", Fact.NO),
        ("toaster", "is it a kitchen item", Fact.YES),
        ("owl", "is it a bird, such as a crow or a hen", Fact.YES),
        ("kettle", "do you use it for cleaning in the bathroom", Fact.NO),
        ("shark", "is it a sea creature", Fact.YES),
        ("elephant", "is it a small animal", Fact.NO),
        ("owl", "does it have horns / feathers", Fact.YES),
    ],
)
def test_comparisons_dates_compounds_and_spelling(reader, secret, text, fact):
    assert answer(reader, secret, text) is fact


@pytest.mark.parametrize(
    "text",
    [
        "does it have a blue tail",
        "is it not red or blue",
        "is it a small planet",
        "is it hot pink",
        "does it have",
        "is it much bigger than a car",
        "is it eaten by lions",
        "does it eat cheese sandwiches",
        "can you freeze it",
        "is it in the dining room of a ship",
        "is it an action poem",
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


def test_who_does_what(reader):
    assert reader.read("can it eat you") != reader.read("can you eat it")


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("what colour is it?", Trouble.NOT_YES_OR_NO),
        ("is it big or small", Trouble.NOT_YES_OR_NO),
        ("yes", Trouble.STRAY_ANSWER),
        ("is it a toaster or a kettle", Trouble.SEVERAL_GUESSES),
        ("a" * 301, Trouble.TOO_LONG),
    ],
)
def test_troubles(reader, text, trouble):
    assert reader.read(text).trouble is trouble


def test_a_near_miss_is_offered_and_not_answered(reader):
    assert "tail" in reader.read("does it have a blue tail").offers


def test_another_language_is_noticed(reader):
    assert all(reader.read(text).foreign for text in ("¿es un animal?", "это животное?", "ist es ein Tier"))
    assert not reader.read("does it have a blue tail").foreign


def test_offers_keep_who_does_what_and_do_not_repeat_themselves(reader):
    assert "edible" not in reader.read("can it eat you up").offers
    assert sum(offer.startswith("before_") for offer in reader.read("was it around before anyone").offers) <= 1


def test_a_qualifier_gets_a_no_only_where_the_realm_alone_gives_it(reader):
    assert isinstance(reader.read("does it have purple whiskers", "nature"), Unclear)
    query = reader.read("does it have purple whiskers", "space").query
    assert (query.reading, query.lone_trait.subject) == ("Does it have whiskers at all?", "whiskers")


def test_too_particular_a_noun_is_offered_as_its_class(reader):
    assert reader.read("is it made of brass", "objects").offers[0] == "material.metal"


def test_where_a_dish_is_from_is_not_where_it_is_found(reader):
    assert reader.read("is it found in Italy", "food").offers[0] == "from.italy"
    assert reader.read("is it found in Italy", "places").query == reader.read("is it from Italy", "food").query


def test_words_that_no_member_fits_are_not_taken_to_describe_a_class(reader):
    reading = reader.read("is it a nocturnal vehicle", "objects")
    assert isinstance(reading, Unclear)


def test_a_garage_item_is_more_than_something_found_there(reader):
    assert [clause.subject for clause in reader.read("is it a garage item").query.clauses] == ["object", "garage"]


def test_ages_count_from_the_callers_year(reader):
    later = Reader(reader.knowledge, year=2050)
    assert answer(later, "taylor_swift", "is she over 50") is Fact.YES


def test_dead_is_alive_asked_again_only_of_what_once_lived(reader):
    def fact(secret, text):
        return queries.identity(reader.knowledge, secret, reader.read(text).query)

    assert fact("dog", "is it dead") == (fact("dog", "is it alive")[0], True)
    assert fact("toaster", "is it dead")[0] != fact("toaster", "is it alive")[0]


PREDICATES = [
    *(f"is it {{}}{words}" for words in ("dead", "cold-blooded", "a bird", "lightweight", "made of wood", "over 50")),
    *(f"is it {{}}{word} than a horse" for word in ("smaller", "taller", "slower", "heavier", "shorter")),
    *(f"does it {{}}{words}" for words in ("fit in a box", "have six legs", "start with b", "date from the 80s")),
]


@settings(deadline=None, max_examples=400)
@given(st.data())
def test_a_question_and_its_negation_never_agree(reader, data):
    knowledge = reader.knowledge
    wordings = [text.lower() for trait in knowledge.traits for text in (trait.question, *trait.wordings[:3])]
    simple = st.sampled_from(wordings).filter(lambda text: text.startswith(("is it ", "does it ", "can you ")))
    template = data.draw(
        st.sampled_from(PREDICATES) | simple.map(lambda text: "{} {} {{}}{}".format(*text.split(" ", 2)))
    )
    thing = data.draw(st.sampled_from(knowledge.things))
    plain, negated = (reader.read(template.format(word), thing.realm) for word in ("", "not "))
    assume(isinstance(plain, Question) and isinstance(negated, Question))
    told = queries.evaluate(knowledge, thing.id, plain.query)
    assert queries.evaluate(knowledge, thing.id, negated.query) is told.negated()


WORDS = (
    "is it not does have a the or and than bigger taller faster 2 0 kg m legs before 1900 bc dog red starts with b "
    "from 80s you fit in size of over years old ago that family dead can be used for hundred half pairs / ,"
)


@settings(deadline=None, max_examples=600)
@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_no_text_crashes_it(reader, text):
    reading = reader.read(text, "nature")
    if isinstance(reading, Question):
        assert queries.evaluate(reader.knowledge, "dog", reading.query) in Fact
    assert isinstance(reader.read_name(text), Question | Guess | Ambiguous | Unclear)


def subjects(reading):
    assert isinstance(reading, Question), reading
    return [clause.subject for clause in reading.query.clauses]


@pytest.mark.parametrize(
    ("realm", "text", "traits"),
    [
        ("fiction", "is it about cars?", ["driving_story"]),
        ("fiction", "is it about zombies?", ["zombie_story"]),
        ("fiction", "does it have superheroes in it?", ["superhero_story"]),
        ("fiction", "is it made by Nintendo?", ["franchise.nintendo"]),
        ("fiction", "is he one of the X-men?", ["franchise.x_men"]),
        ("fiction", "is he from a pixar film?", ["franchise.pixar"]),
        ("fiction", "is it a puzzle game?", ["is_puzzle"]),
        ("fiction", "is it a racing game?", ["racing_game"]),
        ("fiction", "is she in a marvel movie?", ["franchise.marvel"]),
        ("people", "is she in a marvel movie?", ["marvel_role"]),
        ("people", "was she in Harry Potter?", ["harry_potter_role"]),
        ("people", "does it play music?", ["occupation.musician"]),
        ("objects", "does it play music?", ["plays_audio"]),
        ("people", "do you need a degree for it?", ["needs_degree"]),
        ("people", "is he a scientist or businessman?", ["occupation.scientist", "occupation.business_leader"]),
        ("culture", "do you use a racket or bat?", ["played_with_bat"]),
        ("culture", "do you need a deck of cards?", ["with_cards"]),
        ("objects", "is it used as a tool?", ["tool"]),
        ("objects", "is it for storing food?", ["holds_food"]),
        ("places", "do people go there for fun?", ["entertainment"]),
        ("places", "is it a specific named place?", ["place", "named"]),
        ("nature", "is it part of an animal?", ["part", "from_animal"]),
        ("nature", "do humans have it?", ["human_part"]),
        ("space", "does it have rings?", ["has_rings"]),
    ],
)
def test_wordings_in_a_realm(reader, realm, text, traits):
    assert subjects(reader.read(text, realm)) == traits


@pytest.mark.parametrize(("realm", "text"), [("food", "is it about cars"), ("objects", "does it have rings")])
def test_a_narrow_trait_is_not_reached_from_a_realm_that_it_is_not_meant_for(reader, realm, text):
    assert isinstance(reader.read(text, realm), Unclear)


def test_a_story_about_children_is_not_one_for_them(reader):
    reading = reader.read("is it about kids", "fiction")
    assert isinstance(reading, Unclear) or subjects(reading) != ["children"]


def test_a_traits_own_question_is_read_in_any_realm(reader):
    assert subjects(reader.read("Is it a place for cars?", "food")) == ["car_place"]


def test_offers_are_meant_for_the_realm(reader):
    assert "west_coast_rap" in reader.read("is it a west coast rap sort of deal", "people").offers
    assert "west_coast_rap" not in reader.read("is it a west coast rap sort of deal", "places").offers


def test_a_maker_is_no_date(reader):
    assert isinstance(reader.read("is it made by Albert Einstein"), Unclear)
    assert subjects(reader.read("was it made by 1900")) == ["before_1900"]


@pytest.mark.parametrize(
    ("text", "job", "trait"),
    [
        ("is he a film director", "film_director", "occupation.director"),
        ("is he a businessman", "entrepreneur", "occupation.business_leader"),
    ],
)
def test_a_job_asks_the_occupation_and_still_wins(reader, text, job, trait):
    reading = reader.read(text, "people")
    assert subjects(reading) == [trait]
    assert job in reading.names


def test_a_pocket_is_asked_as_the_trait_and_not_measured(reader):
    assert answer(reader, "necklace", "does it fit in a pocket") is Fact.YES


def test_what_folds_may_fit_in_something_shorter(reader):
    assert answer(reader, "necktie", "would it fit in a backpack") is not Fact.NO
    assert answer(reader, "broom", "would it fit in a backpack") is Fact.NO


def test_a_question_and_a_stray_noun_are_not_two_guesses(reader):
    assert reader.read("is it used on a farm or launch pad", "objects").trouble is Trouble.NOT_UNDERSTOOD


def test_a_purpose_does_not_describe_its_object(reader):
    reading = reader.read("is it for cleaning furniture", "objects")
    assert isinstance(reading, Unclear) or len(reading.query.clauses) == 1


def test_an_everyday_word_is_no_character_to_measure_by(reader):
    assert reader.read("is it bigger than a car or red").query.clauses[1].subject == "colour.red"
    assert reader.read("is it bigger than shrek").query.clauses[0].subject == "shrek"
