"""Open the database, and bring its schema up to date."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import schema
from bot.store.addresses import explained, parse_url, shown
from bot.store.records import Conflict

BUSY_SECONDS = 15
# PostgreSQL has rolled this transaction back to let another one through.
_DEADLOCK = "40P01"
T = TypeVar("T")


@dataclass(frozen=True)
class Database:
    reads: AsyncEngine
    writes: AsyncEngine

    async def read(self, work: Callable[[Connection], T]) -> T:
        async with self.reads.connect() as connection:
            return await connection.run_sync(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """All of the work is committed, or none."""
        try:
            async with self.writes.begin() as connection:
                return await connection.run_sync(work)
        except IntegrityError as error:
            raise Conflict from error
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == _DEADLOCK:
                raise Conflict from error
            raise


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[Database]:
    url = parse_url(address)
    await migrate(url)
    database = Database(_engine(url, writes=False), _engine(url, writes=True))
    try:
        yield database
    finally:
        await database.reads.dispose()
        await database.writes.dispose()


def _engine(url: URL, *, writes: bool, foreign_keys: bool = True) -> AsyncEngine:
    # Parameters hold players' names, which must stay out of logged errors.
    if url.get_backend_name() != "sqlite":
        return create_async_engine(url, hide_parameters=True, pool_pre_ping=True)
    # One writer: more would only queue for SQLite's lock, and less fairly.
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=1 if writes else 4, max_overflow=0, connect_args={"timeout": BUSY_SECONDS}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # The driver's own transactions start too late to protect a read, and leave schema changes out.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writes:
        event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


async def migrate(url: URL) -> None:
    # With foreign keys on, rebuilding a table would delete its children's rows.
    engine = _engine(url, writes=True, foreign_keys=False)
    with explained(f"Cannot open the database {shown(url)}"):
        if url.get_backend_name() == "sqlite":
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(schema.upgrade)
        finally:
            await engine.dispose()
