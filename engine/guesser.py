"""The think round: the genie asks, and guesses."""

from enum import StrEnum
from weakref import ref

import numpy as np
from msgspec import Struct

from engine import belief
from engine.caching import from_facts
from engine.errors import IllegalMove
from engine.experience import Experience
from engine.facts import Fact
from engine.knowledge import KIND, Floats, Knowledge
from engine.memory import BLANK, Memory, is_taught
from engine.values import replace

GUESSES = 3
EXTRA_QUESTIONS = 10
MAX_EXTENSIONS = 3
# How sure the genie must be to guess before its questions run out, by guesses left. It is loath to spend the last.
BOLDNESS = {3: 0.5, 2: 0.7, 1: 0.97}
# Below this many bits, no question is worth a turn.
WORTHWHILE = 0.01
# With this many questions left, it stops chasing things that could no longer reach the front.
ENDGAME = 3
# Then it picks, from the most telling questions, the one that keeps most within reach of its guesses.
# Each later question stretches that reach by a factor, and information counts for a little.
REACH, TIE = 1.5, 0.05
# For this many answers, rounds are so often alike that the next question is worth keeping.
OPENING = 7


class Response(StrEnum):
    YES = "yes"
    PROBABLY = "probably"
    DONT_KNOW = "dont_know"
    PROBABLY_NOT = "probably_not"
    NO = "no"


LEANING = {
    Response.YES: 1.0,
    Response.PROBABLY: 0.6,
    Response.DONT_KNOW: 0.0,
    Response.PROBABLY_NOT: -0.6,
    Response.NO: -1.0,
}


class Ending(StrEnum):
    GUESSED = "guessed"
    # It has conceded, and waits to hear what the thing was.
    CONCEDED = "conceded"
    TOLD = "told"
    LEFT = "left"


class Prompt(Struct, frozen=True):
    """A question about a trait or a guess at a thing, with the belief that led to it."""

    subject: str
    is_guess: bool
    confidence: float
    hunch: str


class Step(Struct, frozen=True):
    prompt: Prompt
    response: Response


class ThinkRound(Struct, frozen=True):
    limit: int
    prompt: Prompt | None = None
    steps: tuple[Step, ...] = ()
    extensions: int = 0
    ending: Ending | None = None
    thing: str | None = None
    # The realm that the player keeps to.
    realm: str | None = None
    # What the player called a thing that the genie does not know, so that it can be taught.
    named: str | None = None

    @property
    def answers(self) -> tuple[tuple[str, float], ...]:
        return tuple((step.prompt.subject, LEANING[step.response]) for step in self.steps if not step.prompt.is_guess)

    @property
    def turns(self) -> int:
        return len(self.steps)

    @property
    def guesses(self) -> list[str]:
        return [step.prompt.subject for step in self.steps if step.prompt.is_guess]

    @property
    def questions(self) -> int:
        return self.turns - len(self.guesses)

    @property
    def question_limit(self) -> int:
        return self.limit + EXTRA_QUESTIONS * self.extensions

    @property
    def guesses_left(self) -> int:
        return GUESSES * (1 + self.extensions) - len(self.guesses)

    @property
    def closed(self) -> bool:
        return self.ending not in (None, Ending.CONCEDED)

    @property
    def can_go_back(self) -> bool:
        return bool(self.steps) and not self.closed

    @property
    def can_keep_going(self) -> bool:
        return self.ending is Ending.CONCEDED and self.extensions < MAX_EXTENSIONS


def start(knowledge: Knowledge, limit: int, memory: Memory = BLANK, realm: str | None = None) -> ThinkRound:
    return _advance(knowledge, ThinkRound(limit, realm=realm), memory)


def respond(knowledge: Knowledge, round_: ThinkRound, response: Response, memory: Memory = BLANK) -> ThinkRound:
    prompt = round_.prompt
    if prompt is None or (prompt.is_guess and response not in (Response.YES, Response.NO)):
        raise IllegalMove
    round_ = replace(round_, prompt=None, steps=(*round_.steps, Step(prompt, response)))
    if prompt.is_guess and response is Response.YES:
        return replace(round_, ending=Ending.GUESSED, thing=prompt.subject)
    return _advance(knowledge, round_, memory)


def back(round_: ThinkRound) -> ThinkRound:
    """Undo the last answer, or Keep going if that came after it."""
    if not round_.can_go_back:
        raise IllegalMove
    if round_.extensions and round_.guesses_left == GUESSES and round_.steps[-1].prompt.is_guess:
        return replace(round_, prompt=None, extensions=round_.extensions - 1, ending=Ending.CONCEDED)
    return replace(round_, prompt=round_.steps[-1].prompt, steps=round_.steps[:-1], ending=None, named=None)


def keep_going(knowledge: Knowledge, round_: ThinkRound, memory: Memory = BLANK) -> ThinkRound:
    if not round_.can_keep_going:
        raise IllegalMove
    return _advance(knowledge, replace(round_, extensions=round_.extensions + 1, ending=None, named=None), memory)


def tell(round_: ThinkRound, thing: str | None) -> ThinkRound:
    """Close a conceded round with the thing that the player meant, if it is a known one."""
    if round_.ending is not Ending.CONCEDED:
        raise IllegalMove
    return replace(round_, ending=Ending.TOLD, thing=thing, named=None if thing else round_.named)


def leave(round_: ThinkRound) -> ThinkRound:
    if round_.closed:
        raise IllegalMove
    return tell(round_, None) if round_.ending else replace(round_, prompt=None, ending=Ending.LEFT)


def contradictions(knowledge: Knowledge, round_: ThinkRound) -> list[Step]:
    """The answers that go against a sure fact of the round's thing."""
    if round_.thing is None or is_taught(round_.thing):
        return []
    opposed = {Fact.YES: -1, Fact.NO: 1}
    return [
        step
        for step in round_.steps
        if not step.prompt.is_guess
        and opposed.get(knowledge.fact(round_.thing, step.prompt.subject), 0) * LEANING[step.response] > 0
    ]


def best_guess(knowledge: Knowledge, round_: ThinkRound) -> str:
    """The thing of the base that fits the answers best, even if it was guessed in vain."""
    return knowledge.things[int(posterior(knowledge, round_).argmax())].id


def posterior(knowledge: Knowledge, round_: ThinkRound) -> Floats:
    """The belief in each thing of the base from the answers alone, with no regard to rejected guesses."""
    return _weigh(knowledge, knowledge.prior, _answers(knowledge, round_), BLANK)


def _answers(knowledge: Knowledge, round_: ThinkRound) -> list[tuple[int, float]]:
    answers = [(knowledge.trait_index[trait], leaning) for trait, leaning in round_.answers]
    # A knowledge update may have taken a trait off the genie's list in mid-game.
    return [(column, leaning) for column, leaning in answers if column < knowledge.askable]


def _weigh(knowledge: Knowledge, prior: Floats, answers: list[tuple[int, float]], memory: Memory) -> Floats:
    return belief.weigh(knowledge, prior, [column for column, _ in answers], [lean for _, lean in answers], memory)


def _advance(knowledge: Knowledge, round_: ThinkRound, memory: Memory) -> ThinkRound:
    if round_.turns <= OPENING and not memory.lessons and memory.barred is None:
        return _opening(knowledge, round_, ref(memory.experience) if memory.experience else None)
    return _next_prompt(knowledge, round_, memory)


@from_facts(4096)
def _opening(knowledge: Knowledge, round_: ThinkRound, experience: ref[Experience] | None) -> ThinkRound:
    """The reference is weak, so that the cache keeps no outdated experience in memory."""
    return _next_prompt(knowledge, round_, Memory(experience() if experience else None))


def _next_prompt(knowledge: Knowledge, round_: ThinkRound, memory: Memory) -> ThinkRound:
    answers = _answers(knowledge, round_)
    weights = _weigh(knowledge, memory.prior(knowledge, round_.realm, round_.guesses), answers, memory)
    leader = int(weights.argmax())
    confidence, hunch = round(float(weights[leader]), 3), memory.id_at(knowledge, leader)
    if not round_.guesses_left or not weights[leader]:
        return replace(round_, ending=Ending.CONCEDED)

    questions_left = round_.question_limit - round_.questions
    if questions_left and confidence < BOLDNESS[min(round_.guesses_left, GUESSES)]:
        column = _best_question(knowledge, round_, weights, _needless(knowledge, answers, hunch), memory)
        if column is not None:
            return replace(round_, prompt=Prompt(knowledge.traits[column].id, False, confidence, hunch))
    return replace(round_, prompt=Prompt(hunch, True, confidence, hunch))


def _contenders(weights: Floats, count: int) -> Floats:
    count = min(count, len(weights))
    kept, top = np.zeros_like(weights), np.argpartition(-weights, count - 1)[:count]
    kept[top] = weights[top]
    return belief.normalised(kept)


def _needless(knowledge: Knowledge, answers: list[tuple[int, float]], hunch: str) -> list[int]:
    barred = [column for column, _ in answers]
    for column, leaning in answers:
        if leaning:
            barred += belief.settled(knowledge, column, leaning > 0)
    # "Is it a guitar?" as a question, and then again as a guess, looks like a fault.
    if (own_kind := knowledge.trait_index.get(f"{KIND}.{hunch}", knowledge.askable)) < knowledge.askable:
        barred.append(own_kind)
    return barred


def _best_question(
    knowledge: Knowledge, round_: ThinkRound, weights: Floats, barred: list[int], memory: Memory
) -> int | None:
    questions_left = round_.question_limit - round_.questions
    if questions_left <= ENDGAME:
        weights = _contenders(weights, round_.guesses_left * 3**questions_left)
    columns, gains = belief.gains(knowledge, weights, barred, memory)
    columns, gains = columns[gains >= WORTHWHILE], gains[gains >= WORTHWHILE]
    if not len(columns):
        return None
    if questions_left <= ENDGAME:
        # Telling apart two things that will both be guessed is information wasted.
        places = round(round_.guesses_left * REACH ** (questions_left - 1))
        gains = belief.kept_in_front(knowledge, weights, columns, places, memory) + TIE * gains
    return int(columns[gains.argmax()])
