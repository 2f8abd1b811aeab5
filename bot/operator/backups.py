"""`hunch db`: back up, restore and move the database. A backup is a SQLite file, whatever it was taken from."""

import argparse
import os
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.config import Settings
from bot.operator.errors import OperatorError
from bot.store import copying, schema
from bot.store.addresses import DatabaseError, explained, is_sqlite, parse_url, shown
from bot.store.copying import Contents
from bot.store.database import migrate
from bot.store.snapshots import connected, damage, file_of, snapshot, url_of


def describe(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    backup = actions.add_parser("backup", help="write a checked copy to a new file, even while the bot runs")
    backup.add_argument("path", type=Path, nargs="?", default=Path(), metavar="PATH", help="a new file, or a folder")
    restore = actions.add_parser("restore", help="load a backup; stop the bot first")
    restore.add_argument("path", type=Path, metavar="FILE")
    restore.add_argument("--replace", action="store_true", help="back up a database that is in use, then replace it")
    copy = actions.add_parser("copy", help="move everything to an empty database, and verify it; stop the bot first")
    copy.add_argument("source", nargs="?", metavar="FROM", help="a database's URL; by default HUNCH_DATABASE_URL")
    copy.add_argument("target", metavar="TO", help="a database's URL")


async def run(settings: Settings, options: argparse.Namespace) -> None:
    if options.action == "copy":
        source = parse_url(options.source, "FROM") if options.source else parse_url(settings.database_url)
        await copy(source, parse_url(options.target, "TO"))
    elif options.action == "backup":
        print(await back_up(parse_url(settings.database_url), options.path))
    else:
        await restore(options.path, parse_url(settings.database_url), options.replace)


async def back_up(source: URL, place: Path, name: str = "hunch") -> Path:
    """The file appears only once it is whole and checked."""
    with explained(f"Cannot back up {shown(source)} to {place}"):
        path = _new_file(place, name)
        with TemporaryDirectory(prefix=".hunch-", dir=path.parent) as scratch:
            draft = Path(scratch) / "backup.db"
            if is_sqlite(source):
                async with connected(source) as connection:
                    await connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                await _export(source, url_of(draft))
            await _check(url_of(draft), shown(source))
            _publish(draft, path)
    return path


async def restore(path: Path, target: URL, replace: bool) -> None:
    with explained(f"Cannot restore {path}"), TemporaryDirectory(prefix="hunch-") as scratch:
        await _check(url_of(path), str(path))
        # A backup from an earlier release has to be migrated, and must itself stay as it is.
        source = url_of(await back_up(url_of(path), Path(scratch)))
        await migrate(source)
        await _prepare_to_restore(target, replace)
        async with snapshot(source) as original, connected(target) as connection:
            await connection.run_sync(copying.lock_all)
            copied = await _fill(connection, original)
            await connection.commit()
    print(f"Restored {path} to {shown(target)}: {_summary(copied)}")


async def copy(source: URL, target: URL) -> None:
    with explained(f"Cannot copy {shown(source)} to {shown(target)}"):
        await _check(source, shown(source))
        for url in (source, target):
            await migrate(url)
        async with connected(target) as connection:
            await connection.run_sync(copying.lock_all)
            if source == target or await connection.run_sync(copying.is_in_use):
                raise OperatorError(f"{shown(target)} is in use already. Copy to an empty database")
            async with snapshot(source) as original:
                copied = await _fill(connection, original)
            async with snapshot(source) as original:
                if await original.run_sync(copying.contents) != copied:
                    raise OperatorError(f"{shown(source)} changed meanwhile. Stop the bot, and copy it again")
            await connection.commit()
    print(f"Copied to {shown(target)}: {_summary(copied)}\nNow put that URL in HUNCH_DATABASE_URL, and start the bot.")


async def _prepare_to_restore(target: URL, replace: bool) -> None:
    try:
        with explained(f"Cannot read {shown(target)}"):
            await migrate(target)
            async with connected(target) as connection:
                if not await connection.run_sync(copying.is_in_use):
                    return
        if not replace:
            raise OperatorError(f"{shown(target)} has players. Stop the bot, and add --replace; they are saved first")
        folder = file_of(target).parent if is_sqlite(target) else Path()
        print(f"The database as it was is kept in {await back_up(target, folder, 'hunch-before-restore')}")
    except DatabaseError as error:
        way = "move it aside, with its -wal and -shm files" if is_sqlite(target) else "restore to a new database"
        raise OperatorError(f"{error}\nIf {shown(target)} is past repair, {way}.") from None


async def _export(source: URL, draft: URL) -> None:
    async with snapshot(source) as original:
        if not await original.run_sync(schema.is_current):
            raise OperatorError(f"{shown(source)} is empty, or from an earlier release. Back it up with pg_dump")
        await migrate(draft)
        async with connected(draft) as connection:
            await _fill(connection, original)
            await connection.commit()
            # So that the backup is one file, which opens on a read-only disk too.
            await connection.exec_driver_sql("PRAGMA journal_mode=DELETE")


async def _fill(target: AsyncConnection, source: AsyncConnection) -> dict[str, Contents]:
    assert source.sync_connection is not None
    return await target.run_sync(copying.replace_rows, source.sync_connection)


async def _check(url: URL, called: str) -> None:
    async with snapshot(url) as connection:
        if fault := await damage(connection):
            raise OperatorError(f"{called} is damaged: {fault}")
        if not await connection.run_sync(schema.revision_of):
            raise OperatorError(f"{called} is not a database of Hunch's")


def _new_file(place: Path, name: str) -> Path:
    path = place / f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if place.is_dir() else place
    if path.exists():
        raise OperatorError(f"{path} exists already. Give a new name, or a folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _publish(draft: Path, path: Path) -> None:
    # It holds the keys from which every daily secret is drawn.
    draft.chmod(0o600)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.rename(path)


def _summary(copied: dict[str, Contents]) -> str:
    counts = ", ".join(f"{name}: {copied[name].rows:,}" for name in ("players", "games", "results"))
    return f"all {sum(table.rows for table in copied.values()):,} rows match the original ({counts})."
