"""Keep a party within a group's 20 messages a minute, by sending only its latest board."""

import asyncio
import time
from dataclasses import dataclass

from cachetools import TTLCache

# Seconds between a party's boards. It leaves a few messages a minute for the rest of the group.
GAP = 3.5
PARTIES = 10_000


@dataclass
class _Queue:
    next_at: float = 0
    arrivals: int = 0


class Pace:
    def __init__(self) -> None:
        self._queues: TTLCache[str, _Queue] = TTLCache(PARTIES, 60)

    async def turn(self, key: str) -> bool:
        """Wait until a board may go. False means that a newer one has come, so that this one need not."""
        queue = self._queues[key] = self._queues.get(key, _Queue())
        mine = queue.arrivals = queue.arrivals + 1
        if (wait := queue.next_at - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if mine == queue.arrivals:
            queue.next_at = time.monotonic() + GAP
        return mine == queue.arrivals
