"""What players answered in finished think rounds, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import Indices, Knowledge

# A round that goes against more than this share of the sure facts that it touches, and one over, is a lie or a mix-up.
CREDIBLE_CONTRADICTIONS = 0.25


@dataclass(frozen=True, slots=True)
class Testimony:
    """One player's answers about one thing: a leaning for each trait, from -1 for no to 1 for yes."""

    player: int
    thing: str
    answers: tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class Votes:
    """For each thing and trait that was asked about: how many players answered, and the sum of their yeses."""

    rows: Indices
    columns: Indices
    players: NDArray[np.int64]
    yeses: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Answers:
    # The thing of each round.
    played: Indices
    # The rest have an entry for each answer.
    players: Indices
    rows: Indices
    columns: Indices
    leanings: NDArray[np.float64]

    def votes(self, knowledge: Knowledge) -> Votes:
        cells = self.rows * knowledge.askable + self.columns
        distinct, which, players = np.unique(cells, return_inverse=True, return_counts=True)
        rows, columns = np.divmod(distinct, knowledge.askable)
        return Votes(rows, columns, players, np.bincount(which, (1 + self.leanings) / 2).astype(np.float64))


def credible_answers(knowledge: Knowledge, testimonies: Sequence[Testimony]) -> Answers:
    known = [one for one in testimonies if one.thing in knowledge.thing_index]
    listed = [
        (number, column, leaning)
        for number, one in enumerate(known)
        for trait, leaning in one.answers
        if (column := knowledge.trait_index.get(trait, knowledge.askable)) < knowledge.askable
    ]
    table = np.array(listed, np.float64).reshape(-1, 3)
    rounds, columns, leanings = table[:, 0].astype(np.intp), table[:, 1].astype(np.intp), table[:, 2]
    played = np.array([knowledge.thing_index[one.thing] for one in known], np.intp)
    facts = knowledge.facts[played[rounds], columns]
    agreement = np.select([facts == Fact.YES.value, facts == Fact.NO.value], [leanings, -leanings], 0)
    against, judged = (np.bincount(rounds, mask, len(known)) for mask in (agreement < 0, agreement != 0))
    credible = against <= 1 + CREDIBLE_CONTRADICTIONS * judged
    kept, players = credible[rounds], np.array([one.player for one in known], np.intp)
    return Answers(played[credible], players[rounds[kept]], played[rounds[kept]], columns[kept], leanings[kept])
