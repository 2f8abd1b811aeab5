"""Whole turns through the conversation and SQLite, against one plain ORM transaction a turn with no game work.

python -m bench.turns [think] [secret] [duel]
"""

import asyncio
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import event
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

import bot.chat.conversation
from bench import machine
from bench.crowd import Player, fresh_conversation
from bot.store import sqlite
from engine.reading import Reader
from kb.cache import load
from kb.reading import load_reader

PLAYERS = 2000
# The two sides take turns, so that a change in the machine's load falls on both.
BOUTS = 4
PACED_SECONDS = 10
# Players start up to this many turns apart, so that games begin and end all the time.
STAGGER = {"think": 20, "secret": 20, "duel": 40}
Turn = Callable[[], Awaitable[None]]


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "games"
    id: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int]
    state: Mapped[str]


@dataclass
class Tally:
    turns: int = 0
    seconds: float = 0
    processor: float = 0

    async def bout(self, players: list[Turn]) -> None:
        """Every player moves at the same moment."""
        began, used = time.perf_counter(), time.process_time()
        await asyncio.gather(*(turn() for turn in players))
        self.turns += len(players)
        self.seconds += time.perf_counter() - began
        self.processor += time.process_time() - used

    @property
    def rate(self) -> float:
        return self.turns / self.seconds

    def __str__(self) -> str:
        return f"{self.rate:.0f} a second, {self.processor / self.turns * 1000:.2f} ms of processor each"


@asynccontextmanager
async def plain_orm() -> AsyncIterator[list[Turn]]:
    """As durable as the game: WAL, synchronous=FULL. One connection, since more would only queue for the lock."""
    with TemporaryDirectory() as folder:
        engine = create_async_engine(
            f"sqlite+aiosqlite:///{folder}/plain.db", pool_size=1, max_overflow=0, pool_timeout=600
        )
        sqlite.configure(engine.sync_engine)
        event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
        sessions = async_sessionmaker(engine)
        async with sessions.begin() as session:
            await (await session.connection()).run_sync(Base.metadata.create_all)
            session.add_all(Row(id=number, revision=0, state="") for number in range(PLAYERS))

        async def turn(number: int) -> None:
            async with sessions.begin() as session:
                row = await session.get_one(Row, number)
                row.revision += 1
                row.state = f"{row.revision:1000}"

        yield [partial(turn, number) for number in range(PLAYERS)]
        await engine.dispose()


async def repeat(turn: Turn, times: int) -> None:
    for _ in range(times):
        await turn()


async def paced(players: list[Turn], rate: float) -> str:
    """Turns fall due at random, whether or not earlier ones are done, and each is timed from when it fell due."""
    random, idle, waits = Random(0), deque(players), list[float]()

    async def timed(due: float) -> None:
        await (turn := idle.popleft())()
        waits.append(time.perf_counter() - due)
        idle.append(turn)

    due = time.perf_counter()
    async with asyncio.TaskGroup() as tasks:
        for _ in range(round(rate * PACED_SECONDS)):
            due += random.expovariate(rate)
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            tasks.create_task(timed(due))
    median, slow = np.percentile(waits, [50, 99]) * 1000
    return f"at {rate:.0f} a second: median {median:.1f} ms, 99th percentile {slow:.0f} ms"


async def measure(reader: Reader, mode: str) -> None:
    async with fresh_conversation(reader) as conversation, plain_orm() as baseline:
        players: list[Turn] = [Player(conversation, number, (mode,)).turn for number in range(PLAYERS)]
        await asyncio.gather(*(repeat(turn, 1 + number % STAGGER[mode]) for number, turn in enumerate(players)))
        plain, game = Tally(), Tally()
        for _ in range(BOUTS):
            await plain.bout(baseline)
            await game.bout(players)
        print(f"{mode}: {game.rate / plain.rate:.2f} times the plain loop ({machine.described()})")
        print(f"  plain ORM: {plain}\n  Hunch: {game}", flush=True)
        print(f"  half of 1.5 times the plain loop, {await paced(players, 0.75 * plain.rate)}")
        print(f"  half of Hunch's own rate, {await paced(players, game.rate / 2)}", flush=True)


if __name__ == "__main__":
    # On a busy machine 2,000 turns may queue for longer than the bot allows. Neither side may shed any here.
    bot.chat.conversation.LONGEST_WAIT = 600
    shared = load_reader(load())
    print(f"{len(shared.knowledge.things):,} things, {PLAYERS:,} players")
    for name in sys.argv[1:] or STAGGER:
        asyncio.run(measure(shared, name))
