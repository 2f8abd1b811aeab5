"""`hunch run` as a process, played through loopback fakes of Discord and Telegram: does its memory stay flat?

python -m bench.soak [minutes]
"""

import asyncio
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench import machine
from bench.crowd import Mind
from bot.chat.events import Action, Command, Press
from engine.knowledge import Knowledge
from kb.cache import load
from tests.platforms.discord.fake import PLAYER, FakeDiscord, member
from tests.platforms.telegram.fake import FakeTelegram
from tests.processes import HUNCH, environment

# On each platform. With a pause after every turn, that is near the 30 messages a second that Telegram allows.
PLAYERS, PAUSE = 25, 1.0
# Then a player leaves, in the middle of a game as likely as not, and a new one comes.
TURNS_A_VISIT = 50
MODES = ("daily", "duel", "think", "secret", "think", "secret", "top", "me")


def as_typed(action: Action) -> str:
    return f"/{action.name} {action.text}".strip() if isinstance(action, Command) else action.text or ""


async def on_telegram(telegram: Any, knowledge: Knowledge, numbers: Iterator[int], turns: Counter[str]) -> None:
    for number in numbers:
        user, mind = telegram.user(f"Player {number}"), Mind(knowledge, number, MODES)
        board = await user.ask("/start")
        for _ in range(TURNS_A_VISIT):
            action = mind.act(board.text, [button.get("callback_data", "") for button in board.buttons])
            if isinstance(action, Press):
                user.press(board, data=action.button)
            else:
                user.say(as_typed(action))
            board = await user.chat.next()
            turns["Telegram"] += 1
            await asyncio.sleep(PAUSE)
            # The end of a duel's first round takes two messages.
            board = user.chat.shown[-1]
            user.chat.skip_unread()


async def on_discord(discord: Any, knowledge: Knowledge, numbers: Iterator[int], turns: Counter[str]) -> None:
    for number in numbers:
        mind, board = Mind(knowledge, number, tuple(mode for mode in MODES if mode != "me")), dict[str, Any]()
        for _ in range(TURNS_A_VISIT):
            labels = {
                one["custom_id"]: one["label"] for row in board.get("components", ()) for one in row["components"]
            }
            action = mind.act(re.sub(r"[*\\]", "", board.get("content") or ""), list(labels))
            discord.context = {"member": member() | {"user": PLAYER | {"id": str(10_000 + number)}}}
            if isinstance(action, Press):
                board = await discord.press(board, labels[action.button])
            elif isinstance(action, Command) and not action.text:
                board = await discord.slash(action.name)
            elif isinstance(action, Command):
                board = await discord.slash("guess", name=action.text)
            else:
                board = await discord.slash("ask", text=action.text)
            turns["Discord"] += 1
            await asyncio.sleep(PAUSE)


async def soak(knowledge: Knowledge, minutes: int, folder: Path) -> None:
    async with FakeDiscord() as discord, FakeTelegram() as telegram:
        variables = environment() | discord.environment | telegram.environment
        with (folder / "log").open("wb") as log:
            bot = await asyncio.create_subprocess_exec(*HUNCH, "run", cwd=folder, env=variables, stdout=log, stderr=log)
        try:
            await discord.until(lambda: discord.identifies and telegram.called("getUpdates"), 600)
            numbers, turns = count(), Counter[str]()
            async with asyncio.TaskGroup() as tasks:
                visits = [on_telegram(telegram, knowledge, numbers, turns) for _ in range(PLAYERS)]
                visits += [on_discord(discord, knowledge, numbers, turns) for _ in range(PLAYERS)]
                playing = [tasks.create_task(visit) for visit in visits]
                for minute in range(1, minutes + 1):
                    await asyncio.sleep(60)
                    used = f"{machine.resident_mb(bot.pid):.1f} MB, {len(os.listdir(f'/proc/{bot.pid}/fd'))} files open"
                    print(f"minute {minute}: {used}, turns {dict(turns)} ({machine.described()})", flush=True)
                for task in playing:
                    task.cancel()
        finally:
            bot.terminate()
            code = await bot.wait()
            faults = re.findall(r".* (?:WARNING|ERROR) .*", (folder / "log").read_text())
            print(f"Exit code {code}; {len(faults)} warnings and errors", *faults[:10], sep="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(soak(load(), int(sys.argv[1]) if sys.argv[1:] else 10, Path(scratch)))
