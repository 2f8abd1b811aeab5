"""`hunch doctor`: check what the bot needs, and say how to mend it. The database is left as it is."""

import asyncio
import os
import shutil
import socket
import stat
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import platformdirs
from sqlalchemy import URL, func, select

from bot.config import Settings, load_settings
from bot.env_file import SettingsError
from bot.logs import start_logging
from bot.operator.findings import Finding, Grade
from bot.operator.token_checks import check_discord, check_telegram
from bot.store import schema
from bot.store.addresses import DatabaseError, explained, is_sqlite, parse_url, shown
from bot.store.snapshots import damage, file_of, snapshot
from bot.store.tables import players
from kb.cache import KnowledgeError, load
from kb.encoder import OFF, load_encoder

LOW_DISK = 200 * 2**20
_MAY_CREATE = select(func.has_schema_privilege(func.current_schema(), "CREATE"))


async def examine() -> int:
    """Return 1 if anything failed."""
    grades = set()
    async for finding in _findings():
        print(finding, flush=True)
        grades.add(finding.grade)
    return int(Grade.FAIL in grades)


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding(Grade.FAIL, "Settings", str(error))
        return
    start_logging(settings.log_level, settings.secrets)
    for finding in _check_settings(settings):
        yield finding
    for check, token in ((check_discord, settings.discord_token), (check_telegram, settings.telegram_token)):
        if token:
            async for finding in check(settings, token):
                yield finding
    async for finding in _check_database(settings):
        yield finding
    for finding in await asyncio.to_thread(list, _check_knowledge(settings)):
        yield finding


def _check_settings(settings: Settings) -> Iterator[Finding]:
    if settings.secrets:
        yield Finding(Grade.OK, "Settings", f"The day turns at midnight, {settings.zone}")
    else:
        mend = f"Write HUNCH_DISCORD_TOKEN=... or HUNCH_TELEGRAM_TOKEN=... into {Path('.env').absolute()}"
        yield Finding(Grade.FAIL, "Settings", f"No token is set. {mend}")
    for doubt in settings.doubts:
        yield Finding(Grade.WARN, "Settings", doubt)
    if os.name == "posix" and Path(".env").is_file() and Path(".env").stat().st_mode & stat.S_IROTH:
        yield Finding(Grade.WARN, "Settings", "Every user of this machine can read .env. Run: chmod 600 .env")
    webhook = settings.telegram_webhook_address if settings.telegram_webhook_url else None
    for name, address in (("MONITOR_ADDRESS", settings.monitor_address), ("TELEGRAM_WEBHOOK_ADDRESS", webhook)):
        try:
            if address:
                socket.create_server(address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET).close()
        except OSError as error:
            mend = f"Unless Hunch is running there already, change HUNCH_{name}"
            yield Finding(Grade.WARN, "Settings", f"Cannot listen: {error.strerror}. {mend}")


async def _check_database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        url = parse_url(settings.database_url)
        if is_sqlite(url):
            for finding in _check_disk(file_of(url)):
                yield finding
        yield await _check_contents(url)
    except DatabaseError as error:
        yield Finding(Grade.FAIL, "Database", str(error))


def _check_disk(file: Path) -> Iterator[Finding]:
    folder = next(parent for parent in file.parents if os.path.exists(parent))
    # SQLite keeps its journal beside the file.
    for path in (folder, file):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            yield Finding(Grade.FAIL, "Database", f"Cannot write to {path}. Give it to this user, with chown")
    if not folder.is_dir() or os.path.isdir(file):
        yield Finding(Grade.FAIL, "Database", f"{file} cannot be a file. Change HUNCH_DATABASE_URL")
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK:
        yield Finding(Grade.WARN, "Database", f"Only {free // 2**20} MB are free in {folder}. Make room")


async def _check_contents(url: URL) -> Finding:
    if is_sqlite(url) and not os.path.exists(file_of(url)):  # noqa: ASYNC240
        return Finding(Grade.OK, "Database", f"The first start will create {file_of(url)}")
    restore = "Move it aside, and run `hunch db restore FILE`"
    try:
        with explained(f"Cannot open {shown(url)}"):
            async with snapshot(url) as connection:
                if fault := await damage(connection):
                    return Finding(Grade.FAIL, "Database", f"{shown(url)} is damaged: {fault}. {restore}")
                if await connection.run_sync(schema.is_current):
                    total = await connection.scalar(select(func.count()).select_from(players))
                    return Finding(Grade.OK, "Database", f"{shown(url)} is up to date. Players: {total:,}")
                if not (is_sqlite(url) or await connection.scalar(_MAY_CREATE)):
                    mend = "Make it the database's owner: ALTER DATABASE name OWNER TO user"
                    return Finding(Grade.FAIL, "Database", f"Its user may not create tables. {mend}")
                return Finding(Grade.OK, "Database", f"The next start will bring {shown(url)} up to date")
    except schema.NewerDatabase:
        raise
    except DatabaseError as error:
        mend = f"If it is damaged: {restore}" if is_sqlite(url) else "Check the server, and HUNCH_DATABASE_URL"
        return Finding(Grade.FAIL, "Database", f"{error}. {mend}")


def _check_knowledge(settings: Settings) -> Iterator[Finding]:
    try:
        knowledge = load()
    except KnowledgeError as error:
        yield Finding(Grade.FAIL, "Knowledge", str(error))
        return
    yield Finding(Grade.OK, "Knowledge", f"{len(knowledge.things):,} things by {len(knowledge.traits):,} traits")
    if (settings.encoder or "").lower() == OFF:
        yield Finding(Grade.OK, "Model", "The sentence encoder is switched off")
    elif load_encoder(settings.encoder, platformdirs.user_cache_path("hunch")):
        yield Finding(Grade.OK, "Model", "The sentence encoder loads")
    else:
        mend = "Let this machine reach huggingface.co once, or set HUNCH_ENCODER to a folder with the model, or to off"
        yield Finding(Grade.WARN, "Model", f"Without the sentence encoder, fewer wordings are understood. {mend}")
