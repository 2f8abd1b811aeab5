"""The database is full, locked or out of reach: a plain message, one line in the log, and then play goes on."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import asyncpg
import pytest
from sqlalchemy import make_url

from bot.chat import notices
from bot.chat.conversation import Conversation
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import Calendar
from tests.chat.conftest import Player
from tests.databases import sql


@pytest.fixture(autouse=True)
def _quiet():
    """Errors are expected here."""


def complaints(caplog):
    assert not any(record.exc_info for record in caplog.records)
    return " ".join(record.getMessage() for record in caplog.records)


@pytest.mark.only_on("sqlite")
async def test_a_full_disk(store, player, database_url, caplog):
    def limit(pages):
        return store.database.write(
            lambda connection: connection.exec_driver_sql(f"PRAGMA max_page_count={pages}").all()
        )

    crowd = [player(f"player {number}") for number in range(20)]
    await asyncio.gather(*(one.command("think") for one in crowd))
    await limit(1)
    saved = dict.fromkeys(crowd, 0)
    for _ in range(8):
        await asyncio.gather(*(one.type("dunno") for one in crowd))
        saved = {one: turns + (one.replies != [notices.FAULT]) for one, turns in saved.items()}
    assert "disk is full" in complaints(caplog)
    await limit(10**6)
    for one, turns in saved.items():
        assert f"Question {turns + 2} " in await one.type("dunno")
    assert sql(database_url, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.only_on("sqlite")
async def test_a_lock_is_waited_for_and_then_given_up_on(ann, database_url, monkeypatch, caplog):
    await ann.command("think")
    with closing(sqlite3.connect(make_url(database_url).database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with monkeypatch.context() as patch:
            patch.setattr("bot.store.sqlite.BUSY_SECONDS", 0.01)
            await ann.type("dunno")
        assert ann.replies == [notices.FAULT] and "locked" in complaints(caplog)
        monkeypatch.setattr("bot.store.sqlite.BUSY_SECONDS", 60)
        waiting = asyncio.create_task(ann.type("dunno"))
        await asyncio.wait([waiting], timeout=0.1)
        assert (await ann.view()).turns == 0 and not waiting.done()
    assert "Question 2 " in await waiting


@pytest.mark.only_on("postgres")
async def test_a_locked_table(reader, clock, database_url, monkeypatch, caplog):
    monkeypatch.setattr("bot.store.postgres.LOCK_SECONDS", 0.05)
    async with open_database(database_url) as database:
        ann = Player(Conversation(reader, Store(database), Calendar()), clock, "ann")
        await ann.command("think")
        other = await asyncpg.connect(database_url)
        await other.execute("BEGIN; LOCK TABLE games")
        await ann.type("dunno")
        await other.execute("ROLLBACK")
        await other.close()
        assert ann.replies == [notices.FAULT] and "lock" in complaints(caplog)
        monkeypatch.undo()
        await ann.command("resume")
        assert (await ann.view()).turns == 0


class Cable:
    """Passes connections on to the test's own server until it is cut."""

    def __init__(self, url):
        self._url, self._ends, self.port = url, [], 0

    async def plug(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self.port)
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        self._server.close()
        for end in self._ends:
            end.transport.abort()

    async def _join(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection(self._url.host, self._url.port)
        self._ends += [near_writer, far_writer]
        await asyncio.gather(self._pump(near_reader, far_writer), self._pump(far_reader, near_writer))

    async def _pump(self, reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)


@pytest.mark.only_on("postgres")
async def test_a_server_out_of_reach(reader, clock, database_url, caplog):
    url = make_url(database_url)
    cable = Cable(url)
    await cable.plug()
    async with open_database(url.set(host="127.0.0.1", port=cable.port).render_as_string(False)) as database:
        ann = Player(Conversation(reader, Store(database), Calendar()), clock, "ann")
        await ann.command("think")
        cable.cut()
        await ann.type("dunno")
        assert ann.replies == [notices.FAULT] and "unavailable" in complaints(caplog)
        await cable.plug()
        assert "Question 2 " in await ann.type("dunno")
    cable.cut()
