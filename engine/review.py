"""Judge the moves of a finished secret round."""

from dataclasses import dataclass

from engine.field import Field
from engine.knowledge import Knowledge
from engine.secret_round import Act, Move, SecretRound

# The engine names its own question in place of this many of the player's, the weakest.
ALTERNATIVES = 3


@dataclass(frozen=True, slots=True)
class Judged:
    move: Move
    is_lie: bool
    # The trait that the engine would have asked about instead.
    better: str | None = None

    @property
    def ruled_out(self) -> float:
        """The share of the field that the answer took away."""
        return float(1 - 2**-self.move.narrowed)


def judge(knowledge: Knowledge, round_: SecretRound) -> list[Judged]:
    moves = round_.moves
    questions = [position for position, move in enumerate(moves) if move.act is Act.QUESTION]
    better = {}
    for position in sorted(questions, key=lambda position: moves[position].narrowed)[:ALTERNATIVES]:
        query = moves[position].query
        asked = query and query.lone_trait and query.lone_trait.subject
        for suggestion in Field.after(knowledge, round_.realm, moves[:position]).suggestions(1):
            better[position] = suggestion.trait if suggestion.trait != asked else None
    return [Judged(move, position == round_.lie, better.get(position)) for position, move in enumerate(moves)]


def best(judged: list[Judged]) -> Judged | None:
    """The truthfully answered question that narrowed the field most."""
    questions = [one for one in judged if one.move.act is Act.QUESTION and not one.is_lie]
    return max(questions, key=lambda one: one.ruled_out, default=None)
