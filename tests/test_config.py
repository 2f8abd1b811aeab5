import logging
from pathlib import Path

import pytest

from bot.config import NAMES, load_settings
from bot.env_file import SettingsError
from bot.logs import Redactor


@pytest.mark.parametrize(
    "text",
    [
        "HUNCH_TELEGRAM_TOKEN=1:abc",
        "\ufeffHUNCH_TELEGRAM_TOKEN=1:abc\r\n",
        'export HUNCH_TELEGRAM_TOKEN = "1:abc"  # mine\n',
        "# Hunch\n\n HUNCH_TELEGRAM_TOKEN='1:abc' \nHUNCH_DISCORD_TOKEN=\n",
        "HUNCH_TELEGRAM_TOKEN=1:abc\nHUNCH_TELEGRAM_TOKEN=\nPOSTGRES_PASSWORD=x",
    ],
)
def test_env_files_as_people_save_them(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    settings = load_settings({}, tmp_path / ".env")
    assert (settings.telegram_token, settings.discord_token) == ("1:abc", None)
    assert settings.doubts == ()
    assert "abc" not in repr(settings)


def test_the_environment_wins(tmp_path):
    (tmp_path / ".env").write_text("HUNCH_DAILY_SALT=file")
    assert load_settings({"HUNCH_DAILY_SALT": "environment"}, tmp_path / ".env").daily_salt == "environment"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"A=1\n\nHUNCH_TELEGRAM_TOKEN: 1:abc\n", "line 3"),
        (b"1:abc\n", "line 1"),
        ("HUNCH_TELEGRAM_TOKEN=1:abc".encode("utf-16"), "UTF-8"),
        (b"HUNCH_TIMEZONE=Mars/Olympus", "no time zone"),
        (b"HUNCH_TELEGRAM_API_URL=localhost:8081", "must be a URL"),
        ("HUNCH_TELEGRAM_TOKEN=1:abc".encode("utf-16-le"), "UTF-8"),
        ("\nHUNCH_TELEGRAM_TOKEN=“1:abc”".encode(), "line 2: HUNCH_TELEGRAM_TOKEN is in curly quotes"),
        ("HUNCH_TELEGRAM_TOKEN=1:abc\u200b".encode(), "invisible"),
        (b'HUNCH_TELEGRAM_TOKEN="1:abc\nHUNCH_TIMEZONE=UTC', "line 1"),
        (b"HUNCH_MONITOR_ADDRESS=http://localhost", "a port"),
        (b"HUNCH_MONITOR_ADDRESS=70000", "a port"),
        (b"HUNCH_DISCORD_SHARDS=4-8/8", "from 0"),
        (b"HUNCH_DISCORD_SHARDS=0", "from 0"),
        (b"HUNCH_LOG_LEVEL=loud", "one of"),
    ],
)
def test_a_fault_is_named_without_showing_the_token(tmp_path, content, message):
    (tmp_path / ".env").write_bytes(content)
    with pytest.raises(SettingsError, match=message) as error:
        load_settings({}, tmp_path / ".env")
    assert "abc" not in str(error.value)


@pytest.mark.parametrize("name", ["HUNCH_DISCORD_TOKN", "DISCORD_TOKEN", "hunch_discord_token", "DISCORD_BOT_TOKEN"])
def test_a_misspelt_name_is_doubted(tmp_path, name):
    (tmp_path / ".env").write_text(f"{name}=abc")
    (doubt,) = load_settings({}, tmp_path / ".env").doubts
    assert doubt.endswith(f"has {name}, which is no setting. Did you mean HUNCH_DISCORD_TOKEN?")


def test_the_extension_that_notepad_adds_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text("HUNCH_DISCORD_TOKEN=abc")
    assert load_settings({}, tmp_path / ".env").doubts == (".env.txt is not read. Rename it to .env",)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("monitor_address", "", ("127.0.0.1", 9720)),
        ("monitor_address", "9000", ("127.0.0.1", 9000)),
        ("monitor_address", "[::]:9000", ("::", 9000)),
        ("monitor_address", "Off", None),
        ("discord_shards", "4", (range(4), 4)),
        ("discord_shards", "4-7/8", (range(4, 8), 8)),
        ("discord_shards", "0/2", (range(1), 2)),
    ],
)
def test_addresses_and_shards(tmp_path, name, value, expected):
    assert getattr(load_settings({f"HUNCH_{name.upper()}": value}, tmp_path / ".env"), name) == expected


@pytest.mark.parametrize("page", ["deploy/example.env", "docs/running.md"])
def test_every_setting_is_described(page):
    words = (Path(__file__).parent.parent / page).read_text(encoding="utf-8")
    assert [name for name in NAMES if f"HUNCH_{name}" not in words] == []


def test_tokens_are_cut_from_messages_and_tracebacks():
    error = ValueError("/bot1%3Aabc/getMe and /interactions/5/abc.def/callback")
    record = logging.LogRecord("x", logging.ERROR, "", 0, "token %s", ("1:abc",), (ValueError, error, None))
    line = Redactor(["1:abc"]).format(record)
    assert line.count("[token]") == 3
    assert "abc" not in line
