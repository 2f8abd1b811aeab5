"""Queries are written as plain functions of a connection, and called as coroutines without one."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.prepared import Prepared

P = ParamSpec("P")
T = TypeVar("T")


class Database(Protocol):
    """`brief` work touches a few rows by their keys, and so may run in the event loop."""

    async def read(self, work: Callable[[Connection], T], *, brief: bool = False) -> T: ...

    async def write(self, work: Callable[[Connection], T], *, brief: bool = False) -> T:
        """All of the work is committed, or none. It returns only once that is on the disk."""


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database


@dataclass(slots=True)
class Rider:
    """Work that is committed together with the next change, whichever that is."""

    work: Callable[[Connection], object]
    is_committed: bool = False


_rider: ContextVar[Rider | None] = ContextVar("rider", default=None)


@contextmanager
def carrying(rider: Rider | None) -> Iterator[None]:
    token = _rider.set(rider)
    try:
        yield
    finally:
        _rider.reset(token)


Q = TypeVar("Q", bound=Queries)
Query = Callable[Concatenate[Q, Connection, P], T]
Call = Callable[Concatenate[Q, P], Coroutine[Any, Any, T]]


def reads(query: Query[Q, P, T]) -> Call[Q, P, T]:
    return _reading(query, brief=False)


def looks_up(query: Query[Q, P, T]) -> Call[Q, P, T]:
    """A brief read."""
    return _reading(query, brief=True)


def writes(query: Query[Q, P, T]) -> Call[Q, P, T]:
    """The query is one transaction. It may be run again after a rollback, so it must touch only the database."""
    return _writing(query, brief=False, carries=True)


def writes_briefly(query: Query[Q, P, T]) -> Call[Q, P, T]:
    return _writing(query, brief=True, carries=True)


def prepares(query: Query[Q, P, T]) -> Call[Q, P, T]:
    """A brief write that only makes ready for what was asked, and is harmless twice. It carries no rider."""
    return _writing(query, brief=True, carries=False)


def _reading(query: Query[Q, P, T], *, brief: bool) -> Call[Q, P, T]:
    @wraps(query)
    async def call(self: Q, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(lambda connection: query(self, connection, *args, **kwargs), brief=brief)

    return call


def _writing(query: Query[Q, P, T], *, brief: bool, carries: bool) -> Call[Q, P, T]:
    @wraps(query)
    async def call(self: Q, /, *args: P.args, **kwargs: P.kwargs) -> T:
        rider = _rider.get() if carries else None

        def work(connection: Connection) -> T:
            if rider and not rider.is_committed:
                rider.work(connection)
            return query(self, connection, *args, **kwargs)

        result = await self.database.write(work, brief=brief)
        if rider:
            rider.is_committed = True
        return result

    return call


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def insert_if_new(connection: Connection, table: Table, **values: object) -> bool:
    return bool(_inserting_if_new(connection.dialect.name, table).change(connection, **values))


@cache
def _inserting_if_new(dialect: str, table: Table) -> Prepared:
    return Prepared(upsert(dialect, table).on_conflict_do_nothing())


def replace_row(connection: Connection, table: Table, **values: object) -> None:
    statement = upsert(connection.dialect.name, table).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))


def utc(moment: datetime) -> datetime:
    """SQLite stores no offset, so times go in as UTC, and come out bare."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
