"""Bring the schema up to date, inside the caller's transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

import migrations
from bot.store import standings
from bot.store.addresses import DatabaseError

# The key of a PostgreSQL advisory lock. Every release must use the same one.
MIGRATING = int.from_bytes(b"hunch")


class NewerDatabase(DatabaseError):
    def __init__(self) -> None:
        super().__init__("The database was written by a newer release of Hunch. Upgrade Hunch; nothing was changed.")


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def is_current(connection: Connection) -> bool:
    """Raises NewerDatabase if this release does not know its revision."""
    scripts, revision = ScriptDirectory.from_config(_config(connection)), revision_of(connection)
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise NewerDatabase
    return revision == scripts.get_current_head()


def upgrade(connection: Connection) -> None:
    """Of processes that start together one migrates, and the others wait. On SQLite the write lock sees to that."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATING)))
    if is_current(connection):
        return
    try:
        command.upgrade(_config(connection), "head")
        standings.rebuild_all(connection)
    except Exception as error:
        reason = (str(getattr(error, "orig", error)).splitlines() or [type(error).__name__])[0]
        raise DatabaseError(f"Upgrading the database failed, and nothing was changed: {reason}") from error
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise DatabaseError("A migration would have broken the database's links, so nothing was changed.")


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    return config
