"""Export or erase all that is stored about a player."""

import hmac
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select, update

from bot.store import keys
from bot.store.queries import Queries, insert_if_new, reads, writes
from bot.store.tables import (
    accounts,
    achievements,
    flags,
    games,
    lesson_groups,
    lessons,
    members,
    party_guests,
    players,
    results,
    spent_dailies,
    standings,
    testimonies,
)

_KEY = "spent_dailies"
# Every table with a player's id but `link_codes`: a code would give the account to whoever was shown the file.
_EXPORTED = (accounts, members, games, results, standings, achievements, party_guests, lessons, testimonies, flags)


class Privacy(Queries):
    @reads
    def export(self, connection: Connection, player: int) -> dict[str, Any]:
        exported: dict[str, Any] = {
            "player": connection.execute(select(players).where(players.c.id == player)).one()._asdict()
        }
        for table in _EXPORTED:
            rows = connection.execute(select(table).where(table.c.player_id == player))
            exported[table.name] = [row._asdict() for row in rows]
        taught_in = connection.execute(select(lesson_groups).join(lessons).where(lessons.c.player_id == player))
        exported[lesson_groups.name] = [row._asdict() for row in taught_in]
        for game in exported["games"]:
            state = game["state"] = msgspec.json.decode(game["state"])
            if game["running"] and state["secret"]:
                # An export must not be a way to peek.
                del state["secret"]["secret"], state["secret"]["lie_at"]
        return exported

    @writes
    def reset(self, connection: Connection, player: int, oldest_open: int) -> None:
        """Forget their games and all that was counted from them."""
        _remember_attempts(connection, player, oldest_open)
        for table in (games, party_guests, results, standings, achievements):
            connection.execute(delete(table).where(table.c.player_id == player))
        connection.execute(update(players).where(players.c.id == player).values(party_solves=0))

    @writes
    def erase(self, connection: Connection, player: int, oldest_open: int) -> None:
        _remember_attempts(connection, player, oldest_open)
        connection.execute(delete(players).where(players.c.id == player))

    @reads
    def has_spent(self, connection: Connection, player: int, puzzle: int) -> bool:
        """Whether one of their accounts began this puzzle before its games were erased."""
        key = keys.stored_key(connection, _KEY)
        if key is None:
            return False
        theirs = spent_dailies.c.account.in_(_hashed_accounts(connection, player, key))
        return connection.execute(select(spent_dailies).where(theirs).filter_by(puzzle=puzzle)).first() is not None


def _remember_attempts(connection: Connection, player: int, oldest_open: int) -> None:
    begun = select(games.c.puzzle).where(games.c.player_id == player, games.c.puzzle >= oldest_open)
    for puzzle in connection.scalars(begun).all():
        for account in _hashed_accounts(connection, player, keys.private_key(connection, _KEY)):
            insert_if_new(connection, spent_dailies, account=account, puzzle=puzzle)


def _hashed_accounts(connection: Connection, player: int, key: str) -> list[str]:
    rows = connection.execute(select(accounts).where(accounts.c.player_id == player))
    return [hmac.digest(key.encode(), f"{row.platform} {row.user_id}".encode(), "sha256").hex() for row in rows]
