"""What the connections of one process share. Each shard is a client of its own, so that it fails alone."""

import asyncio
import time

from bot.config import Shards
from bot.platforms.hosting import Host

# Seconds. Discord lets a bot begin one session in this time.
IDENTIFY_GAP = 5.0
UNSHARDED = Shards(range(1), 1)


class Fleet:
    def __init__(self, host: Host, shards: Shards) -> None:
        self.shards, self._host = shards, host
        self._up: set[int] = set()
        self._queue, self._next_turn = asyncio.Lock(), 0.0

    async def wait_turn(self) -> None:
        """If another process takes the same moment, Discord turns one away, and the library tries again."""
        async with self._queue:
            if self.shards.total > 1:
                await asyncio.sleep(self._next_turn - time.monotonic())
                self._next_turn = time.monotonic() + IDENTIFY_GAP

    def report(self, shard: int, is_up: bool) -> None:
        self._up = self._up | {shard} if is_up else self._up - {shard}
        self._host.connected["discord"] = len(self._up) == len(self.shards.ids)
