"""What each release stored must open, and play on. Never edit a dump: add one for each new format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.events import Group, Press
from bot.platforms.bridge import SURFACE
from tests.chat.conftest import Player

RELEASES = Path(__file__).parent / "releases"


@pytest.fixture(params=sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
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


@pytest.mark.parametrize("database_url", [RELEASES / "0.2.0.sql"], indirect=True, ids=["0.2.0"])
async def test_its_settings_parties_lessons_and_posts_carry_on(conversation, store, clock, no_errors_logged):
    dee, eve, fay = (Player(conversation, clock, user, Group("den"), SURFACE) for user in ("dee", "eve", "fay"))
    assert "Practice: hard" in await dee.command("settings")
    assert "Dee · 4 turns" in await eve.command("top")
    assert "Sharpshooter" in await dee.command("me")
    assert "A thing that I was taught" in await eve.command("codex", "Wobbles")
    assert "3. Is it alive?" in await eve.type("is it alive")
    assert "Question 2" in await fay.command("resume")
    assert [flagged.flag.trait for flagged in await store.reports.flagged()] == ["alive"]
    assert [testimony.thing for testimony in await store.reports.testimonies()] == ["toaster"]
    clock.advance(hours=6)
    assert [post.reply.to async for post in conversation.herald.due(SURFACE.name, clock())] == [Group("den")]
