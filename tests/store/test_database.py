import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.chat import notices
from bot.store.addresses import DatabaseError, parse_url, shown
from bot.store.database import open_database
from bot.store.records import Conflict
from bot.store.tables import metadata
from engine import game as games
from engine.difficulty import Difficulty
from engine.game import Hidden, Mode
from tests.chat.conftest import Player


async def test_the_migrations_build_the_tables_that_the_code_uses(database_url):
    async with open_database(database_url) as database:
        assert await database.read(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []


@pytest.mark.parametrize("address", ["hunch.db", "sqlite://", "nosuch://x", "sqlite:///{}", "sqlite:///{}/junk"])
async def test_a_bad_address_gets_a_clear_error(address, tmp_path):
    (tmp_path / "junk").write_text("This is no database. " * 20)
    with pytest.raises(DatabaseError):
        async with open_database(address.format(tmp_path)):
            pass


def test_a_hosting_services_address_is_understood_and_shown_without_its_password():
    url = parse_url("postgres://ann:s%40fe@db.example/hunch?sslmode=require")
    assert (url.drivername, url.password, dict(url.query)) == ("postgresql+asyncpg", "s@fe", {"ssl": "require"})
    assert shown(url) == "postgresql://ann:***@db.example/hunch"


@pytest.mark.parametrize(("address", "words"), [("ann:s@fe@db.example/x", "%40"), ("db.example/x?colour=1", "colour")])
def test_a_slip_in_a_postgresql_address_is_named(address, words):
    with pytest.raises(DatabaseError, match=words):
        parse_url(f"postgresql://{address}")


@pytest.mark.only_on("postgres")
async def test_a_missing_postgresql_database_is_one_line_without_the_password(blank_url):
    with pytest.raises(DatabaseError, match="does not exist") as raised:
        async with open_database(blank_url + "_not"):
            pass
    assert f":{parse_url(blank_url).password}@" not in str(raised.value)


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
