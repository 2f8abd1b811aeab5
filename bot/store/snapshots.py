"""Connections for work on a whole database. They neither create nor migrate it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, NullPool
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.addresses import DatabaseError, is_sqlite
from bot.store.database import BUSY_SECONDS


@asynccontextmanager
async def connected(url: URL) -> AsyncIterator[AsyncConnection]:
    if is_sqlite(url) and not file_of(url).is_file():
        raise DatabaseError(f"There is no database at {file_of(url)}")
    engine = create_async_engine(url, poolclass=NullPool, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})
    try:
        async with engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


@asynccontextmanager
async def snapshot(url: URL) -> AsyncIterator[AsyncConnection]:
    """It sees the database as it was at one moment, and holds up no turn."""
    async with connected(url) as connection:
        if is_sqlite(url):
            await connection.exec_driver_sql("BEGIN")
        else:
            await connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


async def damage(connection: AsyncConnection) -> str | None:
    """What SQLite's own checks find wrong. PostgreSQL has no such check built in."""
    if connection.dialect.name != "sqlite":
        return None
    if (verdict := (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar()) != "ok":
        return " ".join(str(verdict).split())
    orphan = (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first()
    return f"a row of {orphan[0]} refers to one that is missing" if orphan else None


def file_of(url: URL) -> Path:
    return Path(str(url.database)).absolute()


def url_of(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file))
