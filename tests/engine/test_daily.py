from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine import daily
from engine.daily import Calendar
from engine.knowledge import Pool


@pytest.fixture
def small(knowledge):
    """A base whose only secrets are twelve things."""
    things = [replace(thing, pool=Pool.DAILY if row < 12 else Pool.NEVER) for row, thing in enumerate(knowledge.things)]
    return replace(knowledge, things=tuple(things))


def test_the_day_turns_at_midnight_in_the_zone():
    late = datetime(2026, 12, 25, 23, 59, tzinfo=UTC)
    assert [Calendar().puzzle_at(late + timedelta(minutes=minutes)) for minutes in (0, 1)] == [1, 2]
    assert Calendar(ZoneInfo("Pacific/Auckland")).puzzle_at(late) == 2


def test_a_puzzle_closes_an_hour_after_its_day():
    closing = datetime(2026, 12, 26, 1, tzinfo=UTC)
    assert Calendar().is_open(1, closing - timedelta(seconds=1))
    assert not Calendar().is_open(1, closing)


def test_a_clock_change_shortens_its_day():
    calendar = Calendar(ZoneInfo("Europe/Berlin"))
    puzzle = calendar.puzzle_at(datetime(2027, 3, 28, 12, tzinfo=UTC))
    assert calendar.ends(puzzle) - calendar.ends(puzzle - 1) == timedelta(hours=23)


def test_no_secret_repeats_until_the_pool_is_used_up_even_if_it_changes(small):
    grown = replace(
        small, things=tuple(replace(t, pool=Pool.DAILY) if t is small.things[12] else t for t in small.things)
    )
    used = []
    for puzzle in range(1, 27):
        used.append(daily.draw_daily(small if puzzle < 6 else grown, "salt", puzzle, used).secret)
    assert len(set(used[:13])) == len(set(used[13:])) == 13


def test_installations_with_one_salt_agree_whenever_they_started(knowledge):
    used = [daily.draw_daily(knowledge, "salt", puzzle, []).secret for puzzle in range(1, 9)]
    assert daily.draw_daily(knowledge, "salt", 9, used) == daily.draw_daily(knowledge, "salt", 9, [])
    assert used != [daily.draw_daily(knowledge, "other", puzzle, []).secret for puzzle in range(1, 9)]


def test_practice_never_hides_an_open_daily_even_when_all_else_is_recent(small):
    today, *others = small.pool(Pool.DAILY)
    random = Random(0)
    assert {daily.draw_practice(small, random, [today], others).secret for _ in range(200)} == set(others)


def test_practice_keeps_to_a_realm_and_avoids_recent_secrets_while_it_can(knowledge):
    pool = [secret for secret in knowledge.pool(Pool.PRACTICE) if knowledge.thing(secret).realm == "space"]
    fresh, *recent = pool
    assert daily.draw_practice(knowledge, Random(0), [], recent, "space").secret == fresh
    assert daily.draw_practice(knowledge, Random(0), [fresh], recent, "space").secret in recent
    assert daily.draw_practice(knowledge, Random(0), pool, [], "space").secret not in pool


def test_streaks_count_puzzle_numbers():
    assert [daily.streak({1, 3, 4, 5}, puzzle) for puzzle in (1, 2, 5)] == [1, 0, 3]
