"""Deal new games: today's puzzle, or practice that cannot spoil it."""

import asyncio
from datetime import datetime
from random import Random

from bot.store.store import Store
from engine import daily, game
from engine.daily import Calendar
from engine.difficulty import Difficulty
from engine.game import Game, Hidden, Mode
from engine.knowledge import Knowledge


class Dealer:
    def __init__(
        self, knowledge: Knowledge, store: Store, calendar: Calendar, salt: str | None, random: Random
    ) -> None:
        self._knowledge, self._store, self._calendar, self._salt, self._random = (
            knowledge,
            store,
            calendar,
            salt,
            random,
        )

    async def daily(self, puzzle: int) -> Game:
        hidden = await self._puzzle(puzzle)
        return await asyncio.to_thread(game.start, self._knowledge, Mode.DAILY, Difficulty.NORMAL, hidden, puzzle)

    async def practice(self, player: int, mode: Mode, difficulty: Difficulty, at: datetime) -> Game:
        hidden = None
        if mode is not Mode.THINK:
            today = self._calendar.puzzle_at(at)
            # Yesterday's may still be being played.
            dailies = [await self._puzzle(today), await self._store.puzzle(today - 1)]
            barred = [puzzle.secret for puzzle in dailies if puzzle]
            recent = await self._store.recent_secrets(player)
            hidden = await asyncio.to_thread(daily.draw_practice, self._knowledge, self._random, barred, recent)
        return await asyncio.to_thread(game.start, self._knowledge, mode, difficulty, hidden)

    async def _puzzle(self, number: int) -> Hidden:
        if stored := await self._store.puzzle(number):
            return stored
        salt = self._salt or await self._store.private_key("daily_salt")
        drawn = await asyncio.to_thread(
            daily.draw_daily, self._knowledge, salt, number, await self._store.daily_secrets()
        )
        return await self._store.keep_puzzle(number, drawn)
