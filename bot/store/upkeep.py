"""Clear what nobody will look at again."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete

from bot.store.queries import Queries, utc, writes
from bot.store.standings import SHOWN_FOR
from bot.store.tables import games, link_codes, parties, spent_dailies, standings

# A game is cleared this long after it was last touched. Its result stays.
GAMES_KEPT = timedelta(days=90)


class Upkeep(Queries):
    @writes
    def sweep(self, connection: Connection, at: datetime, oldest_open: int) -> None:
        for table in (games, parties):
            connection.execute(delete(table).where(table.c.updated_at < utc(at) - GAMES_KEPT))
        connection.execute(delete(link_codes).where(link_codes.c.expires_at < utc(at)))
        connection.execute(delete(spent_dailies).where(spent_dailies.c.puzzle < oldest_open))
        connection.execute(delete(standings).where(standings.c.last_day < oldest_open - SHOWN_FOR))
