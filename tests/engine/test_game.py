import pytest

from engine import game as games
from engine import guesser, keeper, scoring
from engine.difficulty import Difficulty
from engine.facts import Fact
from engine.game import Game, Hidden, Mode, Verdict
from engine.guesser import Ending, Prompt, Response, Step, ThinkRound
from engine.heat import Heat
from engine.secret_round import Act, Move, SecretRound
from engine.values import replace

NORMAL = Difficulty.NORMAL


def think_round(knowledge, questions, guesses, wrong=0, shrugs=0):
    """Answers about a dog, then guesses; the round is won if the last is the dog."""
    sure = [trait.id for trait in knowledge.traits if knowledge.fact("dog", trait.id) is Fact.NO][:questions]
    answers = [Response.YES] * wrong + [Response.DONT_KNOW] * shrugs + [Response.NO] * questions
    steps = [Step(Prompt(trait, False, 0, "dog"), answer) for trait, answer in zip(sure, answers, strict=False)]
    steps += [Step(Prompt(thing, True, 0, thing), Response.NO) for thing in guesses]
    return ThinkRound(
        20, None, tuple(steps), ending=Ending.GUESSED if guesses[-1] == "dog" else Ending.TOLD, thing="dog"
    )


def secret_round(turns, solved, wrong_guesses=0):
    moves = [Move(Act.WRONG_CALL)] * (turns - wrong_guesses - solved)
    moves += [Move(Act.GUESS, thing="cow", heat=Heat.COLD)] * wrong_guesses + [Move(Act.GUESS, thing="dog")] * solved
    return SecretRound("dog", "nature", 20, None, tuple(moves))


def finish(knowledge, think, secret):
    game = Game(Mode.DUEL, NORMAL, think, replace(secret, moves=()))
    return games.advance(knowledge, game, secret).result


MISSES = ["cat", "cow", "pig"]


@pytest.mark.parametrize(
    ("guesses", "turns", "solved", "verdict"),
    [
        (["dog"], 10, True, Verdict.WON),
        (["dog"], 11, True, Verdict.WON),
        (["dog"], 12, True, Verdict.LOST),
        (["dog"], 20, False, Verdict.LOST),
        (MISSES, 20, True, Verdict.WON),
        (MISSES, 20, False, Verdict.DRAWN),
    ],
)
def test_the_verdict_against_a_genie_that_asked_ten_questions(knowledge, guesses, turns, solved, verdict):
    assert finish(knowledge, think_round(knowledge, 10, guesses), secret_round(turns, solved)).verdict is verdict


@pytest.mark.parametrize("flaw", [{"wrong": 4}, {"shrugs": 6}, {"guesses": ["dog", "cat", "cow"]}])
def test_an_unfair_stump_scores_nothing_and_plays_against_par(knowledge, flaw):
    think = think_round(knowledge, 20, **{"guesses": MISSES} | flaw)
    result = finish(knowledge, think, secret_round(20, True))
    assert (result.against_par, result.think_score, result.verdict) == (True, None, Verdict.LOST)
    assert finish(knowledge, think, secret_round(result.par, True)).verdict is Verdict.WON


def test_think_scores(knowledge):
    rarity = knowledge.rarity("dog")
    guessed = think_round(knowledge, 10, ["cat", "dog"], wrong=1)
    assert scoring.think_score(knowledge, guessed, NORMAL) == 40 + 41 + 24 + 108 + 13 + rarity - 10 - 10
    stumped = think_round(knowledge, 20, MISSES)
    assert scoring.think_score(knowledge, stumped, NORMAL) == 40 + 41 + 135 + 216 + 25 + rarity - 20
    assert scoring.think_score(knowledge, stumped, Difficulty.HARD) == 480
    assert scoring.think_score(knowledge, replace(guessed, extensions=1), NORMAL) is None


def test_secret_scores(knowledge):
    rarity = knowledge.rarity("dog")
    assert scoring.secret_score(knowledge, secret_round(9, True, 1), NORMAL) == 35 + 41 + 185 + 139 + rarity - 18
    assert scoring.secret_score(knowledge, secret_round(20, False), Difficulty.EASY) == 35 + 30 + 16 + rarity
    assert scoring.secret_score(knowledge, secret_round(1, True), Difficulty.HARD) == 500
    assert scoring.secret_score(knowledge, secret_round(20, False, 20), NORMAL) == 0


def test_rarity_spans_the_base(knowledge):
    assert [knowledge.rarity(thing.id) for thing in (knowledge.things[0], knowledge.things[-1])] == [0, 38]


@pytest.mark.parametrize(("difficulty", "limits"), [("easy", (16, 25)), ("normal", (20, 20)), ("hard", (25, 14))])
def test_difficulties(knowledge, difficulty, limits):
    game = games.start(knowledge, Mode.DUEL, Difficulty(difficulty), Hidden("dog", None))
    assert (game.think.limit, game.secret.limit) == limits


def test_a_duel_moves_to_the_secret_round_and_ends_with_it(knowledge):
    game = games.start(knowledge, Mode.DUEL, NORMAL, Hidden("dog", None))
    assert game.can_skip
    game = games.advance(knowledge, game, guesser.respond(knowledge, game.round, Response.NO))
    assert not game.can_skip
    game = games.quit_round(knowledge, game)
    assert game.round is game.secret
    assert game.result is None
    game = games.advance(knowledge, game, keeper.guess(knowledge, game.round, "dog").round)
    assert game.result.verdict is Verdict.WON
