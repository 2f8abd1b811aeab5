"""The leaderboards: which there are, and what a player's results add to each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from engine.daily import FIRST_DAY, day_of

# On the score boards, only this many of a player's games count each day.
BEST_GAMES = 3
# The world's boards leave out a solve in this few turns, which more likely was told than found.
TOO_QUICK = 2
_TIER = 10**6


class Kind(StrEnum):
    DAILY = "daily"
    THINK = "think"
    SECRET = "secret"


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAKS = "streaks"


@dataclass(frozen=True, slots=True)
class Board:
    """The world's, or the one that every group draws its members from."""

    kind: Kind
    period: Period
    # The last puzzle of its period; None for all time.
    last_day: int | None
    world: bool = False

    @classmethod
    def on(cls, day: int, kind: Kind, period: Period, world: bool = False) -> "Board":
        date = day_of(day)
        last = {
            Period.WEEK: date + timedelta(days=6 - date.weekday()),
            Period.MONTH: (date.replace(day=28) + timedelta(days=4)).replace(day=1) - timedelta(days=1),
        }.get(period, date)
        return cls(kind, period, None if period is Period.ALL else (last - FIRST_DAY).days + 1, world)

    @property
    def key(self) -> str:
        """Everybody's streak is one number, so the world and the groups share that board."""
        if self.period is Period.STREAKS:
            return f"streaks:{self.last_day}"
        return f"{'world' if self.world else 'group'}:{self.kind}:{self.period}:{self.last_day or ''}"

    def merit(self, sums: "Sums") -> int:
        """It is linear in the sums, so it can be added up too. Solves lead a week, so that one lucky solve does not."""
        by_solves = self.kind is Kind.DAILY and self.period in (Period.WEEK, Period.MONTH)
        return ((sums.solved if by_solves else 0) * _TIER + sums.points) * _TIER + sums.lies_caught


class Sums(NamedTuple):
    points: int = 0
    turns: int = 0
    solved: int = 0
    played: int = 0
    lies_caught: int = 0

    def plus(self, other: "Sums", times: int = 1) -> "Sums":
        return Sums(*(mine + times * theirs for mine, theirs in zip(self, other, strict=True)))


class Scored(NamedTuple):
    """What the boards need of a result."""

    day: int
    ranked: bool
    solved: bool
    turns: int | None
    lie_caught: bool
    points: int
    think_score: int | None
    secret_score: int | None

    @property
    def too_quick(self) -> bool:
        return self.solved and (self.turns or 0) <= TOO_QUICK


def tally(results: Iterable[Scored]) -> dict[Board, Sums]:
    """One player's sums on every board but the streaks."""
    days = defaultdict(list)
    for result in results:
        days[result.day].append(result)
    boards: dict[Board, Sums] = defaultdict(Sums)
    for day, played in days.items():
        for world in (False, True):
            for kind, sums in _day(played, world):
                for period in (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL):
                    board = Board.on(day, kind, period, world)
                    boards[board] = boards[board].plus(sums)
    return boards


def _day(results: list[Scored], world: bool) -> Iterator[tuple[Kind, Sums]]:
    counted = [result for result in results if not (world and result.too_quick)]
    for result in counted:
        if result.ranked:
            yield Kind.DAILY, Sums(result.points, result.turns or 0, result.solved, 1, result.lie_caught)
    for kind, scores in (
        (Kind.THINK, [result.think_score for result in results]),
        (Kind.SECRET, [result.secret_score for result in counted]),
    ):
        if best := sorted(score for score in scores if score is not None)[-BEST_GAMES:]:
            yield kind, Sums(points=sum(best), played=len(best))
