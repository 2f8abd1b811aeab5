"""The values that go in and out of the store."""

from dataclasses import dataclass

from engine.game import Game


class Conflict(Exception):
    """Another process got there first. Nothing was written; load again."""


@dataclass(frozen=True, slots=True)
class Home:
    """The group that a game was last played from, and where its card goes."""

    platform: str
    group: str
    topic: str | None = None


@dataclass(frozen=True, slots=True)
class Session:
    """A stored game. Its revision only rises, so a button that carries an older one is stale."""

    id: int
    player: int
    revision: int
    game: Game
    last: str | None = None
    home: Home | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    name: str
    points: int
    turns: int
    solved: int
    played: int
    lies_caught: int
