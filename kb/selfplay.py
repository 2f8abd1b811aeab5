"""The genie against a simulated player who answers from the base's own facts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from statistics import median

from engine import guesser
from engine.difficulty import Difficulty
from engine.facts import Fact
from engine.guesser import Ending, Prompt, Response, ThinkRound
from engine.knowledge import Knowledge

POPULARITY_OFFSET = 20


@dataclass(frozen=True)
class Player:
    """The shares of answers that are flipped, and that are "don't know"."""

    name: str
    flips: float = 0
    shrugs: float = 0

    def respond(self, knowledge: Knowledge, secret: str, prompt: Prompt, random: Random) -> Response:
        if prompt.is_guess:
            return Response.YES if prompt.subject == secret else Response.NO
        fact, luck = knowledge.fact(secret, prompt.subject), random.random()
        if fact is Fact.UNKNOWN or luck < self.shrugs:
            return Response.DONT_KNOW
        # Where the truth is "sometimes", players split.
        yes = random.random() < 0.5 if fact is Fact.VARIES else fact is Fact.YES
        return Response.YES if yes != (luck >= 1 - self.flips) else Response.NO


TRUTHFUL = Player("true answers")
REALISTIC = Player("realistic player", flips=0.075, shrugs=0.044)


@dataclass(frozen=True)
class Tally:
    games: int
    won: float
    median_questions: float


def draw_secrets(knowledge: Knowledge, games: int, random: Random, *, uniform: bool = False) -> list[str]:
    weights = None if uniform else [1 / (rank + POPULARITY_OFFSET) for rank in range(1, len(knowledge.things) + 1)]
    return [thing.id for thing in random.choices(knowledge.things, weights, k=games)]


def play(knowledge: Knowledge, player: Player, secret: str, random: Random) -> ThinkRound:
    round_ = guesser.start(knowledge, Difficulty.NORMAL.genie_questions)
    while round_.prompt:
        round_ = guesser.respond(knowledge, round_, player.respond(knowledge, secret, round_.prompt, random))
    return round_


def tally(knowledge: Knowledge, games: Iterable[tuple[str, ThinkRound]]) -> dict[str, Tally]:
    """By realm, and under "all" for every game."""
    by_realm = defaultdict(list)
    for secret, round_ in games:
        by_realm["all"].append(round_)
        by_realm[knowledge.thing(secret).realm].append(round_)
    return {
        realm: Tally(
            len(rounds),
            sum(round_.ending is Ending.GUESSED for round_ in rounds) / len(rounds),
            median(round_.questions for round_ in rounds),
        )
        for realm in (*knowledge.realms, "all")
        if (rounds := by_realm[realm])
    }
