"""The daily secrets, and the days that were forgiven."""

from sqlalchemy import Connection, bindparam, select

from bot.store import keys, standings
from bot.store.prepared import Prepared
from bot.store.queries import Queries, insert_if_new, looks_up, prepares, reads, writes
from bot.store.tables import forgiven, puzzles, results
from engine.game import Hidden

_PUZZLE = Prepared(select(puzzles).where(puzzles.c.number == bindparam("number")))


class Puzzles(Queries):
    @looks_up
    def get(self, connection: Connection, number: int) -> Hidden | None:
        return _puzzle(connection, number)

    @reads
    def secrets(self, connection: Connection) -> list[str]:
        return list(connection.scalars(select(puzzles.c.secret)))

    @prepares
    def keep(self, connection: Connection, number: int, drawn: Hidden) -> Hidden:
        """The first draw to be stored is the puzzle for good."""
        insert_if_new(connection, puzzles, number=number, secret=drawn.secret, lie_at=drawn.lie_at)
        return _puzzle(connection, number) or drawn

    @prepares
    def private_key(self, connection: Connection, name: str) -> str:
        return keys.private_key(connection, name)

    @writes
    def forgive(self, connection: Connection, puzzle: int) -> int:
        """Return how many players' streaks reach up to it."""
        insert_if_new(connection, forgiven, puzzle=puzzle)
        spared, before = standings.forgiven_puzzles(connection), puzzle
        while before in spared:
            before -= 1
        played = select(results.c.player_id).where(results.c.ranked, results.c.puzzle.between(before, puzzle))
        players = set(connection.scalars(played))
        for player in players:
            standings.restate_streak(connection, player)
        return len(players)


def _puzzle(connection: Connection, number: int) -> Hidden | None:
    row = _PUZZLE.first(connection, number=number)
    return Hidden(row.secret, row.lie_at) if row else None
