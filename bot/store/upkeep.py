"""Clear what nobody will look at again, in steps so short that no turn notices."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, Table, delete, select

from bot.store.queries import Queries, reads, utc, writes
from bot.store.standings import SHOWN_FOR
from bot.store.tables import games, link_codes, parties, receipts, spent_dailies, standings

# A game is cleared this long after it was last touched. Its result stays.
GAMES_KEPT = timedelta(days=90)
# Telegram offers an update for one day.
RECEIPTS_KEPT = timedelta(days=2)
ROWS_AT_ONCE = 500


class Upkeep(Queries):
    async def sweep(self, at: datetime, oldest_open: int) -> None:
        """Safe to interrupt, and to run in several processes at once."""
        for table in (games, parties):
            await self._clear_games(table, utc(at) - GAMES_KEPT)
        await self._clear_boards(oldest_open - SHOWN_FOR)
        while await self._delete_receipts(utc(at) - RECEIPTS_KEPT):
            pass
        await self._clear_expired(at, oldest_open)

    async def _clear_games(self, table: Table, before: datetime) -> None:
        """An index on the time would cost every turn. Ids rise with it, so the walk ends where young games begin."""
        after = 0
        while old := await self._begun_before(table, before, after):
            await self._delete_games(table, old, before)
            after = old[-1]

    @reads
    def _begun_before(self, connection: Connection, table: Table, before: datetime, after: int) -> list[int]:
        following = select(table.c.id, table.c.started_at).where(table.c.id > after).order_by(table.c.id)
        return [row.id for row in connection.execute(following.limit(ROWS_AT_ONCE)) if utc(row.started_at) < before]

    @writes
    def _delete_games(self, connection: Connection, table: Table, ids: list[int], before: datetime) -> None:
        connection.execute(delete(table).where(table.c.id.in_(ids), table.c.updated_at < before))

    async def _clear_boards(self, before: int) -> None:
        board = ""
        while following := await self._board_after(board):
            board, last_day = following
            while last_day is not None and last_day < before and await self._delete_standings(board):
                pass

    @reads
    def _board_after(self, connection: Connection, board: str) -> tuple[str, int | None] | None:
        following = select(standings.c.board, standings.c.last_day).where(standings.c.board > board)
        row = connection.execute(following.order_by(standings.c.board).limit(1)).first()
        return (row.board, row.last_day) if row else None

    @writes
    def _delete_standings(self, connection: Connection, board: str) -> int:
        some = connection.scalars(select(standings.c.player_id).filter_by(board=board).limit(ROWS_AT_ONCE)).all()
        connection.execute(delete(standings).where(standings.c.board == board, standings.c.player_id.in_(some)))
        return len(some)

    @writes
    def _delete_receipts(self, connection: Connection, before: datetime) -> int:
        some = select(receipts.c.event).where(receipts.c.handled_at < before).limit(ROWS_AT_ONCE)
        return connection.execute(delete(receipts).where(receipts.c.event.in_(some))).rowcount

    @writes
    def _clear_expired(self, connection: Connection, at: datetime, oldest_open: int) -> None:
        connection.execute(delete(link_codes).where(link_codes.c.expires_at < utc(at)))
        connection.execute(delete(spent_dailies).where(spent_dailies.c.puzzle < oldest_open))
