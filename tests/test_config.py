import logging

import pytest

from bot.config import load_settings
from bot.env_file import SettingsError
from bot.logs import Redactor


@pytest.mark.parametrize(
    "text",
    [
        "HUNCH_TELEGRAM_TOKEN=1:abc",
        "\ufeffHUNCH_TELEGRAM_TOKEN=1:abc\r\n",
        'export HUNCH_TELEGRAM_TOKEN = "1:abc"  # mine\n',
        "# Hunch\n\n HUNCH_TELEGRAM_TOKEN='1:abc' \nHUNCH_DISCORD_TOKEN=\n",
    ],
)
def test_env_files_as_people_save_them(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    settings = load_settings({}, tmp_path / ".env")
    assert (settings.telegram_token, settings.discord_token) == ("1:abc", None)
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
        (b"HUNCH_LOG_LEVEL=loud", "one of"),
    ],
)
def test_a_fault_is_named_without_showing_the_token(tmp_path, content, message):
    (tmp_path / ".env").write_bytes(content)
    with pytest.raises(SettingsError, match=message) as error:
        load_settings({}, tmp_path / ".env")
    assert "abc" not in str(error.value)


def test_tokens_are_cut_from_messages_and_tracebacks():
    error = ValueError("/bot1%3Aabc/getMe and /interactions/5/abc.def/callback")
    record = logging.LogRecord("x", logging.ERROR, "", 0, "token %s", ("1:abc",), (ValueError, error, None))
    line = Redactor(["1:abc"]).format(record)
    assert line.count("[token]") == 3
    assert "abc" not in line
