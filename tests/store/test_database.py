import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy.dialects import postgresql
from sqlalchemy.schema import CreateTable

from bot.chat import notices
from bot.store.addresses import DatabaseError
from bot.store.database import open_database
from bot.store.records import Conflict
from bot.store.tables import metadata
from engine import game as games
from engine.difficulty import Difficulty
from engine.game import Hidden, Mode
from tests.chat.conftest import Player


async def test_the_migrations_build_the_tables_that_the_code_uses(database_url):
    async with open_database(database_url) as database, database.reads.connect() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


def test_the_schema_compiles_for_postgresql():
    dialect = postgresql.dialect()
    assert "BIGSERIAL" in "".join(str(CreateTable(table).compile(dialect=dialect)) for table in metadata.sorted_tables)


async def test_a_database_from_a_newer_release_is_refused(database_url, tmp_path):
    async with open_database(database_url):
        pass
    with closing(sqlite3.connect(tmp_path / "hunch.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="newer release"):
        async with open_database(database_url):
            pass


@pytest.mark.parametrize("address", ["hunch.db", "sqlite://", "nosuch://x", "sqlite:///{}", "sqlite:///{}/junk"])
async def test_a_bad_address_gets_a_clear_error(address, tmp_path):
    (tmp_path / "junk").write_text("This is no database. " * 20)
    with pytest.raises(DatabaseError):
        async with open_database(address.format(tmp_path)):
            pass


async def test_a_second_attempt_at_a_daily_is_a_conflict(store, knowledge, clock):
    player = (await store.players.add("discord", "1", "Ann", clock())).id
    game = games.start(knowledge, Mode.DAILY, Difficulty.NORMAL, Hidden("dog", 3), puzzle=8)
    session = await store.games.begin(player, game, None, clock())
    with pytest.raises(Conflict):
        await store.games.begin(player, game, None, clock())
    assert (await store.games.daily(player, 8)).id == session.id


async def test_the_first_draw_and_the_keys_are_kept(store):
    assert [await store.puzzles.keep(1, Hidden(secret, 2)) for secret in ("dog", "cat")] == [Hidden("dog", 2)] * 2
    assert (
        await store.puzzles.private_key("a")
        == await store.puzzles.private_key("a")
        != await store.puzzles.private_key("b")
    )


async def test_a_failed_commit_reports_no_progress_and_loses_nothing(conversation, clock, store, monkeypatch):
    ann = Player(conversation, clock, "ann")
    await ann.command("secret")
    with monkeypatch.context() as patch:
        # The result is the last thing that the transaction writes.
        patch.setattr("bot.store.games._result_values", lambda *_: 1 / 0)
        await ann.command("quit")
    assert ann.replies == [notices.FAULT]
    assert not (await ann.view()).over
