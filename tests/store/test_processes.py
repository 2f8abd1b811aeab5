"""Two real processes on one database."""

import asyncio
import json
import re
import sys
from contextlib import ExitStack
from datetime import timedelta

import pytest

from bot.store.groups import Subscription
from bot.store.records import Home
from tests.databases import sql
from tests.processes import Bridge, environment

pytestmark = pytest.mark.usefixtures("knowledge")
GROUPS = 30
NOON = "2027-01-01T12:00:00Z"
# Posts what is due at the moment that it is given, and prints the groups.
POSTER = """
import asyncio, dataclasses, datetime
from bot.chat.community.herald import Delivery
from bot.config import load_settings
from bot.platforms.posting import post_due
from bot.runner import open_host

async def send(post):
    print(post.reply.to.id)
    return Delivery.SENT

async def main():
    async with open_host(load_settings()) as host:
        print(flush=True)
        now = datetime.datetime.fromisoformat(input())
        await post_due(dataclasses.replace(host, clock=lambda: now), "telegram", send)

asyncio.run(main())
"""


def race(bridges, **event):
    for bridge in bridges:
        bridge.stdin.write(json.dumps({"user": "ann", "at": NOON, **event}).encode() + b"\n")
        bridge.stdin.flush()
    for bridge in bridges:
        bridge.last = json.loads(bridge.stdout.readline())


def turns_shown(bridges):
    """From the replies, since `game` is read after the turn, when the other process may have moved too."""
    texts = (bridge.last["replies"][-1]["text"] for bridge in bridges)
    return sorted(int(re.search(r"Question (\d+) of", text)[1]) - 1 for text in texts)


def test_racing_on_one_game_loses_no_turn_and_doubles_none(database_url, tmp_path):
    with ExitStack() as stack:
        bridges = [stack.enter_context(Bridge(tmp_path, database_url=database_url)) for _ in range(2)]
        for bridge in bridges:
            bridge.send(user="warming up", command="help")
        race(bridges, command="daily")
        assert turns_shown(bridges) == [0, 0]
        assert sql(database_url, "SELECT count(*) FROM games") == [(1,)]
        for turn in range(1, 9):
            race(bridges, press=bridges[0].button("Don't know"))
            assert turns_shown(bridges) == [turn, turn] == [bridge.last["game"]["turns"] for bridge in bridges]
        for turn in range(9, 17, 2):
            race(bridges, text="don't know")
            assert turns_shown(bridges) == [turn, turn + 1]
            assert max(bridge.last["game"]["turns"] for bridge in bridges) == turn + 1
        bridges[0].send(user="ann", command="quit", at=NOON)
        race(bridges, command="quit")
        assert all(bridge.last["game"]["over"] for bridge in bridges)
    assert sql(database_url, "SELECT count(*) FROM results") == [(1,)]
    assert sql(database_url, "SELECT max(played) FROM standings") == [(1,)]


async def test_each_group_gets_exactly_one_daily_post(database_url, store, clock, tmp_path):
    for group in range(GROUPS):
        due = Subscription(Home("telegram", str(group)), 12, "UTC", True, clock(), since=8)
        await store.groups.subscribe(due)
    pipe, variables = asyncio.subprocess.PIPE, environment(database_url=database_url)
    posters = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", POSTER, stdin=pipe, stdout=pipe, cwd=tmp_path, env=variables
        )
        for _ in range(2)
    ]
    for poster in posters:
        await poster.stdout.readline()
    now = (clock() + timedelta(minutes=1)).isoformat().encode()
    outputs = await asyncio.gather(*(poster.communicate(now) for poster in posters))
    assert [poster.returncode for poster in posters] == [0, 0]
    assert sorted(int(group) for output, _ in outputs for group in output.split()) == list(range(GROUPS))
