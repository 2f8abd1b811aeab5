"""What each release stored must open, and play on. Never edit a dump: add one for each new format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.events import Press
from bot.platforms.bridge import SURFACE
from tests.chat.conftest import Player


@pytest.fixture(params=sorted((Path(__file__).parent / "releases").glob("*.sql")), ids=lambda path: path.stem)
def database_url(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    return f"sqlite:///{tmp_path / 'old.db'}"


async def test_its_games_buttons_and_results_carry_on(conversation, clock, no_errors_logged):
    ann, bob = (Player(conversation, clock, user, surface=SURFACE) for user in ("ann", "bob"))
    await ann.do(Press("g:1:3:a:yes"))
    assert (await ann.view()).turns == 4
    assert "Can it fly? Yes" in await bob.command("resume")
    assert "You read me in 9 turns" in await bob.type("giraffe")
    assert "I lied at turn 2" in bob.text
    assert (await bob.command("top")).splitlines()[1:] == ["🥇 cy · 2 turns", "🥈 bob · 9 turns"]
