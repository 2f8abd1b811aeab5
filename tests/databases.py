"""A database of its own for each test, on SQLite or PostgreSQL, copied from one that was migrated once."""

import asyncio
import shutil
import sqlite3
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import asyncpg
from sqlalchemy import make_url

from bot.store.addresses import parse_url
from bot.store.database import migrate


def finished(work):
    """In a thread, since the caller may be inside an event loop or not."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def sql(address, statement):
    """Run a statement behind the application's back, and return its rows."""
    if address.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(address).database)) as connection, connection:
            return connection.execute(statement).fetchall()

    async def run():
        connection = await asyncpg.connect(address)
        try:
            return [tuple(row) for row in await connection.fetch(statement)]
        finally:
            await connection.close()

    return finished(run())


@contextmanager
def sqlite_database(folder, template=None):
    if template:
        shutil.copy(make_url(template).database, folder / "hunch.db")
    yield f"sqlite:///{folder / 'hunch.db'}"


@contextmanager
def postgres_database(server, template=None):
    name = f"hunch_test_{uuid.uuid4().hex}"
    sql(server, f"CREATE DATABASE {name} TEMPLATE {make_url(template).database if template else 'template0'}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        sql(server, f"DROP DATABASE {name} WITH (FORCE)")


def migrated(address):
    finished(migrate(parse_url(address)))
    return address
