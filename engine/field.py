"""The field: what the secret could be, given only what the player was told.

Nothing here is given the secret, so nothing that comes from here can leak it.
"""

from dataclasses import dataclass

import numpy as np

from engine import belief, queries
from engine.facts import Fact
from engine.knowledge import ODDS_SCALE, Floats, Knowledge
from engine.queries import Query
from engine.secret_round import Act, Move

# How far to distrust an answer that may be the lie, and one that cannot be.
SUSPECT, TRUSTED = 0.08, 0.005
# Secrets are familiar, but drawn evenly: the prior is flat down to this fame, and then falls.
FAMILIAR = 5


@dataclass(frozen=True, slots=True)
class Suggestion:
    trait: str
    # The share of the field that would say yes.
    share: float


class Field:
    def __init__(self, knowledge: Knowledge, realm: str, moves: tuple[Move, ...]) -> None:
        self.knowledge = knowledge
        # Askable traits that have been told, or settled by what was told.
        self.known: list[int] = []
        weights = np.where(knowledge.in_realm(realm), 1, 1e-9) * 0.3 ** np.maximum(FAMILIAR - knowledge.fames, 0)
        caught = any(move.corrected for move in moves)
        for move in moves:
            if move.query is not None and move.answer is not None:
                doubt = TRUSTED if caught or move.upheld or move.act is Act.HINT else SUSPECT
                weights *= self._likelihood(move.query, move.answer, doubt)
                self._note(move.query, move.answer)
            elif move.thing is not None:
                weights[knowledge.thing_index[move.thing]] = 0
        self.weights: Floats = (weights / max(weights.sum(), 1e-300)).astype(np.float32)

    def narrowing(self, query: Query, answer: Fact) -> float:
        """The bits that this answer takes off the field."""
        return round(float(-np.log2(max(float(belief.mix(self.weights, self._likelihood(query, answer, 0))), 1e-6))), 2)

    def shares(self) -> Floats:
        """For each askable trait, the share of the field that has it."""
        rows = belief.leaders(self.weights, belief.SAMPLE)
        return belief.mix(belief.normalised(self.weights[rows]), self.knowledge.odds[rows]) / np.float32(ODDS_SCALE)

    def suggestions(self, count: int = 2, declined: tuple[str, ...] = ()) -> list[Suggestion]:
        """The questions that split the field best: broad ones at first, finer as it narrows."""
        knowledge = self.knowledge
        columns = (knowledge.trait_index[trait] for trait in declined)
        barred = self.known + [column for column in columns if column < knowledge.askable]
        rows = belief.leaders(self.weights, 2 * belief.SCOUTS)
        sure = knowledge.facts[rows, : knowledge.askable] != Fact.UNKNOWN.value
        # A suggestion that gets "I can't tell" is a dud, however well it would split the field.
        answerable = belief.mix(belief.normalised(self.weights[rows]), sure) ** 4
        chosen: list[Suggestion] = []
        branches = [self.weights]
        while len(chosen) < count and self.weights.any():
            parts = [part.sum() * belief.gains(knowledge, part / part.sum(), barred=barred) for part in branches]
            gains = np.sum(parts, axis=0) * answerable
            column = int(gains.argmax())
            if gains[column] <= 0:
                break
            yes = knowledge.chances_of(column)
            chosen.append(Suggestion(knowledge.traits[column].id, float(belief.mix(self.weights, yes))))
            barred.append(column)
            # The next is valued as if this one were answered, so that the two are not one question twice.
            branches = [part * side for part in branches for side in (yes, 1 - yes)]
        return chosen

    def _likelihood(self, query: Query, answer: Fact, doubt: float) -> Floats:
        yes = queries.chances(self.knowledge, query)
        if answer is Fact.VARIES:
            return np.asarray(np.maximum(4 * yes * (1 - yes), SUSPECT), np.float32)
        return np.asarray(doubt + (1 - 2 * doubt) * (yes if answer is Fact.YES else 1 - yes), np.float32)

    def _note(self, query: Query, answer: Fact) -> None:
        clause = query.lone_trait
        if clause is None:
            return
        column = self.knowledge.trait_index[clause.subject]
        if column < self.knowledge.askable:
            self.known.append(column)
        if answer is not Fact.VARIES:
            self.known += belief.settled(self.knowledge, column, (answer is Fact.YES) != clause.negated)
