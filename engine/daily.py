"""The calendar of puzzles, and the drawing of secrets."""

import hmac
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from random import Random

from engine.game import Hidden
from engine.keeper import draw_lie
from engine.knowledge import Knowledge, Pool

FIRST_DAY = date(2026, 12, 25)
GRACE = timedelta(hours=1)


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


def draw_daily(knowledge: Knowledge, salt: str, puzzle: int, used: Iterable[str]) -> Hidden:
    """Deal the pool in an order that only the salt reveals.

    The puzzle's number picks the place, so installations with one salt and one base agree, whenever each started. Where
    a knowledge update has moved the places, it walks on to a secret that has been used least.
    """

    def keyed(text: str) -> bytes:
        return hmac.digest(salt.encode(), text.encode(), "sha256")

    deck = sorted(knowledge.pool(Pool.DAILY), key=keyed)
    uses = Counter(knowledge.thing(secret).id for secret in used if secret in knowledge.thing_index)
    place = (puzzle - 1) % len(deck)
    return Hidden(min(deck[place:] + deck[:place], key=uses.__getitem__), draw_lie(Random(keyed(f"lie {puzzle}"))))


def draw_practice(
    knowledge: Knowledge, random: Random, dailies: Collection[str], recent: Collection[str] = ()
) -> Hidden:
    """Never one of the open `dailies`, and one of the player's `recent` secrets only if there is no other."""
    barred = {knowledge.thing(secret).id for secret in dailies}
    pool = [secret for secret in knowledge.pool(Pool.PRACTICE) if secret not in barred]
    return Hidden(random.choice([secret for secret in pool if secret not in recent] or pool), draw_lie(random))


def streak(played: Collection[int], puzzle: int) -> int:
    """How many puzzles in a row were played, ending with this one."""
    length = 0
    while puzzle - length in played:
        length += 1
    return length
