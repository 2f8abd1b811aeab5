"""Read a database's URL, and say plainly why it cannot be reached."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from sqlalchemy import URL, make_url
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_EXAMPLES = "sqlite:///hunch.db or postgresql://hunch:PASSWORD@HOST/hunch"


class DatabaseError(Exception):
    """The message is fit to show an operator."""


def parse_url(address: str, called: str = "HUNCH_DATABASE_URL") -> URL:
    """Whichever driver the address names, the asynchronous one is used."""
    try:
        url = make_url(address)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (SQLAlchemyError, ValueError, KeyError):
        raise DatabaseError(f"{called} must be a URL such as {_EXAMPLES}") from None
    if is_sqlite(url):
        if url.database in (None, "", ":memory:"):
            raise DatabaseError(f"{called} must name a file, as in sqlite:///hunch.db")
        return url
    if "@" in (url.host or ""):
        raise DatabaseError(f"{called} has an @ in its password. Write it as %40")
    if not find_spec("asyncpg"):
        raise DatabaseError(f"PostgreSQL needs the `postgres` extra. Run: {sys.executable} -m pip install asyncpg")
    # Hosting services hand out libpq's spelling.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := query.keys() - {"ssl", "host", "port", "prepared_statement_cache_size", "target_session_attrs"}:
        raise DatabaseError(f"{called} has an option that the driver lacks. Remove {', '.join(sorted(unknown))}")
    return url.set(query=query)


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def shown(url: URL) -> str:
    """Without the password."""
    return str(url.database) if is_sqlite(url) else url.set(drivername="postgresql", query={}).render_as_string()


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, OSError) as error:
        reason = error.orig if isinstance(error, DBAPIError) else error
        # Later lines may quote a row.
        raise DatabaseError(f"{failure}: {(str(reason).splitlines() or [type(reason).__name__])[0]}") from None
