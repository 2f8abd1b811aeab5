"""Read a page of a leaderboard."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, GenerativeSelect, Row, exists, func, select

from bot.store.groups import members_of
from bot.store.queries import Queries, reads
from bot.store.records import Home
from bot.store.tables import members, players, standings
from engine.boards import Board, Sums

PAGE = 10
# A group's page is found by going through its members, but from this size on by going down the whole board.
LARGE_GROUP = 3000
# A large group is dense on a board that has at most this many players for each of its members.
DENSE = 3


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: int
    name: str
    # They have agreed to be named on the world's boards.
    world: bool
    sums: Sums


@dataclass(frozen=True, slots=True)
class Page:
    standings: list[Standing]
    more: bool
    # The player's own row, if it is on another page.
    own: Standing | None = None


class Boards(Queries):
    @reads
    def page(self, connection: Connection, board: Board, home: Home | None, player: int | None, number: int) -> Page:
        """Pages count from 0, and ties share a rank. Without a group, a group's board holds the player alone."""
        on_board, key = standings.c.board == board.key, standings.c.sort_key
        group = None if board.world else home
        is_large, is_dense = _proportions(connection, on_board, group) if group else (False, False)
        # Adding 0 keeps the database from going down the board's index.
        among, by = _among(board, home, player), key if board.world else key + 0
        leading, leading_by = among, by
        if group and is_large and (is_dense or not number):
            leading, leading_by = [exists(members_of(group).where(members.c.player_id == standings.c.player_id))], key

        def counted(*conditions: ColumnElement[bool]) -> int:
            return _count(connection, select(standings.c.player_id).where(on_board, *conditions))

        def rank(sort_key: int) -> int:
            if group and is_dense:
                # Both are in order of player, and merging them is quicker than looking each member up.
                ahead = select(standings.c.player_id).where(on_board, by < sort_key)
                return _count(connection, ahead.intersect(members_of(group)).order_by("player_id")) + 1
            return counted(*among, by < sort_key) + 1

        # The index holds all of these, so the rows that a late page skips are never read.
        placed = select(standings.c.player_id, key).where(on_board)
        ordered = placed.where(*leading).order_by(leading_by, standings.c.player_id)
        rows = connection.execute(ordered.offset(number * PAGE).limit(PAGE + 1)).all()
        ranks = {}
        if rows and number:
            tied = counted(*leading, leading_by == rows[0].sort_key, standings.c.player_id < rows[0].player_id)
            ranks[rows[0].sort_key] = number * PAGE + 1 - tied
        for line, row in enumerate(rows, number * PAGE + 1):
            ranks.setdefault(row.sort_key, line)
        shown = rows[:PAGE]
        own = None
        if player is not None and player not in [row.player_id for row in shown]:
            mine = placed.where(standings.c.player_id == player)
            if home and not board.world:
                mine = mine.where(exists(members_of(home).where(members.c.player_id == player)))
            if own := connection.execute(mine).first():
                ranks[own.sort_key] = ranks.get(own.sort_key) or rank(own.sort_key)
        listed = _named(connection, on_board, [*shown, *filter(None, [own])], ranks)
        return Page(listed[: len(shown)], len(rows) > PAGE, listed[-1] if own else None)


def _among(board: Board, home: Home | None, player: int | None) -> list[ColumnElement[bool]]:
    if board.world:
        return []
    return [standings.c.player_id.in_(members_of(home)) if home else standings.c.player_id == player]


def _proportions(connection: Connection, on_board: ColumnElement[bool], group: Home) -> tuple[bool, bool]:
    """Whether the group is large, and whether it is also dense."""
    size = _count(connection, members_of(group))
    if size <= LARGE_GROUP:
        return False, False
    beyond = select(standings.c.sort_key).where(on_board).order_by(standings.c.sort_key).offset(DENSE * size)
    return True, connection.execute(beyond.limit(1)).first() is None


def _count(connection: Connection, rows: GenerativeSelect) -> int:
    return connection.execute(select(func.count()).select_from(rows.subquery())).scalar_one()


def _named(
    connection: Connection, on_board: ColumnElement[bool], rows: list[Row[int, int]], ranks: dict[int, int]
) -> list[Standing]:
    named = select(players.c.id, players.c.name, players.c.world, *(standings.c[name] for name in Sums._fields))
    named = named.join(standings).where(on_board, standings.c.player_id.in_([row.player_id for row in rows]))
    who = {row.id: (row.id, row.name, row.world, Sums(*row[3:])) for row in connection.execute(named)}
    return [Standing(ranks[row.sort_key], *who[row.player_id]) for row in rows if row.player_id in who]
