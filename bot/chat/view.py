"""A round as its player may see it, for programs."""

from dataclasses import dataclass

from engine.game import Game
from engine.guesser import ThinkRound
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory


@dataclass(frozen=True, slots=True)
class View:
    round: str
    turns: int
    over: bool
    puzzle: int | None
    last: str | None
    secret: str | None


def view_of(knowledge: Knowledge, game: Game, last: str | None, memory: Memory = BLANK) -> View:
    round_ = game.round
    if isinstance(round_, ThinkRound):
        name, over, thing = "think", round_.ending is not None, round_.thing
    else:
        name, over, thing = "secret", round_.over, round_.secret if round_.over else None
    return View(name, round_.turns, over, game.puzzle, last, memory.thing(knowledge, thing).name if thing else None)
