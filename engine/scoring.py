"""Scores for both rounds."""

import math

from engine import guesser
from engine.difficulty import Difficulty
from engine.guesser import LEANING, Ending, Response, ThinkRound
from engine.knowledge import Knowledge
from engine.memory import is_taught
from engine.secret_round import SecretRound

CONTRADICTION_PENALTY, MAX_CONTRADICTION_PENALTY = 10, 60
# Of the questions asked, the shares that a fair stump may get wrong, and leave unanswered.
FAIR_CONTRADICTIONS, FAIR_DONT_KNOWS = 0.15, 0.25


def is_fair_stump(knowledge: Knowledge, round_: ThinkRound) -> bool:
    """The player named a known thing that the genie had not guessed, and answered in keeping with it."""
    if round_.ending is not Ending.TOLD or round_.thing is None:
        return False
    if knowledge.thing(round_.thing) in [knowledge.thing(guess) for guess in round_.guesses if not is_taught(guess)]:
        return False
    dont_knows = sum(step.response is Response.DONT_KNOW for step in round_.steps)
    wrong = len(guesser.contradictions(knowledge, round_))
    return wrong <= FAIR_CONTRADICTIONS * round_.questions and dont_knows <= FAIR_DONT_KNOWS * round_.questions


def think_score(knowledge: Knowledge, round_: ThinkRound, difficulty: Difficulty) -> int | None:
    """None for a round that is unscored: left, kept going, a taught thing, or a stump that does not count."""
    stumped = is_fair_stump(knowledge, round_)
    if round_.thing is None or is_taught(round_.thing) or round_.extensions:
        return None
    if not (stumped or round_.ending is Ending.GUESSED):
        return None
    m = difficulty.multiplier
    wrong = sum(abs(LEANING[step.response]) for step in guesser.contradictions(knowledge, round_))
    return _total(
        480,
        40,
        30 * m,
        135 if stumped else 24,
        8 * m * round_.questions,
        25 * round_.questions / round_.limit,
        knowledge.rarity(round_.thing),
        -min(CONTRADICTION_PENALTY * wrong, MAX_CONTRADICTION_PENALTY),
        -10 * max(len(round_.guesses) - 1, 0),
    )


def secret_score(knowledge: Knowledge, round_: SecretRound, difficulty: Difficulty) -> int:
    m = difficulty.multiplier
    return _total(
        500,
        35,
        30 * m,
        185 if round_.solved else 16,
        187 * m * (1 - round_.turns / round_.limit) if round_.solved else 0,
        knowledge.rarity(round_.secret),
        -18 * max(round_.guesses - 1, 0),
        30 if round_.lie_caught else 0,
    )


def daily_points(round_: SecretRound) -> int:
    """What a daily adds to the rankings: one for the solve, and one for each turn to spare."""
    return round_.turns_left + 1 if round_.solved else 0


def _total(most: int, *terms: float) -> int:
    # Halves round up, as a player would round them, not to the even number.
    return min(max(sum(math.floor(term + 0.5) for term in terms), 0), most)
