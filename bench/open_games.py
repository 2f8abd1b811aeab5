"""Resident memory as 100,000 players each come back to an open game.

python -m bench.open_games
"""

import asyncio
from functools import partial

from sqlalchemy import Connection, func, insert, select

from bench import machine
from bench.crowd import SURFACE, Player, fresh_conversation
from bot.chat.events import Command
from bot.store.tables import accounts, games, players
from kb.cache import load
from kb.reading import load_reader

GAMES, REPORTS = 100_000, 10
# This many are played for a few turns. The others are copies of those, each with a player of its own.
PLAYED, TURNS = 200, 4


def copy_games(connection: Connection, first: int) -> None:
    played = [row._asdict() for row in connection.execute(select(games).where(games.c.running).limit(PLAYED))]
    for number, game in enumerate(played, first):
        game.update(id=GAMES + number, player_id=GAMES + number, home_group=Player.group_of(number).id)
    named = [(game["player_id"], str(game["player_id"] - GAMES), game["started_at"]) for game in played]
    connection.execute(insert(players), [{"id": id_, "name": user, "created_at": at} for id_, user, at in named])
    linked = [{"platform": SURFACE.name, "user_id": user, "player_id": id_} for id_, user, _ in named]
    connection.execute(insert(accounts), linked)
    connection.execute(insert(games), played)


async def measure() -> None:
    async with fresh_conversation(load_reader(load())) as conversation:
        database, running = conversation.genie.store.database, select(func.count()).where(games.c.running)
        crowd = [Player(conversation, number, ("think", "secret", "duel")) for number in range(PLAYED)]
        for _ in range(TURNS):
            await asyncio.gather(*(player.turn() for player in crowd))
        print(f"{PLAYED} open games: {machine.resident_mb():.1f} MB ({machine.described()})", flush=True)
        for first in range(PLAYED, GAMES, PLAYED):
            await database.write(partial(copy_games, first=first))
            crowd = [Player(conversation, number, ("think",)) for number in range(first, first + PLAYED)]
            await asyncio.gather(*(player.turn(Command("resume")) for player in crowd))
            if (first + PLAYED) % (GAMES // REPORTS) == 0:
                stored = await database.read(lambda connection: connection.scalar(running))
                print(f"{stored:,} open games: {machine.resident_mb():.1f} MB ({machine.described()})", flush=True)


if __name__ == "__main__":
    asyncio.run(measure())
