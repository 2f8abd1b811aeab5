"""Copy every row from one database to another, of either kind, and prove that they agree."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Table, column, delete, func, insert, select, table, text

from bot.store.addresses import DatabaseError
from bot.store.queries import utc
from bot.store.tables import groups, metadata, players

ROWS_AT_ONCE = 2000
_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))
_COUNTED = [one for one in metadata.sorted_tables if one.autoincrement_column is not None]


class Contents(NamedTuple):
    rows: int
    # A sum of the rows' hashes, since two databases may order text differently.
    checksum: int


def is_in_use(connection: Connection) -> bool:
    """A database that Hunch has only started on holds keys and perhaps a puzzle, which nobody will miss."""
    return any(connection.execute(select(one).limit(1)).first() for one in (players, groups))


def lock_all(connection: Connection) -> None:
    """Keep other writers out until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")


def replace_rows(target: Connection, source: Connection) -> dict[str, Contents]:
    """Both must have the current schema. The caller commits."""
    for one in reversed(metadata.sorted_tables):
        target.execute(delete(one))
    for one in metadata.sorted_tables:
        with source.execute(select(one).execution_options(yield_per=ROWS_AT_ONCE)) as rows:
            for batch in rows.partitions():
                target.execute(insert(one), [dict(zip(row._fields, map(_plain, row), strict=True)) for row in batch])
    # Old buttons hold ids, so those of deleted rows must not be given out again either.
    for one in _COUNTED:
        _count_from(target, one, max(_last_id(source, one), _last_id(target, one)))
    expected, copied = contents(source), contents(target)
    if differing := [name for name in expected if expected[name] != copied[name]]:
        raise DatabaseError(f"The copy of {', '.join(differing)} differs from the original, so nothing was changed")
    return copied


def contents(connection: Connection) -> dict[str, Contents]:
    return {one.name: _contents(connection, one) for one in metadata.sorted_tables}


def _contents(connection: Connection, one: Table) -> Contents:
    count = checksum = 0
    with connection.execute(select(one).execution_options(yield_per=ROWS_AT_ONCE)) as rows:
        for row in rows:
            count += 1
            checksum += int.from_bytes(hashlib.sha256(repr([_plain(value) for value in row]).encode()).digest())
    return Contents(count, checksum)


def _plain(value: object) -> object:
    return utc(value) if isinstance(value, datetime) else value


def _last_id(connection: Connection, one: Table) -> int:
    if connection.dialect.name == "sqlite":
        counter = connection.scalar(select(_SQLITE_COUNTERS.c.seq).where(_SQLITE_COUNTERS.c.name == one.name))
    else:
        sequence = connection.scalar(select(func.pg_get_serial_sequence(one.name, "id")))
        counter = connection.scalar(text(f"SELECT last_value FROM {sequence} WHERE is_called"))
    return int(max(counter or 0, connection.scalar(select(func.max(one.c.id))) or 0))


def _count_from(connection: Connection, one: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(delete(_SQLITE_COUNTERS).where(_SQLITE_COUNTERS.c.name == one.name))
        connection.execute(insert(_SQLITE_COUNTERS).values(name=one.name, seq=last))
    elif last:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(one.name, "id"), last)))
