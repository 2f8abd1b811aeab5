import asyncio
from dataclasses import replace

import pytest

from bot.config import Shards
from bot.platforms.discord import serve, shards
from bot.platforms.hosting import PlatformError
from tests.platforms.discord.serving import serving

pytestmark = pytest.mark.usefixtures("no_errors_logged")


@pytest.fixture
def sharded(host, fake, monkeypatch):
    monkeypatch.setattr(shards, "IDENTIFY_GAP", 0)

    def process(part):
        # The library's addresses are global, so hosts must stop one by one to put them back in order.
        return replace(host, settings=replace(fake.settings, discord_shards=part), stop=asyncio.Event(), connected={})

    return process


def identified(fake):
    return sorted(identify["shard"] for identify in fake.identifies)


async def test_two_ranges_cover_the_shards_and_register_the_commands_once(sharded, fake):
    first, second = sharded(Shards(range(2), 4)), sharded(Shards(range(2, 4), 4))
    async with serving(first), serving(second):
        await fake.until(lambda: first.connected.get("discord") and second.connected.get("discord"))
        assert "Question 1" in (await fake.slash("daily"))["content"]
    assert identified(fake) == [[0, 4], [1, 4], [2, 4], [3, 4]]
    assert len(fake.syncs) == 1


async def test_a_shard_that_drops_logs_in_again_alone(sharded, fake):
    host = sharded(Shards(range(2), 2))
    async with serving(host):
        await fake.until(lambda: host.connected.get("discord"))
        fake.gateway_faults = ["refuse"]
        fake.answering.clear()
        await fake.sockets[0].close(code=4000)
        await fake.until(lambda: not host.connected["discord"])
        assert len(fake.sockets) == 1
        fake.answering.set()
        await fake.until(lambda: host.connected["discord"])
    assert len(fake.identifies) == 3


async def test_a_bot_that_outgrows_one_connection_shards_itself(sharded, fake):
    fake.shards_needed, host = 3, sharded(None)
    async with serving(host):
        await fake.until(lambda: host.connected.get("discord"))
    assert identified(fake) == [[0, 3], [1, 3], [2, 3]]


async def test_too_few_shards_set_by_hand_are_named(sharded, fake):
    fake.shards_needed = 3
    with pytest.raises(PlatformError, match="HUNCH_DISCORD_SHARDS"):
        await serve(sharded(Shards(range(2), 2)))


async def test_shards_take_turns_to_log_in(host, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(shards, "asyncio", type("Asyncio", (), {"Lock": shards.asyncio.Lock, "sleep": sleep}))
    monkeypatch.setattr(shards, "time", type("Time", (), {"monotonic": lambda: 100.0}))
    fleet = shards.Fleet(host, Shards(range(2), 2))
    for _ in range(2):
        await fleet.wait_turn()
    assert waits[0] <= 0 and waits[1] == 5
