import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from engine.daily import Calendar
from engine.game import Hidden
from tests.processes import hunch

pytestmark = pytest.mark.usefixtures("knowledge")


@pytest.fixture
async def at_noon(store, database_url):
    """Settings under which the real day is far from its end, and its secret is known."""
    now = datetime.now(UTC)
    zone = f"Etc/GMT{now.hour - 12:+}"
    await store.puzzles.keep(Calendar(ZoneInfo(zone)).puzzle_at(now), Hidden("giraffe", 2))
    return {"timezone": zone, "database_url": database_url}


def test_a_whole_daily_its_card_and_the_ranking(tmp_path, monkeypatch, at_noon):
    monkeypatch.setenv("LOGNAME", "[red]ann[/red]")
    # Daily, a first answer, three suggested questions, giving up, and Share.
    code, out, _ = hunch(tmp_path, "play", stdin="1\nno\n/quit\n" + "1\n" * 3 + "give up\n1\n/top\nexit\n", **at_noon)
    assert code == 0
    assert "Question 2 of 20" in out
    assert re.search(r"\[red\]ann\[/red\] *\n *Hunch #\d+ 🧞", out)
    assert re.search(r"🏆 Hunch #\d+ *\n.* \[red\]ann\[/red\] · ", out)


def test_it_resumes_where_it_was_left_and_in_colour(tmp_path, monkeypatch):
    hunch(tmp_path, "play", stdin="/think\ny\nn\n")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    _, out, _ = hunch(tmp_path, "play")
    assert "Question 3 of 20" in out
    assert "\x1b[32mYes" in out
