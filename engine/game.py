"""A game: one round or, as a duel, both. It is a small value, in stable ids, that can be stored and resumed."""

from enum import StrEnum

from msgspec import Struct

from engine import guesser, keeper, scoring
from engine.difficulty import Difficulty
from engine.errors import IllegalMove
from engine.guesser import Ending, ThinkRound
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory
from engine.par import par
from engine.secret_round import SecretRound
from engine.values import replace


class Mode(StrEnum):
    DAILY = "daily"
    DUEL = "duel"
    THINK = "think"
    SECRET = "secret"


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Hidden(Struct, frozen=True):
    """A secret and its lie, both fixed before the round starts."""

    secret: str
    lie_at: int | None


class Result(Struct, frozen=True):
    """Worked out once, when the game ends, so that a knowledge update cannot rewrite it."""

    think_score: int | None = None
    secret_score: int | None = None
    stumped: bool = False
    # The turns in which the genie read the player, if it did.
    genie_turns: int | None = None
    par: int | None = None
    verdict: Verdict | None = None

    @property
    def against_par(self) -> bool:
        return self.genie_turns is None and not self.stumped


class Game(Struct, frozen=True):
    mode: Mode
    difficulty: Difficulty
    think: ThinkRound | None = None
    secret: SecretRound | None = None
    puzzle: int | None = None
    result: Result | None = None

    @property
    def round(self) -> ThinkRound | SecretRound:
        """The round being played, or the last one."""
        current = self.think if self.think and not self.think.closed else self.secret or self.think
        assert current is not None
        return current

    @property
    def is_duel(self) -> bool:
        return self.think is not None and self.secret is not None

    @property
    def can_skip(self) -> bool:
        return self.is_duel and self.round is self.think and not self.round.turns

    @property
    def can_keep_going(self) -> bool:
        return self.think is not None and self.think.can_keep_going and not self.is_duel


def start(
    knowledge: Knowledge,
    mode: Mode,
    difficulty: Difficulty,
    hidden: Hidden | None = None,
    puzzle: int | None = None,
    memory: Memory = BLANK,
    realm: str | None = None,
) -> Game:
    think = None if mode is Mode.SECRET else guesser.start(knowledge, difficulty.genie_questions, memory, realm)
    secret = None if hidden is None else keeper.start(knowledge, hidden.secret, difficulty.player_turns, hidden.lie_at)
    return Game(mode, difficulty, think, secret, puzzle)


def advance(knowledge: Knowledge, game: Game, round_: ThinkRound | SecretRound) -> Game:
    """Put the current round's new state into the game, and settle the game if that ends it."""
    if game.result or type(round_) is not type(game.round):
        raise IllegalMove
    game = replace(game, think=round_) if isinstance(round_, ThinkRound) else replace(game, secret=round_)
    last = game.round
    over = last.closed if isinstance(last, ThinkRound) else last.over
    return replace(game, result=_settle(knowledge, game)) if over else game


def quit_round(knowledge: Knowledge, game: Game) -> Game:
    round_ = game.round
    return advance(knowledge, game, guesser.leave(round_) if isinstance(round_, ThinkRound) else keeper.give_up(round_))


def _settle(knowledge: Knowledge, game: Game) -> Result:
    result, think, secret = Result(), game.think, game.secret
    if think:
        result = Result(
            think_score=scoring.think_score(knowledge, think, game.difficulty),
            stumped=scoring.is_fair_stump(knowledge, think),
            genie_turns=think.turns if think.ending is Ending.GUESSED else None,
        )
    if secret:
        score = scoring.secret_score(knowledge, secret, game.difficulty)
        result = replace(result, secret_score=score, par=par(knowledge, secret))
    if think and secret:
        result = replace(result, verdict=_verdict(secret, result.par if result.against_par else result.genie_turns))
    return result


def _verdict(secret: SecretRound, rival_turns: int | None) -> Verdict:
    if rival_turns is None:
        return Verdict.WON if secret.solved else Verdict.DRAWN
    return Verdict.WON if secret.solved and secret.turns <= rival_turns else Verdict.LOST
