"""Open the database, and bring its schema up to date."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import schema, sqlite
from bot.store.addresses import explained, is_sqlite, parse_url, shown
from bot.store.postgres import PostgresDatabase
from bot.store.queries import Database

# How long a migration or a backup waits for the lock of another process.
BUSY_SECONDS = 15
# PostgreSQL's classes of error for a lost connection, a lack of resources, a lock not had, and a shutdown.
_OUTAGES = ("08", "53", "55", "57")


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[Database]:
    url = parse_url(address)
    await migrate(url)
    database = sqlite.SqliteDatabase(url) if is_sqlite(url) else PostgresDatabase(url)
    try:
        yield database
    finally:
        await database.close()


async def migrate(url: URL) -> None:
    engine = _migrating_engine(url)
    with explained(f"Cannot open the database {shown(url)}"):
        if is_sqlite(url):
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(schema.upgrade)
        finally:
            await engine.dispose()


def outage(error: BaseException) -> str | None:
    """One line for the log, if a query failed because the database is full, locked or out of reach."""
    cause = (error.orig or error) if isinstance(error, exc.DBAPIError) else error
    is_lost = isinstance(error, exc.DBAPIError) and error.connection_invalidated
    is_refused = str(getattr(cause, "sqlstate", "")).startswith(_OUTAGES)
    if is_lost or is_refused or isinstance(cause, sqlite3.OperationalError | OSError | exc.TimeoutError):
        # Later lines may quote a row.
        return (str(cause).splitlines() or [type(cause).__name__])[0]
    return None


def _migrating_engine(url: URL) -> AsyncEngine:
    if not is_sqlite(url):
        return create_async_engine(url, hide_parameters=True)
    engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})
    # With foreign keys on, rebuilding a table would delete its children's rows.
    sqlite.configure(engine.sync_engine, foreign_keys=False)
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine
