"""Run queries on PostgreSQL. Each write is a transaction of its own: the server groups their commits itself."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.records import Conflict

T = TypeVar("T")
# Seconds to wait for a connection, and for another transaction's lock.
CONNECT_SECONDS, LOCK_SECONDS = 5.0, 5.0
# Seconds to wait for a statement, on a connection that may have gone silent.
LONGEST_STATEMENT = 60.0
# PostgreSQL has rolled this transaction back to let another one through.
_DEADLOCK = "40P01"


class PostgresDatabase:
    def __init__(self, url: URL) -> None:
        limits = {
            "timeout": CONNECT_SECONDS,
            "command_timeout": LONGEST_STATEMENT,
            "server_settings": {"lock_timeout": f"{LOCK_SECONDS * 1000:.0f}"},
        }
        # Parameters hold players' names, which must stay out of logged errors.
        self._reads, self._writes = (
            create_async_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=limits) for _ in range(2)
        )

    async def read(self, work: Callable[[Connection], T], *, brief: bool = False) -> T:
        async with self._reads.connect() as connection:
            return await connection.run_sync(work)

    async def write(self, work: Callable[[Connection], T], *, brief: bool = False) -> T:
        try:
            async with self._writes.begin() as connection:
                return await connection.run_sync(work)
        except IntegrityError as error:
            raise Conflict from error
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == _DEADLOCK:
                raise Conflict from error
            raise

    async def close(self) -> None:
        await self._reads.dispose()
        await self._writes.dispose()
