"""The genie against a simulated player who answers from the base's own facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from statistics import mean, median

from engine import guesser
from engine.difficulty import Difficulty
from engine.facts import Fact
from engine.guesser import Ending, Prompt, Response, ThinkRound
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory

POPULARITY_OFFSET = 20
TOP, CONFUSED_SHOWN = (1, 5, 10), 10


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


@dataclass(frozen=True, slots=True)
class Outcome:
    secret: str
    won: bool
    # Won, if need be after one Keep going.
    won_at_last: bool
    questions: int
    turns: int
    # The secret's place in the belief when the round ended, from 1.
    rank: int
    # Wrong guesses that were made with questions still to ask.
    early_misses: int
    # The thing that it believed in instead, if it lost.
    mistaken_for: str | None


@dataclass(frozen=True)
class Tally:
    games: int
    won: float
    won_at_last: float
    # The shares of games that ended with the secret among that many leaders.
    top: dict[int, float]
    median_questions: float
    median_turns: float
    early_misses: float


def draw_secrets(knowledge: Knowledge, games: int, random: Random, *, uniform: bool = False) -> list[str]:
    weights = None if uniform else [1 / (rank + POPULARITY_OFFSET) for rank in range(1, len(knowledge.things) + 1)]
    return [thing.id for thing in random.choices(knowledge.things, weights, k=games)]


def play(knowledge: Knowledge, player: Player, secret: str, random: Random, memory: Memory = BLANK) -> ThinkRound:
    start = guesser.start(knowledge, Difficulty.NORMAL.genie_questions, memory)
    return _play_on(knowledge, player, secret, random, start, memory)


def judge(knowledge: Knowledge, player: Player, secret: str, random: Random) -> Outcome:
    round_ = last = play(knowledge, player, secret, random)
    won, weights = round_.ending is Ending.GUESSED, guesser.posterior(knowledge, round_)
    if not won:
        last = _play_on(knowledge, player, secret, random, guesser.keep_going(knowledge, round_), BLANK)
    asked = accumulate(not step.prompt.is_guess for step in round_.steps)
    early = [step.prompt for step, count in zip(round_.steps, asked, strict=True) if count < round_.limit]
    return Outcome(
        secret,
        won,
        last.ending is Ending.GUESSED,
        round_.questions,
        round_.turns,
        rank=int((weights >= weights[knowledge.thing_index[secret]]).sum()),
        early_misses=sum(prompt.is_guess and prompt.subject != secret for prompt in early),
        mistaken_for=None if won else knowledge.things[int(weights.argmax())].id,
    )


def tally(knowledge: Knowledge, outcomes: Iterable[Outcome]) -> dict[str, Tally]:
    """By realm, and under "all" for every game."""
    by_realm = defaultdict(list)
    for outcome in outcomes:
        by_realm["all"].append(outcome)
        by_realm[knowledge.thing(outcome.secret).realm].append(outcome)
    return {
        realm: Tally(
            len(games),
            mean(game.won for game in games),
            mean(game.won_at_last for game in games),
            {places: mean(game.rank <= places for game in games) for places in TOP},
            median(game.questions for game in games),
            median(game.turns for game in games),
            mean(game.early_misses for game in games),
        )
        for realm in (*knowledge.realms, "all")
        if (games := by_realm[realm])
    }


def report(knowledge: Knowledge, player: Player, outcomes: list[Outcome]) -> Iterator[str]:
    tops = "".join(f"{f'top {places}':>8}" for places in TOP)
    yield f"{player.name:<18}{'games':>6}{'won':>8}{'+10':>8}{tops}  median questions, turns  wrong early guesses"
    for realm, one in tally(knowledge, outcomes).items():
        shares = "".join(f"{share:>8.1%}" for share in (one.won, one.won_at_last, *one.top.values()))
        counts = f"{one.median_questions:>18g}{one.median_turns:>7g}{one.early_misses:>21.2f}"
        yield f"  {realm:<16}{one.games:>6}{shares}{counts}"
    confused = Counter((game.secret, game.mistaken_for) for game in outcomes if game.mistaken_for)
    for (secret, other), count in confused.most_common(CONFUSED_SHOWN):
        yield f"  took {knowledge.thing(secret).name} for {knowledge.thing(other).name}: {count}"


def _play_on(
    knowledge: Knowledge, player: Player, secret: str, random: Random, round_: ThinkRound, memory: Memory
) -> ThinkRound:
    while round_.prompt:
        round_ = guesser.respond(knowledge, round_, player.respond(knowledge, secret, round_.prompt, random), memory)
    return round_
