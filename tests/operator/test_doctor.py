import os

import pytest

from bot.operator import doctor
from tests.databases import sql
from tests.platforms.discord.fake import FakeDiscord
from tests.platforms.telegram.fake import FakeTelegram
from tests.processes import environment


@pytest.fixture
async def fakes():
    async with FakeDiscord() as discord, FakeTelegram() as telegram:
        yield discord, telegram


@pytest.fixture
def examine(fakes, knowledge, tmp_path, monkeypatch, capsys):
    """Returns the exit code, and the lines that are not ok."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(doctor, "start_logging", lambda *_: None)
    monkeypatch.setattr(doctor, "load", lambda: knowledge)
    monkeypatch.setattr(doctor, "LOW_DISK", 0)
    discord, telegram = fakes

    async def run(**settings):
        variables = discord.environment | telegram.environment | environment(**settings)
        for name in [name for name in os.environ if name.startswith("HUNCH_")]:
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        code, out = await doctor.examine(), capsys.readouterr().out
        assert discord.token not in out and telegram.token not in out and "wrong-token" not in out
        return code, [line for line in out.splitlines() if not line.startswith("ok")]

    return run


async def test_a_new_installation_is_well_and_nothing_is_changed(examine, fakes, tmp_path):
    discord, telegram = fakes
    assert await examine() == (0, [])
    assert list(tmp_path.iterdir()) == []
    assert {request.split()[0] for request in discord.requests} == {"GET"}
    assert [method for method, _ in telegram.calls] == ["getMe", "getWebhookInfo"]


@pytest.mark.parametrize(
    ("settings", "code", "mend"),
    [
        ({"discord_token": "wrong-token"}, 1, "Reset Token"),
        ({"discord_token": "Bot wrong-token"}, 1, "the token alone"),
        ({"telegram_token": "1:wrong-token"}, 1, "@BotFather"),
        ({"discord_token": "", "telegram_token": ""}, 1, "Write HUNCH_DISCORD_TOKEN="),
        ({"timezone": "Mars"}, 1, "Europe/Berlin"),
        ({"database_url": "hunch.db"}, 1, "sqlite:///hunch.db"),
        ({"encoder": "nowhere"}, 0, "set HUNCH_ENCODER"),
    ],
)
async def test_each_fault_comes_with_its_mend(examine, settings, code, mend):
    exit_code, (line,) = await examine(**settings)
    assert (exit_code, mend in line) == (code, True)


async def test_outages_too_few_shards_and_a_strange_webhook(examine, fakes):
    discord, telegram = fakes
    discord.shards_needed, telegram.webhook_url = 3, "https://other.example"
    code, (shards, webhook) = await examine(discord_shards="2")
    assert (code, "3 shards" in shards, "different webhook" in webhook) == (0, True, True)
    discord.rest_faults = [503]
    telegram.fail("getMe", description=None)
    code, lines = await examine()
    assert (code, ["Check the network" in line for line in lines]) == (1, [True, True])


async def test_it_neither_migrates_nor_accepts_a_newer_database(examine, database_url, blank_url):
    sql(blank_url, "SELECT 1")
    assert await examine(database_url=blank_url) == await examine(database_url=database_url) == (0, [])
    with pytest.raises(Exception, match="players"):
        sql(blank_url, "SELECT * FROM players")
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    code, (line,) = await examine(database_url=database_url)
    assert (code, "Upgrade Hunch" in line) == (1, True)


async def test_a_damaged_file_and_a_readable_env(examine, tmp_path):
    (tmp_path / "hunch.db").write_text("This is no database. " * 20)
    (tmp_path / ".env").touch()
    (tmp_path / ".env").chmod(0o644)
    code, (env, database) = await examine()
    assert (code, "chmod 600" in env, "hunch db restore" in database) == (1, True, True)
