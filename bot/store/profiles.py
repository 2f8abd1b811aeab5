"""What one player has done."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, func, select

from bot.store import standings
from bot.store.prepared import Prepared
from bot.store.queries import Queries, insert_if_new, looks_up, reads, writes_briefly
from bot.store.tables import achievements, lessons, players, results
from engine import daily

RECENT_GAMES = 5


class Played(NamedTuple):
    mode: str
    puzzle: int | None
    solved: bool
    turns: int | None
    stumped: bool
    genie_turns: int | None
    verdict: str | None


class DailyResult(NamedTuple):
    points: int
    lie_caught: bool
    turns: int


@dataclass(frozen=True, slots=True)
class Profile:
    think_rounds: int = 0
    stumps: int = 0
    think_total: int = 0
    think_best: int = 0
    secret_rounds: int = 0
    solves: int = 0
    secret_total: int = 0
    secret_best: int = 0
    hard_solves: int = 0
    lies_caught: int = 0
    under_par: int = 0
    duels: int = 0
    duels_won: int = 0
    streak: int = 0
    best_streak: int = 0
    taught: int = 0
    party_solves: int = 0
    # How many solves took each number of turns.
    turns: Counter[int] = field(default_factory=Counter)
    recent: tuple[Played, ...] = ()
    achievements: frozenset[str] = frozenset()


_COUNTED = {
    "think_rounds": results.c.think_score.is_not(None),
    "stumps": results.c.stumped,
    "secret_rounds": results.c.secret.is_not(None),
    "solves": results.c.solved,
    "hard_solves": and_(results.c.solved, results.c.difficulty == "hard"),
    "lies_caught": results.c.lie_caught,
    "under_par": and_(results.c.solved, results.c.turns < results.c.par),
    "duels": results.c.verdict.is_not(None),
    "duels_won": results.c.verdict == "won",
}
_TOTALS = select(
    *(func.count(case((condition, 1))).label(name) for name, condition in _COUNTED.items()),
    *(
        func.coalesce(gather(results.c[f"{round_}_score"]), 0).label(f"{round_}_{name}")
        for round_ in ("think", "secret")
        for name, gather in (("total", func.sum), ("best", func.max))
    ),
)
_THEIRS = results.c.player_id == bindparam("player")
_TAUGHT = select(func.count()).where(lessons.c.player_id == bindparam("player")).scalar_subquery()
_PARTY_SOLVES = select(players.c.party_solves).where(players.c.id == bindparam("player")).scalar_subquery()
_OWN_TOTALS = Prepared(
    _TOTALS.add_columns(_TAUGHT.label("taught"), func.coalesce(_PARTY_SOLVES, 0).label("party_solves")).where(_THEIRS)
)
_TURNS = Prepared(select(results.c.turns, func.count()).where(_THEIRS, results.c.solved).group_by(results.c.turns))
_RECENT = Prepared(
    select(*(results.c[name] for name in Played._fields))
    .where(_THEIRS)
    .order_by(results.c.finished_at.desc(), results.c.game_id.desc())
    .limit(RECENT_GAMES)
)
_WON = Prepared(select(achievements.c.name).where(achievements.c.player_id == bindparam("player")))


class Profiles(Queries):
    @reads
    def get(self, connection: Connection, player: int, today: int) -> Profile:
        played, spared = standings.ranked_puzzles(connection, player), standings.forgiven_puzzles(connection)
        return Profile(
            **_OWN_TOTALS.first(connection, player=player)._asdict(),
            streak=daily.current_streak(played, today, spared),
            best_streak=daily.best_streak(played, spared),
            turns=Counter(dict(_TURNS.all(connection, player=player))),
            recent=tuple(Played(*row) for row in _RECENT.all(connection, player=player)),
            achievements=frozenset(row.name for row in _WON.all(connection, player=player)),
        )

    @looks_up
    def streak(self, connection: Connection, player: int, puzzle: int, *, pending: bool = False) -> int:
        """The streak that ends with this puzzle or, while that is `pending`, leads up to it."""
        played, spared = standings.ranked_puzzles(connection, player), standings.forgiven_puzzles(connection)
        return daily.current_streak(played, puzzle, spared) if pending or puzzle in played else 0

    @reads
    def dailies(self, connection: Connection, player: int) -> dict[int, DailyResult]:
        ranked = select(results.c.puzzle, *(results.c[name] for name in DailyResult._fields)).where(results.c.ranked)
        return {row[0]: DailyResult(*row[1:]) for row in connection.execute(ranked.filter_by(player_id=player))}

    @writes_briefly
    def award(self, connection: Connection, player: int, names: Iterable[str]) -> list[str]:
        """Return those that are new, so that each is announced once."""
        return [name for name in names if insert_if_new(connection, achievements, player_id=player, name=name)]
