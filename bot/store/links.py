"""Join two accounts into one player."""

from datetime import datetime
from enum import Enum, auto

from sqlalchemy import Connection, Table, delete, select, update

from bot.store import standings
from bot.store.queries import Queries, insert_if_new, reads, replace_row, utc, writes
from bot.store.tables import (
    accounts,
    achievements,
    flags,
    games,
    lessons,
    link_codes,
    members,
    players,
    results,
    testimonies,
)


class Linked(Enum):
    JOINED = auto()
    NO_SUCH_CODE = auto()
    OWN_CODE = auto()
    SAME_PLATFORM = auto()


class Links(Queries):
    @reads
    def platforms(self, connection: Connection, player: int) -> list[str]:
        return sorted(_platforms(connection, player))

    @writes
    def offer(self, connection: Connection, player: int, code: str, expires_at: datetime) -> None:
        replace_row(connection, link_codes, player_id=player, code=code, expires_at=utc(expires_at))

    @writes
    def redeem(self, connection: Connection, player: int, code: str, at: datetime) -> Linked:
        """The player who made the code takes in the one who brings it, and keeps their own settings."""
        valid = select(link_codes.c.player_id).where(link_codes.c.code == code, link_codes.c.expires_at > utc(at))
        keeper = connection.scalar(valid.with_for_update())
        if keeper is None:
            return Linked.NO_SUCH_CODE
        if keeper == player:
            return Linked.OWN_CODE
        if _platforms(connection, keeper) & _platforms(connection, player):
            return Linked.SAME_PLATFORM
        connection.execute(delete(link_codes).where(link_codes.c.code == code))
        _merge(connection, player, keeper)
        return Linked.JOINED


def _platforms(connection: Connection, player: int) -> set[str]:
    return set(connection.scalars(select(accounts.c.platform).where(accounts.c.player_id == player)))


def _merge(connection: Connection, leaver: int, keeper: int) -> None:
    _keep_first_attempts(connection, [leaver, keeper])
    for table in (members, achievements):
        for row in connection.execute(select(table).where(table.c.player_id == leaver)).all():
            insert_if_new(connection, table, **row._asdict() | {"player_id": keeper})
    for table, key in ((lessons, "folded"), (testimonies, "thing")):
        kept = table.alias()
        doubled = table.c[key].in_(select(kept.c[key]).where(kept.c.player_id == keeper))
        connection.execute(delete(table).where(table.c.player_id == leaver, doubled))
    for table in (accounts, games, results, lessons, testimonies, flags):
        _hand_over(connection, table, leaver, keeper)
    gone = connection.execute(delete(players).where(players.c.id == leaver).returning(players.c.party_solves)).one()
    connection.execute(
        update(players).where(players.c.id == keeper).values(party_solves=players.c.party_solves + gone.party_solves)
    )
    standings.rebuild(connection, keeper)


def _keep_first_attempts(connection: Connection, both: list[int]) -> None:
    """Of two attempts at one puzzle the first to finish stands, so that linking buys no second try.

    The other's scores stay, as practice.
    """
    finished = select(results.c.game_id, results.c.puzzle).where(results.c.player_id.in_(both))
    running = select(games.c.id, games.c.puzzle).where(games.c.player_id.in_(both), games.c.running)
    first: dict[int, int] = {}
    for attempts in (finished.order_by(results.c.finished_at, results.c.game_id), running.order_by(games.c.id)):
        for game, puzzle in connection.execute(attempts).all():
            if puzzle is not None and first.setdefault(puzzle, game) != game:
                connection.execute(delete(games).where(games.c.id == game))
                demoted = update(results).where(results.c.game_id == game)
                connection.execute(demoted.values(puzzle=None, ranked=False, points=0))


def _hand_over(connection: Connection, table: Table, leaver: int, keeper: int) -> None:
    connection.execute(update(table).where(table.c.player_id == leaver).values(player_id=keeper))
