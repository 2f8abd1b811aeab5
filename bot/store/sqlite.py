"""Run queries on SQLite: many turns to one commit, and a thread only for what may have to wait.

A hop to a thread and back costs more than a lookup by key, so brief work is done in the event loop itself.
"""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import IntegrityError, OperationalError

from bot.store.records import Conflict

T = TypeVar("T")
# How long a write waits for another program's lock.
BUSY_SECONDS = 5.0
READERS = 4
# The event loop does nothing else while it runs a batch's brief writes.
LARGEST_BATCH = 128


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    brief: bool
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def settle(self, failure: Exception | None) -> None:
        if self.done.cancelled():
            return
        if error := failure or self.error:
            self.done.set_exception(error)
        else:
            self.done.set_result(self.result)


class SqliteDatabase:
    def __init__(self, url: URL) -> None:
        self._patient, self._impatient = _engine(url, BUSY_SECONDS), _engine(url, 0)
        self._readers = ThreadPoolExecutor(READERS, "sqlite-reader")
        # One writer: more would only queue for SQLite's lock, and less fairly.
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._writing, self._looking = self._patient.connect(), self._impatient.connect()
        self._waiting: deque[_Write] = deque()
        self._committing: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[Connection], T], *, brief: bool = False) -> T:
        if brief:
            try:
                return work(self._looking)
            except OperationalError as error:
                if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, work)

    async def write(self, work: Callable[[Connection], T], *, brief: bool = False) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, brief, done))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await done

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        for threads in (self._readers, self._writer):
            await asyncio.to_thread(threads.shutdown)
        for connection in (self._looking, self._writing):
            connection.close()
            connection.engine.dispose()

    def _read(self, work: Callable[[Connection], T]) -> T:
        with self._patient.connect() as connection:
            return work(connection)

    async def _commit_all(self) -> None:
        """Whatever arrives during one commit goes into the next, so nothing waits for a timer."""
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST_BATCH))]
            failure = None
            try:
                await self._commit(batch)
            except Exception as error:
                failure = error
            for write in batch:
                write.settle(failure)

    async def _commit(self, batch: list[_Write]) -> None:
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._writer)
        driver = self._driver
        try:
            if not self._begin_at_once():
                await in_thread(driver.execute, "BEGIN IMMEDIATE")
            for write in batch:
                if write.done.cancelled():
                    continue
                if write.brief:
                    self._attempt(write)
                else:
                    await in_thread(self._attempt, write)
            await in_thread(driver.commit)
        except Exception:
            driver.rollback()
            raise

    def _begin_at_once(self) -> bool:
        driver = self._driver
        driver.execute("PRAGMA busy_timeout=0")
        try:
            driver.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        finally:
            driver.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")
        return True

    def _attempt(self, write: _Write) -> None:
        """One that fails is undone alone, unless SQLite has dropped the whole transaction, as on a full disk."""
        driver = self._driver
        driver.execute("SAVEPOINT write")
        try:
            write.result = write.work(self._writing)
        except Exception as error:
            if not driver.in_transaction:
                raise
            driver.execute("ROLLBACK TO write")
            write.error = Conflict() if isinstance(error, IntegrityError) else error
        driver.execute("RELEASE write")

    @property
    def _driver(self) -> sqlite3.Connection:
        driver = self._writing.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver


def configure(engine: Engine, *, foreign_keys: bool = True) -> None:
    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        # The driver's own transactions start too late to protect a read, and leave schema changes out.
        connection.isolation_level = None
        cursor = connection.cursor()
        _switch_to_wal(cursor)
        for pragma in ("synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


def _switch_to_wal(cursor: Any) -> None:
    """When processes open a new file together, SQLite refuses some of them without waiting."""
    for pause in (0.05, 0.25, None):
        try:
            cursor.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if pause is None or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(pause)


def _engine(url: URL, busy_seconds: float) -> Engine:
    # Parameters hold players' names, which must stay out of logged errors.
    engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, connect_args={"timeout": busy_seconds})
    configure(engine)
    return engine
