"""The secret round: the genie hides a thing, answers, and may lie once."""

from enum import Enum, auto
from random import Random

import numpy as np
from msgspec import Struct

from engine import queries
from engine.caching import from_facts
from engine.errors import IllegalMove
from engine.facts import Fact
from engine.field import Field, Suggestion
from engine.heat import heat
from engine.knowledge import KIND, Knowledge
from engine.queries import Query
from engine.secret_round import Act, Move, SecretRound
from engine.values import replace
from engine.words import mentions

LIE_CHANCE = 0.9
FIRST_LIE, LAST_LIE = 2, 7
# A hint aims to leave this share of the field: a little better than two perfect questions, and no giveaway.
HINT_SHARE = 0.2


class Declined(Enum):
    UNSURE = auto()
    SPELLING_SPENT = auto()
    NO_HINT = auto()


class Outcome(Struct, frozen=True):
    """The round after a move, and what the player is told. A repeat or a declined move costs nothing."""

    round: SecretRound
    move: Move | None = None
    repeated: bool = False
    declined: Declined | None = None

    @property
    def word(self) -> str:
        """What came of a question or a guess, as programs are told it."""
        if self.move is None:
            return "unknown"
        if self.move.answer is None:
            return "wrong" if self.move.heat else "right"
        return {Fact.YES: "yes", Fact.NO: "no", Fact.VARIES: "sometimes"}[self.move.answer]


def draw_lie(random: Random) -> int | None:
    return random.randint(FIRST_LIE, LAST_LIE) if random.random() < LIE_CHANCE else None


def start(knowledge: Knowledge, secret: str, limit: int, lie_at: int | None) -> SecretRound:
    return SecretRound(secret, knowledge.thing(secret).realm, limit, lie_at)


def ask(knowledge: Knowledge, round_: SecretRound, query: Query, names: tuple[str, ...] = ()) -> Outcome:
    """Answer a question. `names` are things that its words also name: "is it a dog?" wins if the secret is dog."""
    _require(not round_.over)
    secret = knowledge.thing(round_.secret).id
    if secret in names:
        return guess(knowledge, round_, secret)
    if (named := _plain_name(knowledge, query, names)) and queries.evaluate(knowledge, secret, query) is Fact.NO:
        return guess(knowledge, round_, named)
    if (earlier := _told_before(knowledge, round_, query)) is not None:
        return Outcome(round_, Move(Act.QUESTION, query, earlier), repeated=True)
    if query.is_spelling and any(move.query and move.query.is_spelling for move in round_.moves):
        return Outcome(round_, declined=Declined.SPELLING_SPENT)
    answer = answer_to(knowledge, round_, query)
    if answer is Fact.UNKNOWN:
        return Outcome(_remember_unsure(round_, query), declined=Declined.UNSURE)
    return _play(round_, Move(Act.QUESTION, query, answer, _field(knowledge, round_).narrowing(query, answer)))


def answer_to(knowledge: Knowledge, round_: SecretRound, query: Query) -> Fact:
    """What the genie says to a new question: the truth, unless the lie is due."""
    truth = queries.evaluate(knowledge, round_.secret, query)
    return truth.negated() if len(round_.yes_or_no) + 1 == round_.lie_at else truth


def guess(knowledge: Knowledge, round_: SecretRound, thing_id: str, names: tuple[str, ...] = ()) -> Outcome:
    _require(not round_.over)
    thing, secret = knowledge.thing(thing_id), knowledge.thing(round_.secret)
    if secret.id in (thing.id, *names):
        return _play(round_, Move(Act.GUESS, thing=secret.id))
    for move in round_.moves:
        if move.thing and knowledge.thing(move.thing) is thing:
            return Outcome(round_, move, repeated=True)
    return _play(round_, Move(Act.GUESS, thing=thing.id, heat=heat(knowledge, round_.secret, thing.id)))


def hint(knowledge: Knowledge, round_: SecretRound) -> Outcome:
    _require(round_.can_hint)
    field, secret = _field(knowledge, round_), knowledge.thing(round_.secret)
    usable = knowledge.facts[knowledge.thing_index[secret.id], : knowledge.askable] == Fact.YES
    usable[field.known()] = False
    distance = np.abs(np.log(np.maximum(field.shares(), 1e-4) / HINT_SHARE))
    for column in sorted(np.flatnonzero(usable), key=lambda column: distance[column]):
        query = queries.about_trait(knowledge, knowledge.traits[column].id)
        if knowledge.traits[column].id != secret.kind_trait and not mentions(query.reading, secret.name):
            return _play(round_, Move(Act.HINT, query, Fact.YES, field.narrowing(query, Fact.YES)))
    return Outcome(round_, declined=Declined.NO_HINT)


def call_lie(round_: SecretRound, position: int) -> Outcome:
    """Accuse the move at this position. The outcome's move is that one, corrected or upheld."""
    _require(round_.can_call and position in round_.yes_or_no)
    moves, accused = list(round_.moves), round_.moves[position]
    if position == round_.lie and accused.answer is not None:
        moves[position] = replace(accused, answer=accused.answer.negated(), corrected=True)
    else:
        moves[position] = replace(accused, upheld=True)
        moves.append(Move(Act.WRONG_CALL))
    return Outcome(replace(round_, moves=tuple(moves)), moves[position])


def give_up(round_: SecretRound) -> SecretRound:
    _require(not round_.over)
    return replace(round_, gave_up=True)


def suggest(knowledge: Knowledge, round_: SecretRound) -> tuple[Suggestion, ...]:
    return _field(knowledge, round_).suggestions(declined=round_.unsure)


def _field(knowledge: Knowledge, round_: SecretRound) -> Field:
    return Field.after(knowledge, round_.realm, round_.moves)


def _plain_name(knowledge: Knowledge, query: Query, names: tuple[str, ...]) -> str | None:
    """The thing that the query names, if none of its kinds could be a secret. "Zebra" is a guess, quaggas or no."""
    clause = query.lone_trait
    named = next((name for name in names if clause and not clause.negated and clause.subject == f"{KIND}.{name}"), None)
    return named if named and not _has_secret_kinds(knowledge, named) else None


@from_facts(2048)
def _has_secret_kinds(knowledge: Knowledge, thing_id: str) -> bool:
    kinds = np.flatnonzero(knowledge.facts[:, knowledge.trait_index[f"{KIND}.{thing_id}"]] == Fact.YES.value)
    return any(knowledge.things[row].pool and knowledge.things[row].id != thing_id for row in kinds)


def _told_before(knowledge: Knowledge, round_: SecretRound, query: Query) -> Fact | None:
    (fact, reverse), subjects = queries.identity(knowledge, round_.secret, query), _subjects(knowledge, query)
    for move in round_.moves:
        if move.query is not None and move.answer is not None and _subjects(knowledge, move.query) == subjects:
            told, told_reverse = queries.identity(knowledge, round_.secret, move.query)
            if told == fact:
                return move.answer if reverse == told_reverse else move.answer.negated()
    return None


@from_facts(4096)
def _subjects(knowledge: Knowledge, query: Query) -> frozenset[int | None]:
    """Two queries that differ in this ask different facts, and it is quick to tell."""
    return frozenset(knowledge.trait_index.get(clause.subject) for clause in query.clauses)


def _remember_unsure(round_: SecretRound, query: Query) -> SecretRound:
    """So that a suggestion that cannot be answered is not made again."""
    clause = query.lone_trait
    if clause is None or clause.subject in round_.unsure:
        return round_
    return replace(round_, unsure=(*round_.unsure, clause.subject))


def _play(round_: SecretRound, move: Move) -> Outcome:
    return Outcome(replace(round_, moves=(*round_.moves, move)), move)


def _require(allowed: bool) -> None:
    if not allowed:
        raise IllegalMove
