"""Keep the boards' sums in step with the results."""

from functools import cache

from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.prepared import Prepared
from bot.store.queries import upsert
from bot.store.tables import forgiven, players, results, standings
from engine import daily
from engine.boards import Board, Kind, Period, Scored, Sums, tally

# Days after its end for which a board is kept. A daily post may show the day before yesterday.
SHOWN_FOR = 2
_THEIRS = results.c.player_id == bindparam("player")
_SCORED = select(results.c.game_id, *(results.c[name] for name in Scored._fields)).where(_THEIRS)
_SCORED_EVER, _SCORED_ON_DAY = Prepared(_SCORED), Prepared(_SCORED.where(results.c.day == bindparam("day")))
_LOCK_PLAYER = Prepared(select(players.c.id).where(players.c.id == bindparam("player")).with_for_update(key_share=True))
_RANKED = Prepared(select(results.c.puzzle).where(_THEIRS, results.c.ranked))
_FORGIVEN = Prepared(select(forgiven.c.puzzle))
_DROP_STREAK = delete(standings).where(
    standings.c.player_id == bindparam("player"), standings.c.board.like("streaks:%")
)


def record(connection: Connection, player: int, game_id: int, day: int) -> None:
    """Add what this result changed, which depends on the player's other games of that day."""
    # On PostgreSQL, two processes could otherwise each miss the other's game.
    _LOCK_PLAYER.all(connection, player=player)
    played = _scored(connection, _SCORED_ON_DAY, player=player, day=day)
    before = tally(result for id_, result in played.items() if id_ != game_id)
    changes = {board: sums.plus(before.get(board, Sums()), -1) for board, sums in tally(played.values()).items()}
    for board, change in changes.items():
        if any(change):
            _adding(connection.dialect.name).change(connection, **_row(board, player, change))
    if played[game_id].ranked:
        restate_streak(connection, player)


def rebuild(connection: Connection, player: int) -> None:
    connection.execute(delete(standings).where(standings.c.player_id == player))
    played = _scored(connection, _SCORED_EVER, player=player).values()
    latest = max((result.day for result in played), default=0)
    current = [
        (board, sums) for board, sums in tally(played).items() if (board.last_day or latest) >= latest - SHOWN_FOR
    ]
    if current:
        connection.execute(insert(standings), [_row(board, player, sums) for board, sums in current])
    restate_streak(connection, player)


def rebuild_all(connection: Connection) -> None:
    for player in connection.scalars(select(results.c.player_id).distinct()).all():
        rebuild(connection, player)


def restate_streak(connection: Connection, player: int) -> None:
    """A streak stands on the board of its last puzzle, and of each day until the next one that must be played."""
    connection.execute(_DROP_STREAK, {"player": player})
    played, spared = ranked_puzzles(connection, player), forgiven_puzzles(connection)
    if played:
        days = [max(played), max(played) + 1]
        while days[-1] in spared:
            days.append(days[-1] + 1)
        sums = Sums(points=daily.streak(played, days[0], spared))
        rows = [_row(Board.on(day, Kind.DAILY, Period.STREAKS), player, sums) for day in days]
        connection.execute(insert(standings), rows)


def ranked_puzzles(connection: Connection, player: int) -> set[int]:
    return {row.puzzle for row in _RANKED.all(connection, player=player)}


def forgiven_puzzles(connection: Connection) -> set[int]:
    return {row.puzzle for row in _FORGIVEN.all(connection)}


@cache
def _adding(dialect: str) -> Prepared:
    statement = upsert(dialect, standings)
    added = {name: standings.c[name] + statement.excluded[name] for name in ("sort_key", *Sums._fields)}
    return Prepared(statement.on_conflict_do_update(index_elements=["board", "player_id"], set_=added))


def _scored(connection: Connection, query: Prepared, **parameters: int) -> dict[int, Scored]:
    return {row[0]: Scored(*row[1:]) for row in query.all(connection, **parameters)}


def _row(board: Board, player: int, sums: Sums) -> dict[str, object]:
    place = {"board": board.key, "player_id": player, "sort_key": -board.merit(sums), "last_day": board.last_day}
    return place | {name: int(value) for name, value in sums._asdict().items()}
