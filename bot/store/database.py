"""Open the database, and bring its schema up to date."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

import migrations
from bot.store import standings
from bot.store.records import Conflict

_ASYNC_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
BUSY_SECONDS = 15
T = TypeVar("T")


class DatabaseError(Exception):
    """The message is fit to show an operator."""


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


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[Database]:
    try:
        url = make_url(address)
    except (SQLAlchemyError, ValueError):
        raise DatabaseError("HUNCH_DATABASE_URL is not a SQLAlchemy URL; an example is sqlite:///hunch.db") from None
    url = url.set(drivername=_ASYNC_DRIVERS.get(url.drivername, url.drivername))
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise DatabaseError("HUNCH_DATABASE_URL must name a file, as in sqlite:///hunch.db")
    try:
        await _migrate(url)
    except (SQLAlchemyError, OSError, ImportError) as error:
        reason = error.orig if isinstance(error, DBAPIError) else error
        raise DatabaseError(f"Cannot open the database {url.database}: {reason}") from None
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


async def _migrate(url: URL) -> None:
    if url.get_backend_name() == "sqlite":
        Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    # With foreign keys on, rebuilding a table would delete its children's rows.
    engine = _engine(url, writes=True, foreign_keys=False)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise DatabaseError("The database was written by a newer release of Hunch. Upgrade Hunch; nothing was changed.")
    command.upgrade(config, "head")
    standings.rebuild_all(connection)
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise DatabaseError("A migration would have broken the database's links, so nothing was changed.")
