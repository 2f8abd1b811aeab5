"""Resident memory as 100,000 players each begin a game, make a move, and leave it open.

python -m bench.open_games
"""

import asyncio

from sqlalchemy import func, select

from bench import machine
from bench.crowd import Player, fresh_conversation
from bot.store.tables import games
from kb.cache import load
from kb.reading import load_reader

GAMES, REPORTS, AT_ONCE = 100_000, 10, 200


async def begin(player: Player) -> None:
    await player.turn()
    await player.turn()


async def measure() -> None:
    async with fresh_conversation(load_reader(load())) as conversation:
        print(f"No games: {machine.resident_mb():.1f} MB ({machine.described()})")
        database, running = conversation.genie.store.database, select(func.count()).where(games.c.running)
        for first in range(0, GAMES, AT_ONCE):
            players = (Player(conversation, number, ("think", "secret")) for number in range(first, first + AT_ONCE))
            await asyncio.gather(*map(begin, players))
            if (first + AT_ONCE) % (GAMES // REPORTS) == 0:
                stored = await database.read(lambda connection: connection.scalar(running))
                print(f"{stored:,} open games: {machine.resident_mb():.1f} MB", flush=True)


if __name__ == "__main__":
    asyncio.run(measure())
