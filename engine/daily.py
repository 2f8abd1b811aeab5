"""The calendar of puzzles, and the drawing of secrets."""

import hmac
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from random import Random

from engine.game import Hidden
from engine.keeper import draw_lie
from engine.knowledge import Knowledge, Pool

FIRST_DAY = date(2026, 12, 25)
GRACE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    realms: tuple[str, ...]


# From Monday. Sunday has the realms that no other day has, and a share of all the rest.
THEMES = (
    Theme("Wild Monday", ("nature",)),
    Theme("Tasty Tuesday", ("food",)),
    Theme("Whatsit Wednesday", ("objects", "science")),
    Theme("Travel Thursday", ("places", "space")),
    Theme("Famous Friday", ("people", "history")),
    Theme("Showtime Saturday", ("fiction",)),
    Theme("Surprise Sunday", ()),
)
SUNDAY_TAKES_ONE_IN = 16


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo = UTC

    def puzzle_at(self, moment: datetime) -> int:
        return max((moment.astimezone(self.zone).date() - FIRST_DAY).days + 1, 1)

    def ends(self, puzzle: int) -> datetime:
        """In UTC, so that adding hours is right across a clock change."""
        return datetime.combine(FIRST_DAY + timedelta(days=puzzle), time(), self.zone).astimezone(UTC)

    def is_open(self, puzzle: int, moment: datetime) -> bool:
        return moment < self.ends(puzzle) + GRACE

    def oldest_open(self, moment: datetime) -> int:
        """Yesterday's puzzle for the first hour of the day, and then today's."""
        return self.puzzle_at(moment.astimezone(UTC) - GRACE)


def day_of(puzzle: int) -> date:
    return FIRST_DAY + timedelta(days=puzzle - 1)


def theme_of(puzzle: int) -> Theme:
    return THEMES[day_of(puzzle).weekday()]


def draw_daily(knowledge: Knowledge, salt: str, puzzle: int, used: Iterable[str]) -> Hidden:
    """Deal each weekday's part of the pool in an order that only the salt reveals.

    The puzzle's number picks the place, so installations with one salt and one base agree, whenever each started. Where
    a knowledge update has moved the places, or the theme is used up, it walks on to a secret that has been used least.
    """

    def keyed(text: str) -> bytes:
        return hmac.digest(salt.encode(), text.encode(), "sha256")

    def theme(secret: str) -> Theme:
        themed = (theme for theme in THEMES if knowledge.thing(secret).realm in theme.realms)
        return THEMES[-1] if keyed(secret)[-1] % SUNDAY_TAKES_ONE_IN == 0 else next(themed, THEMES[-1])

    pool = sorted(knowledge.pool(Pool.DAILY), key=keyed)
    deck = [secret for secret in pool if theme(secret) is theme_of(puzzle)]
    uses = Counter(knowledge.thing(secret).id for secret in used if secret in knowledge.thing_index)
    place = (puzzle - 1) // len(THEMES) % max(len(deck), 1)
    secret = min(deck[place:] + deck[:place] + pool[::-1], key=uses.__getitem__)
    return Hidden(secret, draw_lie(Random(keyed(f"lie {puzzle}"))))


def draw_practice(
    knowledge: Knowledge,
    random: Random,
    dailies: Collection[str],
    recent: Collection[str] = (),
    realm: str | None = None,
) -> Hidden:
    """Never one of the open `dailies`, and one of the player's `recent` secrets only if there is no other."""
    barred = {knowledge.thing(secret).id for secret in dailies}
    # Among this many, one is allowed if any is. Sifting the whole pool would take longer than a turn.
    enough = len(barred) + len(recent) + 1
    for pool in (_practice_pool(knowledge, realm), _practice_pool(knowledge, None)):
        if drawn := [secret for secret in random.sample(pool, min(enough, len(pool))) if secret not in barred]:
            break
    return Hidden(next((secret for secret in drawn if secret not in recent), drawn[0]), draw_lie(random))


@lru_cache(maxsize=32)
def _practice_pool(knowledge: Knowledge, realm: str | None) -> list[str]:
    return [secret for secret in knowledge.pool(Pool.PRACTICE) if realm in (None, knowledge.thing(secret).realm)]


def streak(played: Collection[int], puzzle: int, forgiven: Collection[int] = ()) -> int:
    """How many puzzles in a row were played, ending with this one. A forgiven one that was missed breaks nothing."""
    length = 0
    while puzzle in played or puzzle in forgiven:
        length += puzzle in played
        puzzle -= 1
    return length


def current_streak(played: Collection[int], today: int, forgiven: Collection[int] = ()) -> int:
    """It lives on while today's puzzle can still be played."""
    return streak(played, today, {*forgiven, today})


def best_streak(played: Collection[int], forgiven: Collection[int] = ()) -> int:
    runs: dict[int, int] = {}
    for puzzle in sorted({*played, *forgiven}):
        runs[puzzle] = runs.get(puzzle - 1, 0) + (puzzle in played)
    return max(runs.values(), default=0)
