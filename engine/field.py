"""The field: what the secret could be, given only what the player was told.

Nothing here is given the secret, so nothing that comes from here can leak it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine import belief
from engine.chances import chances, rows_of
from engine.facts import Fact
from engine.knowledge import KIND, ODDS_SCALE, UNSURE_BIT, Floats, Indices, Knowledge
from engine.queries import Query
from engine.secret_round import Act, Move

# How far to distrust an answer that may be the lie, and one that cannot be.
SUSPECT, TRUSTED = 0.08, 0.005
# Secrets are familiar, but drawn evenly: the prior is flat down to this fame, and then falls.
FAMILIAR = 5
# This many things of the field pick a shortlist of traits, which are then valued on a larger sample.
SCOUTS, SHORTLIST, SAMPLE = 24, 48, 192


@dataclass(frozen=True, slots=True)
class Suggestion:
    trait: str
    # The share of the field that would say yes.
    share: float


class Field:
    """It covers the things of one realm, which are its `rows` of the base."""

    def __init__(self, knowledge: Knowledge, realm: str, moves: tuple[Move, ...]) -> None:
        self.knowledge, self.realm, self.rows = knowledge, realm, rows_of(knowledge, realm)
        self._guessed: list[str] = []
        self._told: list[tuple[Query, Fact]] = []
        self.weights = _prior(knowledge, realm).copy()
        self._is_caught = any(move.corrected for move in moves)
        self.hear(*moves)

    @property
    def known(self) -> list[int]:
        """Askable traits that have been told, or settled by what was told."""
        knowledge = self.knowledge
        kinds = (knowledge.trait_index.get(f"{KIND}.{thing}", knowledge.askable) for thing in self._guessed)
        told = [column for query, answer in self._told for column in _settled(knowledge, query, answer)]
        return told + [column for column in kinds if column < knowledge.askable]

    def hear(self, *moves: Move) -> None:
        for move in moves:
            if move.query is not None and move.answer is not None:
                doubt = TRUSTED if self._is_caught or move.upheld or move.act is Act.HINT else SUSPECT
                # Doubled, so that a long round's product stays within a float32.
                self.weights *= self._likelihood(move.query, move.answer, doubt, times=2)
                self._told.append((move.query, move.answer))
            elif move.thing is not None:
                self._guessed.append(move.thing)
                self.weights[self.rows == self.knowledge.thing_index[move.thing]] = 0
        self.weights = belief.normalised(self.weights)

    def leader(self) -> tuple[str, float]:
        """The likeliest thing, and its share of the field."""
        place = int(self.weights.argmax())
        return self.knowledge.things[self.rows[place]].id, float(self.weights[place])

    def narrowing(self, query: Query, answer: Fact) -> float:
        """The bits that this answer takes off the field."""
        return round(float(-np.log2(max(float(belief.mix(self.weights, self._likelihood(query, answer, 0))), 1e-6))), 2)

    def shares(self) -> Floats:
        """For each askable trait, the share of the field that has it."""
        rows, shares = self._sample(np.cumsum(self.weights), SAMPLE)
        return belief.mix(shares, self.knowledge.odds[rows]) / np.float32(ODDS_SCALE)

    def suggestions(self, count: int = 2, declined: tuple[str, ...] = ()) -> list[Suggestion]:
        """The questions that split the field best: broad ones at first, finer as it narrows."""
        knowledge, cumulative = self.knowledge, np.cumsum(self.weights)
        if not cumulative[-1]:
            return []
        columns = (knowledge.trait_index[trait] for trait in declined)
        barred = self.known + [column for column in columns if column < knowledge.askable]
        shortlist = self._shortlist(cumulative, barred)
        rows, shares = self._sample(cumulative, SAMPLE)
        odds = knowledge.odds[rows[:, None], shortlist]
        yes: Floats = odds.astype(np.float32) / np.float32(ODDS_SCALE)
        # A suggestion that gets "I can't tell" is a dud, however well it would split the field.
        worth = (1 - belief.mix(shares, odds & UNSURE_BIT)) ** 4
        fit = belief.mix(shares, knowledge.in_scope[rows[:, None], knowledge.scope_of[shortlist]])
        worth *= 1 - belief.OUT_OF_SCOPE * (1 - fit)
        chosen: list[Suggestion] = []
        branches = [shares]
        while len(chosen) < min(count, len(shortlist)):
            gains = np.sum([_spread(part, yes) for part in branches], axis=0) * worth
            best = int(gains.argmax())
            if not worth[best]:
                break
            chosen.append(Suggestion(knowledge.traits[shortlist[best]].id, float(belief.mix(shares, yes[:, best]))))
            worth[best] = 0
            # The next is valued as if this one were answered, so that the two are not one question twice.
            branches = [part * side for part in branches for side in (yes[:, best], 1 - yes[:, best])]
        return chosen

    def _shortlist(self, cumulative: Floats, barred: list[int]) -> Indices:
        """The traits on which the most pairs of scouts surely differ. A likely thing is several of the scouts."""
        odds = self.knowledge.odds[self.rows[belief.at_even_steps(cumulative, SCOUTS)]]
        sure = ~odds & UNSURE_BIT
        ayes = (sure & (odds > ODDS_SCALE // 2 + 1).view(np.uint8)).sum(axis=0, dtype=np.uint8).astype(np.int32)
        answered = sure.sum(axis=0, dtype=np.uint8)
        # Where no scouts differ, a trait that they all have may still part them from the rest of the field.
        pairs = ayes * (answered - ayes) * answered + ayes
        pairs[barred] = 0
        useful = np.flatnonzero(pairs)
        return np.sort(useful[np.argsort(-pairs[useful], kind="stable")[:SHORTLIST]])

    def _sample(self, cumulative: Floats, size: int) -> tuple[Indices, Floats]:
        """Rows of the base, and the share of the field that each stands for."""
        places, times = np.unique(belief.at_even_steps(cumulative, size), return_counts=True)
        return self.rows[places], times.astype(np.float32) / np.float32(size)

    def _likelihood(self, query: Query, answer: Fact, doubt: float, times: int = 1) -> Floats:
        yes = chances(self.knowledge, self.realm, query)
        if answer is Fact.VARIES:
            return np.asarray(times * np.maximum(4 * yes * (1 - yes), SUSPECT), np.float32)
        at_no, at_yes = (doubt, 1 - doubt) if answer is Fact.YES else (1 - doubt, doubt)
        yes *= times * (at_yes - at_no)
        yes += times * at_no
        return yes


@lru_cache(maxsize=4096)
def _settled(knowledge: Knowledge, query: Query, answer: Fact) -> tuple[int, ...]:
    clause = query.lone_trait
    if clause is None:
        return ()
    column = knowledge.trait_index[clause.subject]
    others = [] if answer is Fact.VARIES else belief.settled(knowledge, column, (answer is Fact.YES) != clause.negated)
    return (column, *others) if column < knowledge.askable else tuple(others)


@lru_cache(maxsize=64)
def _prior(knowledge: Knowledge, realm: str) -> Floats:
    return np.asarray(0.3 ** np.maximum(FAMILIAR - knowledge.fames[rows_of(knowledge, realm)], 0), np.float32)


def _spread(shares: Floats, yes: Floats) -> Floats:
    """How much the things differ on each trait, which ranks them nearly as information does, and costs less."""
    return np.asarray(belief.mix(shares, yes * yes) - belief.mix(shares, yes) ** 2 / shares.sum(), np.float32)
