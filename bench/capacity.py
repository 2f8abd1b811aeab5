"""What one daily duel costs in events, processor time and storage: python -m bench.capacity EMPTY_DATABASE_URL"""

import asyncio
import resource
import sys
import time
from datetime import UTC, datetime
from random import Random

from sqlalchemy import Connection, func, select, text

from bot.chat.conversation import Conversation
from bot.chat.events import Action, Command, Event, Group, Surface, Typed
from bot.chat.replies import Reply
from bot.config import Settings
from bot.runner import open_host
from bot.store.copying import is_in_use
from bot.store.tables import metadata

DUELS, AT_ONCE = 60, 10
SURFACE = Surface("bench", whispers=True, edits=True)


async def play_duel(conversation: Conversation, user: int, questions: list[str]) -> int:
    """Both rounds run to their limits, so this is the dearest kind of duel. Returns its events."""
    random, events = Random(user), 0
    replies: list[Reply] = []

    async def send(action: Action) -> None:
        nonlocal events, replies
        events += 1
        at, group = datetime.now(UTC), Group(str(user % 20))
        event = Event(SURFACE, str(user), "Ann", action, at, group, id=f"{user:012}{events:07}")
        replies = await conversation.handle(event)

    await send(Command("daily"))
    for _ in range(23):
        # A guess takes only yes or no, and a yes would end the round.
        is_question = any(button.label.endswith("Probably") for row in replies[-1].buttons for button in row)
        await send(Typed(random.choice(["yes", "no", "no", "probably not"]) if is_question else "no"))
    await send(Typed("dog"))
    for question in random.sample(questions, 20):
        await send(Typed(question))
    await send(Command("quit"))
    await send(Command("top"))
    view = await conversation.view(SURFACE.name, str(user))
    assert view and view.over, "The duel did not end"
    return events


async def main(address: str) -> None:
    async with open_host(Settings(database_url=address)) as host:
        genie = host.conversation.genie
        if await genie.store.database.read(is_in_use):
            sys.exit("That database has players. Give an empty one.")
        questions = [trait.question for trait in genie.reader.knowledge.traits[:200]]
        began, events = time.process_time(), 0
        for first in range(0, DUELS, AT_ONCE):
            users = range(first, first + AT_ONCE)
            events += sum(await asyncio.gather(*(play_duel(host.conversation, user, questions) for user in users)))
        spent, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{events / DUELS:.0f} events a duel, {1000 * spent / events:.1f} ms of processor each, {peak} MB peak")
        for line in await genie.store.database.read(_row_sizes):
            print(line)


def _row_sizes(connection: Connection) -> list[str]:
    lines = []
    for table in metadata.sorted_tables if connection.dialect.name == "postgresql" else ():
        measures = select(func.count(), func.avg(func.pg_column_size(text(f"{table}.*")))).select_from(table)
        rows, size = connection.execute(measures).one()
        if rows >= DUELS / 2:
            lines.append(f"{table}: {rows / DUELS:.1f} rows a duel, of {size:.0f} bytes before indexes")
    return lines


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
