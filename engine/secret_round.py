"""The secret round as a value. `engine.keeper` makes the moves."""

from enum import StrEnum

from msgspec import Struct

from engine.facts import Fact
from engine.heat import Heat
from engine.queries import Query

HINT_COST = 2


class Act(StrEnum):
    QUESTION = "question"
    HINT = "hint"
    GUESS = "guess"
    WRONG_CALL = "wrong_call"


class Move(Struct, frozen=True, omit_defaults=True):
    """What the player did and was told, and nothing that they were not told."""

    act: Act
    query: Query | None = None
    answer: Fact | None = None
    # The bits that the answer took off the field when it was given.
    narrowed: float = 0
    thing: str | None = None
    # None for the right guess.
    heat: Heat | None = None
    # The lie, caught: `answer` is now the true one.
    corrected: bool = False
    # Called as the lie, wrongly.
    upheld: bool = False

    @property
    def cost(self) -> int:
        return 0 if self.corrected else HINT_COST if self.act is Act.HINT else 1

    @property
    def is_yes_or_no(self) -> bool:
        return self.act is Act.QUESTION and self.answer in (Fact.YES, Fact.NO)


class SecretRound(Struct, frozen=True):
    secret: str
    realm: str
    limit: int
    # Which yes-or-no answer is false, counting from 1.
    lie_at: int | None
    moves: tuple[Move, ...] = ()
    # Traits that the genie has said it cannot tell.
    unsure: tuple[str, ...] = ()
    gave_up: bool = False

    @property
    def turns(self) -> int:
        return sum([move.cost for move in self.moves])

    @property
    def turns_left(self) -> int:
        return self.limit - self.turns

    @property
    def guesses(self) -> int:
        return sum(move.act is Act.GUESS for move in self.moves)

    @property
    def solved(self) -> bool:
        return bool(self.moves) and self.moves[-1].act is Act.GUESS and self.moves[-1].heat is None

    @property
    def over(self) -> bool:
        return self.solved or self.gave_up or self.turns_left <= 0

    @property
    def yes_or_no(self) -> list[int]:
        """The positions of the moves that could have been the lie."""
        return [position for position, move in enumerate(self.moves) if move.is_yes_or_no]

    @property
    def lie(self) -> int | None:
        """The position of the lie, once it has been told."""
        told = self.yes_or_no
        return told[self.lie_at - 1] if self.lie_at and self.lie_at <= len(told) else None

    @property
    def lie_caught(self) -> bool:
        return any(move.corrected for move in self.moves)

    @property
    def can_call(self) -> bool:
        called = any(move.corrected or move.upheld for move in self.moves)
        return any(move.is_yes_or_no for move in self.moves) and not called and not self.over

    @property
    def can_hint(self) -> bool:
        """A hint must leave a turn to use it."""
        return self.turns_left > HINT_COST and not self.solved and not self.gave_up
