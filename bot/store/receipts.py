"""Which of the platforms' events have been applied, so that one sent again, even after a crash, is applied once."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, select

from bot.store.prepared import Prepared
from bot.store.queries import Queries, Rider, looks_up, utc
from bot.store.tables import receipts

_FIND = Prepared(select(receipts.c.event).where(receipts.c.event == bindparam("event")))
_ADD = Prepared(insert(receipts))


class Receipts(Queries):
    @looks_up
    def has(self, connection: Connection, event: str) -> bool:
        return _FIND.first(connection, event=event) is not None

    async def keep(self, receipt: Rider) -> None:
        """For an event that wrote nothing for its receipt to go with."""
        await self.database.write(receipt.work, brief=True)


def receipt(event: str, at: datetime) -> Rider:
    """A second one for an event is a conflict, which undoes the write that it goes with."""
    return Rider(lambda connection: _ADD.change(connection, event=event, handled_at=utc(at)))
