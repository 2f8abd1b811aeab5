"""Read a page of a leaderboard."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, func, select

from bot.store.groups import members_of
from bot.store.queries import Queries, reads
from bot.store.records import Home
from bot.store.tables import members, players, standings
from engine.boards import Board, Sums

PAGE = 10
# A group's page is found by going through its members, but from this size on by going down the whole board.
LARGE_GROUP = 3000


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
        on_board = standings.c.board == board.key
        # Adding 0 keeps the database from going down the board's index.
        key: ColumnElement[int] = standings.c.sort_key if board.world else standings.c.sort_key + 0
        among = _among(board, home, player)
        leading, leading_key = among, key
        if home and not board.world and _is_large(connection, home):
            in_group = members_of(home).where(members.c.player_id == standings.c.player_id)
            leading, leading_key = [exists(in_group)], standings.c.sort_key

        def rank(row: Row[Any], who: list[ColumnElement[bool]], by: ColumnElement[int]) -> int:
            ahead = select(func.count()).select_from(standings).where(on_board, *who, by < row.sort_key)
            return connection.execute(ahead).scalar_one() + 1

        ordered = select(standings).where(on_board, *leading).order_by(leading_key, standings.c.player_id)
        rows = connection.execute(ordered.offset(number * PAGE).limit(PAGE + 1)).all()
        ranks = {row.sort_key: rank(row, leading, leading_key) if number else 1 for row in rows[:1]}
        for line, row in enumerate(rows, number * PAGE + 1):
            ranks.setdefault(row.sort_key, line)
        shown = rows[:PAGE]
        own = None
        if player is not None and player not in [row.player_id for row in shown]:
            mine = select(standings).where(on_board, standings.c.player_id == player)
            if home and not board.world:
                mine = mine.where(exists(members_of(home).where(members.c.player_id == player)))
            if own := connection.execute(mine).first():
                ranks[own.sort_key] = ranks.get(own.sort_key) or rank(own, among, key)
        listed = _named(connection, [*shown, *filter(None, [own])], ranks)
        return Page(listed[: len(shown)], len(rows) > PAGE, listed[-1] if own else None)


def _among(board: Board, home: Home | None, player: int | None) -> list[ColumnElement[bool]]:
    if board.world:
        return []
    return [standings.c.player_id.in_(members_of(home)) if home else standings.c.player_id == player]


def _is_large(connection: Connection, home: Home) -> bool:
    return connection.execute(members_of(home).offset(LARGE_GROUP).limit(1)).first() is not None


def _named(connection: Connection, rows: list[Row[Any]], ranks: dict[int, int]) -> list[Standing]:
    named = select(players.c.id, players.c.name, players.c.world)
    who = {row.id: row for row in connection.execute(named.where(players.c.id.in_([row.player_id for row in rows])))}
    return [
        Standing(ranks[row.sort_key], *who[row.player_id], Sums(*(row._mapping[name] for name in Sums._fields)))
        for row in rows
        if row.player_id in who
    ]
