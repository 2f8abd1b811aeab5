"""The field: what the secret could be, given only what the player was told.

Nothing here is given the secret, so nothing that comes from here can leak it.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine import belief
from engine.caching import from_facts
from engine.chances import chances, rows_of
from engine.facts import Fact
from engine.knowledge import KIND, ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge
from engine.queries import Query
from engine.secret_round import Act, Move

# How far to distrust an answer that may be the lie, and one that cannot be.
SUSPECT, TRUSTED = 0.08, 0.005
# Secrets are familiar, but drawn evenly: the prior is flat down to this fame, and then falls.
FAMILIAR = 5
# Traits are valued on a sample of the field. Every fifth thing of it is a scout, and the scouts pick a shortlist.
SAMPLE, SHORTLIST = 120, 32
_SCOUTS = slice(2, None, 5)
# Surprise is counted in this many steps to a nat, so that the most that one answer gives fits in a byte.
_STEPS = 48
_WEIGHT_BY_SURPRISE = np.exp(np.arange(32 * 256) / -_STEPS)
_CHANCES = np.linspace(0, 1, ODDS_SCALE + 1)
# By how many things are unsure. A question that gets "I can't tell" is a dud, however well it would split the field.
_WORTH_BY_UNSURE = np.linspace(1, 0, SAMPLE + 1) ** 4


@dataclass(frozen=True, slots=True)
class Suggestion:
    trait: str
    # The share of the field that would say yes.
    share: float


@dataclass(frozen=True, slots=True, eq=False)
class _Heard:
    """What one answer does to a realm."""

    surprise: bytes
    settled: Indices


class Field(Struct, frozen=True):
    """It covers the things of one realm, which are its `rows` of the base."""

    knowledge: Knowledge
    realm: str
    heard: tuple[_Heard, ...] = ()
    guessed: tuple[str, ...] = ()

    @classmethod
    def after(cls, knowledge: Knowledge, realm: str, moves: tuple[Move, ...]) -> "Field":
        return cls(knowledge, realm).hearing(*moves)

    def hearing(self, *moves: Move) -> "Field":
        heard, guessed, is_caught = list(self.heard), list(self.guessed), any(move.corrected for move in moves)
        for move in moves:
            if move.query is not None and move.answer is not None:
                doubt = TRUSTED if is_caught or move.upheld or move.act is Act.HINT else SUSPECT
                heard.append(_heard(self.knowledge, self.realm, move.query, move.answer, doubt))
            elif move.thing is not None:
                guessed.append(move.thing)
        return Field(self.knowledge, self.realm, tuple(heard), tuple(guessed))

    @property
    def rows(self) -> Indices:
        return rows_of(self.knowledge, self.realm)

    def known(self, declined: tuple[str, ...] = ()) -> Indices:
        """Askable traits that have been told, or settled by what was told, and these."""
        knowledge, traits = self.knowledge, [*declined, *[f"{KIND}.{thing}" for thing in self.guessed]]
        columns = np.array([knowledge.trait_index.get(trait, knowledge.askable) for trait in traits], np.intp)
        columns = np.concatenate([columns, *[one.settled for one in self.heard]])
        return columns[columns < knowledge.askable]

    def leader(self) -> tuple[str, float]:
        """The likeliest thing, and its share of the field."""
        weights = _weights(self)
        place = int(weights.argmax())
        return self.knowledge.things[self.rows[place]].id, _share(weights[place], weights)

    def narrowing(self, query: Query, answer: Fact) -> float:
        """The bits that this answer takes off the field."""
        weights, likelihood = _weights(self), _likelihoods(answer, 0).take(chances(self.knowledge, self.realm, query))
        return round(-math.log2(max(_share((likelihood * weights).sum(), weights), 1e-6)), 2)

    def shares(self) -> Floats:
        """For each askable trait, the share of the field that has it."""
        odds = self.knowledge.odds_block(self.sample(), np.arange(self.knowledge.askable))
        return np.asarray(odds.sum(axis=1) / (SAMPLE * ODDS_SCALE), np.float32)

    def sample(self) -> Indices:
        """Rows of the base. A likely thing is there several times, and once all have been guessed there are none."""
        cumulative = _weights(self).cumsum()
        return self.rows[belief.at_even_steps(cumulative, SAMPLE) if cumulative[-1] else slice(0)]

    def suggestions(self, count: int = 2, declined: tuple[str, ...] = ()) -> tuple[Suggestion, ...]:
        """The question that splits the field best, or the best two: broad ones at first, finer as it narrows."""
        return _suggestions(self, count, declined)


# Rounds in one realm open alike, and everybody's daily has the same answers.
@from_facts(4096)
def _suggestions(field: Field, count: int, declined: tuple[str, ...]) -> tuple[Suggestion, ...]:
    knowledge, rows = field.knowledge, field.sample()
    scouts = rows[_SCOUTS]
    shortlist = _shortlist(knowledge, scouts, field.known(declined))
    if not len(shortlist):
        return ()
    odds = knowledge.odds_block(rows, shortlist)
    yes: Floats = odds.astype(np.float32) * np.float32(1 / ODDS_SCALE)
    unsure = np.add.reduce(odds & UNSURE_BIT, axis=1, dtype=np.uint8)
    fit = belief.fitness(knowledge.in_scope.take(scouts, axis=0))
    worth = _WORTH_BY_UNSURE[unsure] * fit[knowledge.scope_of[shortlist]]
    # How much the things differ on a trait ranks it nearly as information does, and costs less.
    ayes = yes.sum(axis=1)
    spread = np.vecdot(yes, yes) - ayes * ayes / SAMPLE
    chosen = [int((spread * worth).argmax())]
    if count > 1 and len(shortlist) > 1:
        # The second is valued by what the first leaves unexplained, so that the two are not one question twice.
        first = yes[chosen[0]] - ayes[chosen[0]] / SAMPLE
        gains = (spread - np.vecdot(yes, first) ** 2 / max(spread[chosen[0]], 1)) * worth
        gains[chosen[0]] = -np.inf
        chosen.append(int(gains.argmax()))
    return tuple(Suggestion(knowledge.traits[shortlist[one]].id, float(ayes[one]) / SAMPLE) for one in chosen)


def _shortlist(knowledge: Knowledge, scouts: Indices, barred: Indices) -> Indices:
    """The traits on which the most pairs of scouts surely differ."""
    ayes, noes = knowledge.grid.votes(scouts).astype(np.int16)
    # Where no scouts differ, a trait that they all have may still part them from the rest of the field.
    pairs = ayes * (noes * (ayes + noes) + 1)
    pairs[barred] = 0
    return belief.best_few(pairs, SHORTLIST)


@from_facts(8)
def _weights(field: Field) -> NDArray[np.float64]:
    lines = [_unfamiliarity(field.knowledge, field.realm), *[one.surprise for one in field.heard]]
    surprises = np.frombuffer(b"".join(lines), np.uint8).reshape(len(lines), -1)
    weights = _WEIGHT_BY_SURPRISE.take(np.add.reduce(surprises, axis=0, dtype=np.uint16), mode="clip")
    places = _places(field.knowledge, field.realm)
    for thing in field.guessed:
        if (place := places[field.knowledge.thing_index[thing]]) >= 0:
            weights[place] = 0
    return np.asarray(weights)


def _share(part: float, weights: NDArray[np.float64]) -> float:
    return float(part / weights.sum()) if part else 0


@from_facts(4096)
def _heard(knowledge: Knowledge, realm: str, query: Query, answer: Fact, doubt: float) -> _Heard:
    surprise = chances(knowledge, realm, query).tobytes().translate(_surprises(answer, doubt))
    return _Heard(surprise, np.array(_settled(knowledge, query, answer), np.intp))


@cache
def _surprises(answer: Fact, doubt: float) -> bytes:
    return _in_steps(_likelihoods(answer, doubt))


@cache
def _likelihoods(answer: Fact, doubt: float) -> NDArray[np.float64]:
    """The chance of being told this, by a thing's odds."""
    if answer is Fact.VARIES:
        return np.maximum(4 * _CHANCES * (1 - _CHANCES), SUSPECT)
    return doubt + (1 - 2 * doubt) * (_CHANCES if answer is Fact.YES else 1 - _CHANCES)


def _settled(knowledge: Knowledge, query: Query, answer: Fact) -> list[int]:
    clause = query.lone_trait
    if clause is None:
        return []
    column = knowledge.trait_index[clause.subject]
    others = [] if answer is Fact.VARIES else belief.settled(knowledge, column, (answer is Fact.YES) != clause.negated)
    return [column, *others]


@lru_cache(maxsize=64)
def _unfamiliarity(knowledge: Knowledge, realm: str) -> bytes:
    return _in_steps(0.3 ** np.maximum(FAMILIAR - knowledge.fames[rows_of(knowledge, realm)], 0))


@lru_cache(maxsize=64)
def _places(knowledge: Knowledge, realm: str) -> NDArray[np.int32]:
    """Each thing's place among the realm's rows, or -1."""
    rows, places = rows_of(knowledge, realm), np.full(len(knowledge.things), -1, np.int32)
    places[rows] = np.arange(len(rows))
    return places


def _in_steps(likelihoods: NDArray[np.float64]) -> bytes:
    return bytes(np.minimum(np.rint(-_STEPS * np.log(likelihoods)), 255).astype(np.uint8))
