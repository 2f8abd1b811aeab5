import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli
from bot.chat.conversation import Conversation
from bot.config import Settings
from bot.operator import backups
from bot.operator.errors import OperatorError
from bot.store import copying
from bot.store.addresses import DatabaseError, parse_url
from bot.store.database import open_database
from bot.store.snapshots import url_of
from bot.store.store import Store
from engine.daily import Calendar
from tests.chat.conftest import Player
from tests.databases import postgres_database, sql


@pytest.fixture
async def ann(conversation, clock, tmp_path, monkeypatch):
    """She has a result and a game in progress, and a later game than hers has been deleted."""
    monkeypatch.chdir(tmp_path)
    ann, bob = Player(conversation, clock, "ann", name="Ann 🧞 O'Neil"), Player(conversation, clock, "bob")
    await ann.fail()
    await ann.command("think")
    await ann.press("Yes")
    await bob.command("think")
    store = conversation.genie.store
    await store.privacy.erase((await store.players.find(bob.surface.name, "bob")).id, oldest_open=8)
    return ann


async def assert_plays_on(ann, address, reader):
    async with open_database(address) as database:
        ann.conversation = Conversation(reader, Store(database), Calendar())
        assert "Question 3 " in await ann.press("No")
        assert "Ann 🧞 O'Neil" in await ann.command("top")
        await ann.command("secret")
    assert sql(address, "SELECT max(id) FROM games") == [(4,)]


async def test_a_backup_restores_to_a_new_database(ann, database_url, blank_url, reader, tmp_path):
    path = await backups.back_up(parse_url(database_url), tmp_path / "backups" / "monday.db")
    assert (list(path.parent.iterdir()), path.stat().st_mode & 0o777) == ([path], 0o600)
    await backups.restore(path, parse_url(blank_url), replace=False)
    await assert_plays_on(ann, blank_url, reader)


async def test_a_backup_taken_during_play_is_of_one_moment(ann, database_url, clock, tmp_path):
    backing_up = asyncio.create_task(backups.back_up(parse_url(database_url), tmp_path))
    while not backing_up.done():
        await Player(ann.conversation, clock, f"player {len(sql(database_url, 'SELECT id FROM players'))}").fail()
    backup = f"sqlite:///{await backing_up}"
    counted = sql(backup, "SELECT count(DISTINCT player_id) FROM standings")
    assert sql(backup, "SELECT count(*) FROM results") == counted != [(0,)]


async def test_restoring_over_players_needs_the_flag_and_keeps_them(ann, database_url, tmp_path, capsys):
    url = parse_url(database_url)
    path = await backups.back_up(url, tmp_path)
    await ann.press("No")
    with pytest.raises(OperatorError, match="--replace"):
        await backups.restore(path, url, replace=False)
    assert (await ann.view()).turns == 2
    await backups.restore(path, url, replace=True)
    assert (await ann.view()).turns == 1
    (kept,) = tmp_path.glob("hunch-before-restore-*.db")
    assert kept.name in capsys.readouterr().out
    assert sql(f"sqlite:///{kept}", "SELECT revision FROM games WHERE running") == [(2,)]


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "newer"])
async def test_a_bad_backup_changes_nothing(ann, database_url, tmp_path, fault):
    path = await backups.back_up(parse_url(database_url), tmp_path / "backup.db")
    if fault == "missing":
        path.unlink()
    elif fault == "newer":
        sql(f"sqlite:///{path}", "UPDATE alembic_version SET version_num = '9999'")
    else:
        path.write_bytes({"empty": b"", "text": b"SELECT 1;\n" * 99, "cut short": path.read_bytes()[:20_000]}[fault])
    with pytest.raises((DatabaseError, OperatorError)):
        await backups.restore(path, parse_url(database_url), replace=True)
    assert "Question 3 " in await ann.press("No")


async def test_the_first_releases_file_restores_and_is_left_as_it_was(blank_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "store/releases/0.1.0.sql").read_text(encoding="utf-8"))
    before = (tmp_path / "old.db").read_bytes()
    await backups.restore(tmp_path / "old.db", parse_url(blank_url), replace=False)
    assert sql(blank_url, "SELECT name FROM players ORDER BY name") == [("ann",), ("bob",), ("cy",)]
    assert (tmp_path / "old.db").read_bytes() == before


@pytest.mark.only_on("sqlite")
async def test_an_installation_moves_to_postgresql(ann, database_url, postgres_server, reader):
    with postgres_database(postgres_server) as target:
        await backups.copy(parse_url(database_url), parse_url(target))
        await assert_plays_on(ann, target, reader)
        with pytest.raises(OperatorError, match="in use"):
            await backups.copy(parse_url(database_url), parse_url(target))


async def test_a_copy_that_differs_is_undone(ann, database_url, blank_url, monkeypatch):
    monkeypatch.setattr(copying, "_count_from", lambda target, *_: target.exec_driver_sql("UPDATE games SET last = ''"))
    with pytest.raises(DatabaseError, match="games differs"):
        await backups.copy(parse_url(database_url), parse_url(blank_url))
    assert sql(blank_url, "SELECT * FROM players") == []


async def test_a_copy_that_would_miss_a_turn_is_undone(ann, database_url, tmp_path, monkeypatch):
    fill = backups._fill

    async def overtaken(*connections):
        copied = await fill(*connections)
        await ann.press("No")
        return copied

    monkeypatch.setattr(backups, "_fill", overtaken)
    with pytest.raises(OperatorError, match="Stop the bot"):
        await backups.copy(parse_url(database_url), url_of(tmp_path / "copy.db"))
    assert sql(f"sqlite:///{tmp_path / 'copy.db'}", "SELECT * FROM players") == []


@pytest.mark.only_on("sqlite")
def test_the_commands(ann, monkeypatch, capsys):
    def hunch(*arguments, database_url="sqlite:///hunch.db"):
        monkeypatch.setattr(cli, "load_settings", lambda: Settings(database_url=database_url))
        return cli.main(["db", *arguments]), capsys.readouterr().out.strip()

    monkeypatch.setattr(cli, "start_logging", lambda *_: None)
    code, path = hunch("backup")
    assert (code, hunch("backup", path)[0]) == (0, 2)
    for code, out in (hunch("restore", path, database_url="sqlite:///new.db"), hunch("copy", "sqlite:///copy.db")):
        assert (code, "players: 1, games: 2, results: 1" in out) == (0, True)
