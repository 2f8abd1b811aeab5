"""Deal new games: today's puzzle, or practice that cannot spoil it."""

import asyncio
from datetime import datetime
from random import Random

from bot.store.records import Player
from bot.store.store import Store
from engine import daily, game
from engine.daily import Calendar
from engine.difficulty import Difficulty
from engine.game import Game, Hidden, Mode
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory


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

    async def daily(self, puzzle: int, memory: Memory) -> Game:
        return game.start(self._knowledge, Mode.DAILY, Difficulty.NORMAL, await self.puzzle(puzzle), puzzle, memory)

    async def practice(
        self, player: Player, mode: Mode, difficulty: Difficulty, at: datetime, memory: Memory = BLANK
    ) -> Game:
        hidden, realm = None, player.realm if player.realm in self._knowledge.realms else None
        if mode is not Mode.THINK:
            today = self._calendar.puzzle_at(at)
            # Yesterday's may still be being played.
            dailies = [await self.puzzle(today), await self._store.puzzles.get(today - 1)]
            barred = [puzzle.secret for puzzle in dailies if puzzle]
            recent = await self._store.games.recent_secrets(player.id)
            hidden = daily.draw_practice(self._knowledge, self._random, barred, recent, realm)
        return game.start(self._knowledge, mode, difficulty, hidden, None, memory, realm)

    async def puzzle(self, number: int) -> Hidden:
        if stored := await self._store.puzzles.get(number):
            return stored
        salt = self._salt or await self._store.puzzles.private_key("daily_salt")
        drawn = await asyncio.to_thread(
            daily.draw_daily, self._knowledge, salt, number, await self._store.puzzles.secrets()
        )
        return await self._store.puzzles.keep(number, drawn)
