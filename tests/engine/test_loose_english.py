import pytest

from engine.reading import Ambiguous, Guess, Question


@pytest.mark.parametrize(
    ("typed", "plainly", "realm"),
    [
        ("Good morning. May I ask whether it is a mammal of some sort?", "is it a mammal", "nature"),
        ("Let's start broad: is it alive?", "is it alive", "nature"),
        ("Right then, can it fly, dear?", "can it fly", "nature"),
        ("bro is it an insect or nah", "is it an insect", "nature"),
        ("is it alive, strictly speaking", "is it alive", "nature"),
        ("would it count as a reptile", "is it a reptile", "nature"),
        ("is it one of those rodents", "is it a rodent", "nature"),
        ("does it have fins instead of legs", "does it have fins", "nature"),
        ("is it red like a tomato", "is it red", "food"),
        ("is it on the sweet side", "is it sweet", "food"),
        ("is it more heavy than a cat", "is it heavier than a cat", "objects"),
        ("we can eat it?", "can you eat it", "food"),
        ("something you wear?", "can you wear it", "objects"),
        ("wings?", "does it have wings", "nature"),
        ("living room?", "would you find it in a living room", "objects"),
        ("was he born before the first world war", "was he born before 1914", "people"),
        ("did it exist more than 500 years ago", "did it exist before 1526", "objects"),
    ],
)
def test_it_is_read_as_the_plain_question(reader, typed, plainly, realm):
    assert reader.read(typed, realm).query.clauses == reader.read(plainly, realm).query.clauses


@pytest.mark.parametrize(
    "typed",
    [
        "does it have ears like a rabbit",
        "does it walk like a crab",
        "is it like a dog",
        "is it big like a whale",
        "does it have a tail, a blue one",
        "is its face visible",
    ],
)
def test_words_that_narrow_the_question_are_not_taken_for_chatter(reader, typed):
    assert not isinstance(reader.read(typed, "nature"), Question | Guess)


@pytest.mark.parametrize(("typed", "realm"), [("a wing", "nature"), ("Hello Kitty", "fiction")])
def test_a_name_is_still_a_guess(reader, typed, realm):
    assert isinstance(reader.read(typed, realm), Guess)


def test_what_a_person_is_known_for_is_not_what_they_still_do(reader):
    assert isinstance(reader.read("is he a singer", "people"), Question)
    assert not isinstance(reader.read("is he still a singer", "people"), Question)
    assert reader.read("is he currently alive", "people").query == reader.read("is he alive", "people").query
    assert reader.read("is it still edible", "food").query == reader.read("is it edible", "food").query


def test_a_role_that_may_describe_the_secret_is_not_denied_as_a_guess(reader):
    assert reader.read("is it a musical", "fiction") == Ambiguous((reader.names.find("musical").id,))
    assert isinstance(reader.read("is she a gamer", "people"), Ambiguous)
    assert isinstance(reader.read("is it a gamer", "people"), Guess)
    assert isinstance(reader.read("is it a toaster", "fiction"), Guess)
    assert isinstance(reader.read_name("a musical", "fiction"), Guess)
