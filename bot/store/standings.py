"""Keep the boards' sums in step with the results."""

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.store.queries import upsert
from bot.store.tables import forgiven, players, results, standings
from engine import daily
from engine.boards import Board, Kind, Period, Scored, Sums, tally

# Days after its end for which a board is kept. A daily post may show the day before yesterday.
SHOWN_FOR = 2
_SCORED = select(results.c.game_id, *(results.c[name] for name in Scored._fields))
_ADDED = ("sort_key", *Sums._fields)


def record(connection: Connection, player: int, game_id: int, day: int) -> None:
    """Add what this result changed, which depends on the player's other games of that day."""
    # On PostgreSQL, two processes could otherwise each miss the other's game.
    connection.execute(select(players.c.id).where(players.c.id == player).with_for_update(key_share=True))
    played = _scored(connection, results.c.player_id == player, results.c.day == day)
    before = tally(result for id_, result in played.items() if id_ != game_id)
    changes = {board: sums.plus(before.get(board, Sums()), -1) for board, sums in tally(played.values()).items()}
    if rows := [_row(board, player, change) for board, change in changes.items() if any(change)]:
        statement = upsert(connection, standings)
        added = {name: standings.c[name] + statement.excluded[name] for name in _ADDED}
        connection.execute(statement.on_conflict_do_update(index_elements=["board", "player_id"], set_=added), rows)
    if played[game_id].ranked:
        restate_streak(connection, player)


def rebuild(connection: Connection, player: int) -> None:
    connection.execute(delete(standings).where(standings.c.player_id == player))
    played = _scored(connection, results.c.player_id == player).values()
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
    connection.execute(delete(standings).where(standings.c.player_id == player, standings.c.board.like("streaks:%")))
    played, spared = ranked_puzzles(connection, player), forgiven_puzzles(connection)
    if played:
        days = [max(played), max(played) + 1]
        while days[-1] in spared:
            days.append(days[-1] + 1)
        sums = Sums(points=daily.streak(played, days[0], spared))
        rows = [_row(Board.on(day, Kind.DAILY, Period.STREAKS), player, sums) for day in days]
        connection.execute(insert(standings), rows)


def ranked_puzzles(connection: Connection, player: int) -> set[int]:
    return set(connection.scalars(select(results.c.puzzle).where(results.c.player_id == player, results.c.ranked)))


def forgiven_puzzles(connection: Connection) -> set[int]:
    return set(connection.scalars(select(forgiven.c.puzzle)))


def _scored(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, Scored]:
    return {row[0]: Scored(*row[1:]) for row in connection.execute(_SCORED.where(*conditions))}


def _row(board: Board, player: int, sums: Sums) -> dict[str, object]:
    place = {"board": board.key, "player_id": player, "sort_key": -board.merit(sums), "last_day": board.last_day}
    return place | {name: int(value) for name, value in sums._asdict().items()}
