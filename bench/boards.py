"""Boards and profiles through the conversation, with a million results and 50,000 players in one group.

python -m bench.boards [FILE to keep the database in between runs]
"""

import asyncio
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import Connection, Table, insert, literal, select

from bench import machine
from bench.crowd import SURFACE
from bot.chat import notices
from bot.chat.conversation import Conversation
from bot.chat.events import Command, Event, Group
from bot.store import standings, tables
from bot.store.database import open_database
from bot.store.store import Store
from engine.boards import Kind, Period
from engine.daily import Calendar
from kb.cache import load
from kb.reading import load_reader

PLAYERS, RESULTS_EACH = 50_000, 20
# This many players' results are drawn, and summed by the store's own code. The others' are copies.
DRAWN = 2000
# Each group holds every so-manieth player.
GROUPS = {"all": 1, "large": 10, "middling": 20, "small": 1000}
REQUESTS = 40
NOW = datetime(2027, 1, 20, 12, tzinfo=UTC)


def fill(connection: Connection) -> None:
    random, today, everybody = Random(0), Calendar().puzzle_at(NOW), range(1, PLAYERS + 1)
    connection.execute(insert(tables.players), [{"id": n, "name": f"P{n}", "created_at": NOW} for n in everybody])
    accounts = [{"platform": SURFACE.name, "user_id": str(n), "player_id": n} for n in everybody]
    connection.execute(insert(tables.accounts), accounts)
    for group, step in GROUPS.items():
        members = [{"platform": SURFACE.name, "group_id": group, "player_id": n} for n in everybody[::step]]
        connection.execute(insert(tables.members), members)
    for player in range(1, DRAWN + 1):
        # Everybody has played today, so that every board is full.
        days = [*random.sample(range(1, today), RESULTS_EACH - 1), today]
        played = [result(random, player, player * RESULTS_EACH + n, day) for n, day in enumerate(days)]
        connection.execute(insert(tables.results), played)
        standings.rebuild(connection, player)
    for shift in range(DRAWN, PLAYERS, DRAWN):
        copy(connection, tables.results, player_id=shift, game_id=shift * RESULTS_EACH)
        copy(connection, tables.standings, player_id=shift)


def result(random: Random, player: int, game: int, day: int) -> dict[str, object]:
    turns, solved = random.randint(5, 20), random.random() < 0.7
    duel = {"mode": "daily", "difficulty": "normal", "secret": "dog", "ranked": True, "stumped": False, "par": 13}
    return duel | {
        "game_id": game,
        "player_id": player,
        "puzzle": day,
        "day": day,
        "solved": solved,
        "turns": turns,
        "lie_caught": random.random() < 0.3,
        "points": (21 - turns) * solved,
        "verdict": "won" if solved else "lost",
        "think_score": random.randint(100, 480),
        "secret_score": random.randint(80, 500),
        "finished_at": NOW,
    }


def copy(connection: Connection, table: Table, **shifts: int) -> None:
    columns = [column + literal(shifts[column.name]) if column.name in shifts else column for column in table.c]
    connection.execute(insert(table).from_select(list(table.c), select(*columns).where(table.c.player_id <= DRAWN)))


async def slow_ms(conversation: Conversation, group: str, name: str, words: str) -> tuple[float, float]:
    """The 95th percentiles of the time taken and of the processor's time, for members drawn at random."""
    random, timings = Random(words), []
    for _ in range(REQUESTS):
        user = random.randrange(1, PLAYERS + 1, GROUPS[group])
        event = Event(SURFACE, str(user), f"P{user}", Command(name, words), NOW, Group(group))
        began, used = time.perf_counter(), time.process_time()
        replies = await conversation.handle(event)
        timings.append((time.perf_counter() - began, time.process_time() - used))
        assert replies != [notices.FAULT] and replies[0].buttons
    taken, processor = np.percentile(timings, 95, axis=0) * 1000
    return taken, processor


async def measure(path: Path) -> None:
    is_new = not await asyncio.to_thread(path.exists)
    async with open_database(f"sqlite:///{path}") as database:
        if is_new:
            await database.write(fill)
        conversation = Conversation(load_reader(load(), "off"), Store(database), Calendar())
        boards = [f"{period} {kind}" for period in Period for kind in Kind if period is not Period.STREAKS]
        boards.append(Period.STREAKS)
        cases = {f"{PLAYERS // step:,} in the group": (group, "top", boards) for group, step in GROUPS.items()}
        cases["the world"] = ("all", "top", [f"{board} world" for board in boards])
        cases["page 1,000 of 50,000"] = ("all", "top", ["today 1000", "all secret 1000"])
        cases["page 400 of 5,000"] = ("large", "top", ["today 400", "all secret 400"])
        cases["profile, with its picture"] = ("all", "me", [""])
        print(f"{PLAYERS * RESULTS_EACH:,} results ({machine.described()}). The slowest board's 95th percentile:")
        for case, (group, name, choices) in cases.items():
            taken, processor = np.max([await slow_ms(conversation, group, name, words) for words in choices], axis=0)
            print(f"  {case}: {taken:.0f} ms, of the processor {processor:.0f} ms", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "boards.db")))
