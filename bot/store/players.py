"""Players, their accounts and their settings."""

from dataclasses import fields
from datetime import datetime

from sqlalchemy import Connection, bindparam, exists, insert, select, update

from bot.store.prepared import Prepared
from bot.store.queries import Queries, looks_up, prepares, utc, writes
from bot.store.records import Player
from bot.store.tables import accounts, games, players, results
from engine.difficulty import Difficulty
from engine.values import replace

REMINDERS_AT_ONCE = 100
_BY_ACCOUNT = Prepared(
    select(*(players.c[field.name] for field in fields(Player)))
    .join(accounts)
    .where(accounts.c.platform == bindparam("platform"), accounts.c.user_id == bindparam("user"))
)


class Players(Queries):
    @looks_up
    def find(self, connection: Connection, platform: str, user: str) -> Player | None:
        row = _BY_ACCOUNT.first(connection, platform=platform, user=user)
        return Player(**{**row._asdict(), "difficulty": Difficulty(row.difficulty)}) if row else None

    @prepares
    def add(self, connection: Connection, platform: str, user: str, name: str, at: datetime) -> Player:
        made = insert(players).values(name=name, created_at=utc(at)).returning(players.c.id)
        player = connection.execute(made).scalar_one()
        connection.execute(insert(accounts).values(platform=platform, user_id=user, player_id=player))
        return Player(player, name)

    @prepares
    def rename(self, connection: Connection, player: Player, name: str, oldest_open: int) -> Player:
        """Whoever has begun an open puzzle keeps their name until it closes, since a new one could be its secret.

        Refusing only the secret would confirm it.
        """
        begun = exists().where(games.c.player_id == player.id, games.c.puzzle >= oldest_open)
        renamed = connection.execute(update(players).where(players.c.id == player.id, ~begun).values(name=name))
        return replace(player, name=name) if renamed.rowcount else player

    @writes
    def change(self, connection: Connection, /, player: int, **settings: object) -> None:
        connection.execute(update(players).where(players.c.id == player).values(settings))

    @writes
    def claim_reminders(self, connection: Connection, platform: str, puzzle: int, idle: int) -> list[tuple[str, int]]:
        """The next few accounts and players to remind of this puzzle. Each is given out once, to one process."""
        theirs = players.c.id
        due = (
            players.c.reminder == platform,
            players.c.reminded < puzzle,
            ~exists().where(games.c.player_id == theirs, games.c.puzzle == puzzle),
            exists().where(results.c.player_id == theirs, results.c.puzzle.between(puzzle - idle, puzzle - 1)),
        )
        batch = list(connection.scalars(select(theirs).where(*due).limit(REMINDERS_AT_ONCE)))
        claim = update(players).where(theirs.in_(batch), players.c.reminded < puzzle).values(reminded=puzzle)
        claimed = list(connection.scalars(claim.returning(theirs)))
        found = select(accounts).where(accounts.c.platform == platform, accounts.c.player_id.in_(claimed))
        return [(row.user_id, row.player_id) for row in connection.execute(found)]
