import re

import pytest

from bot.chat.events import Group
from tests.chat.conftest import OPEN

pytestmark = pytest.mark.usefixtures("giraffes")


@pytest.fixture
def away(player):
    """Ann on the other platform."""
    return player("ann2", surface=OPEN, group=None, name="ann")


async def code(player):
    return re.search(r"/link (\S+)", await player.command("link"))[1]


async def test_linked_accounts_share_a_streak_and_one_attempt(ann, away, clock):
    await ann.solve()
    clock.advance(days=1)
    await away.solve()
    clock.advance(days=1)
    assert "Linked" in await away.command("link", (await code(ann)).lower())
    assert "3-day streak" in await away.solve(2)
    assert "I read it in 3" in await ann.command("daily")
    assert "3/3 solved" in await ann.command("top", "all")


async def test_of_two_attempts_the_first_to_finish_stands(ann, away, clock):
    await away.solve(5)
    clock.advance(minutes=1)
    await ann.solve()
    await away.command("link", await code(ann))
    assert "ann · 6 turns" in await ann.command("top")
    assert "I read it in 6" in await ann.command("daily")
    assert "solved 2 of 2" in await ann.command("me")


async def test_a_finished_attempt_closes_the_other_accounts_running_one(ann, away):
    await ann.command("daily")
    await away.fail()
    await away.command("link", await code(ann))
    assert "It stumped me" in await ann.command("daily")


async def test_a_code_works_once_for_a_while_and_across_platforms_only(ann, away, player, clock):
    stale = await code(ann)
    clock.advance(minutes=11)
    assert "out of date" in await away.command("link", stale)
    fresh = await code(ann)
    assert "your own code" in await ann.command("link", fresh)
    assert "only one account" in await player("bob", group=Group("away")).command("link", fresh)
    assert "Linked" in await away.command("link", fresh)
    assert "wrong, used" in await player("cy", surface=OPEN, group=None).command("link", fresh)
