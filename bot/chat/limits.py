"""How much one player may send, and how fast. Both are well above real play."""

from cachetools import TTLCache

from bot.chat.events import Action, Command, Press

# Characters. No platform delivers a longer message.
LONGEST_TEXT = 4096
# A player may send this many events at once, and then this many a second.
BURST, RATE = 100, 2.0
PLAYERS_WATCHED = 50_000


def is_oversized(action: Action) -> bool:
    name = action.button if isinstance(action, Press) else action.name if isinstance(action, Command) else ""
    return max(len(name), len(action.text or "")) > LONGEST_TEXT


class FloodGate:
    """A leaking bucket for each account. One that has had time to run empty is forgotten."""

    def __init__(self) -> None:
        self._empty_at: TTLCache[tuple[str, str], float] = TTLCache(PLAYERS_WATCHED, BURST / RATE)

    def admits(self, platform: str, user: str, now: float) -> bool:
        empty_at = max(self._empty_at.get((platform, user), now), now) + 1 / RATE
        if empty_at - now > BURST / RATE:
            return False
        self._empty_at[platform, user] = empty_at
        return True
