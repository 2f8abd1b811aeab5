"""Queries are written as plain functions of a connection, and called as coroutines without one."""

from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

P = ParamSpec("P")
T = TypeVar("T")


class Runs(Protocol):
    async def read(self, work: Callable[[Connection], T]) -> T: ...

    async def write(self, work: Callable[[Connection], T]) -> T: ...


class Queries:
    def __init__(self, database: Runs) -> None:
        self.database = database


Q = TypeVar("Q", bound=Queries)


def reads(query: Callable[Concatenate[Q, Connection, P], T]) -> Callable[Concatenate[Q, P], Coroutine[Any, Any, T]]:
    @wraps(query)
    async def call(self: Q, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(lambda connection: query(self, connection, *args, **kwargs))

    return call


def writes(query: Callable[Concatenate[Q, Connection, P], T]) -> Callable[Concatenate[Q, P], Coroutine[Any, Any, T]]:
    """The query is one transaction. It may be run again after a rollback, so it must touch only the database."""

    @wraps(query)
    async def call(self: Q, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.write(lambda connection: query(self, connection, *args, **kwargs))

    return call


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def insert_if_new(connection: Connection, table: Table, **values: object) -> bool:
    return bool(connection.execute(upsert(connection, table).on_conflict_do_nothing(), values).rowcount)


def replace_row(connection: Connection, table: Table, **values: object) -> None:
    statement = upsert(connection, table).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))


def utc(moment: datetime) -> datetime:
    """SQLite stores no offset, so times go in as UTC, and come out bare."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
