"""`hunch forgive`: a day's outage breaks nobody's streak."""

from datetime import UTC, date, datetime

from bot.config import Settings
from bot.operator.errors import OperatorError
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import FIRST_DAY, Calendar, day_of


async def forgive(settings: Settings, days: list[str]) -> None:
    today = Calendar(settings.zone).puzzle_at(datetime.now(UTC))
    puzzles = sorted({_puzzle(day, today) for day in days})
    async with open_database(settings.database_url) as database:
        for puzzle in puzzles:
            spared = await Store(database).puzzles.forgive(puzzle)
            print(f"Hunch #{puzzle}, {day_of(puzzle)}, is forgiven. Streaks that reach it: {spared}")


def _puzzle(day: str, today: int) -> int:
    """A month ahead is allowed, for downtime that is planned."""
    try:
        puzzle = int(day.removeprefix("#")) if "-" not in day else (date.fromisoformat(day) - FIRST_DAY).days + 1
    except ValueError:
        puzzle = 0
    if not 1 <= puzzle <= today + 31:
        raise OperatorError(f"{day!r} is no puzzle. Give its number or its date, such as {today} or {day_of(today)}")
    return puzzle
