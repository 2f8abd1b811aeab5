"""The values that several parts of the store take and give."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from engine.difficulty import Difficulty
from engine.game import Game


class Conflict(Exception):
    """Another process got there first. Nothing was written; load again."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    # As others see it.
    name: str
    nickname: str | None = None
    difficulty: Difficulty = Difficulty.NORMAL
    realm: str | None = None
    world: bool = False
    flavour: bool = True
    reminder: str | None = None


class Home(Struct, frozen=True):
    """The group that a game was last played from, and where its card goes."""

    platform: str
    group: str
    topic: str | None = None


class Session(Struct, frozen=True):
    """A stored game. Its revision only rises, so a button that carries an older one is stale."""

    id: int
    player: int
    revision: int
    game: Game
    updated_at: datetime
    last: str | None = None
    home: Home | None = None
    recency: int = 0
