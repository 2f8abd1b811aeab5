import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def _database(monkeypatch, database_url):
    monkeypatch.setenv("HUNCH_DATABASE_URL", database_url)
    monkeypatch.setattr("bot.cli.start_logging", lambda *_: None)


def test_a_day_is_a_number_or_a_date(capsys):
    assert main(["forgive", "1", "2026-12-26", "#2"]) == 0
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()] == ["Hunch #1", "Hunch #2"]


@pytest.mark.parametrize("day", ["0", "2020-01-01", "yesterday", "99999", "2027-13-01"])
def test_a_bad_day_forgives_none(capsys, day):
    assert main(["forgive", "1", day]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "is no puzzle" in printed.err) == ("", True)
