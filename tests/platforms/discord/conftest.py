import asyncio

import pytest
import simcord

from bot.platforms.discord import client, service
from bot.platforms.discord.client import HunchClient
from engine.daily import Calendar
from tests.platforms.discord.fake import FakeDiscord
from tests.platforms.discord.players import Player

MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


@pytest.fixture
async def env(host, no_errors_logged):
    # `simcord.run` must end in the context that it began in, and a fixture's teardown does not.
    env = simcord.Env(HunchClient(host), settle_timeout=30)
    await env.start()
    yield env
    await env.shutdown()
    assert env.errors == []


@pytest.fixture
async def fake(monkeypatch):
    monkeypatch.setattr(service, "FIRST_WAIT", 0.01)
    # On a busy machine any turn might be deferred. `either_pace` tests that on purpose.
    monkeypatch.setattr(client, "PATIENCE", 60)
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def guild(env):
    return env.create_guild()


@pytest.fixture
def channel(guild):
    return guild.create_text_channel("general")


@pytest.fixture
def join(env, host, guild, channel):
    return lambda name, nick=None: Player(host, guild.add_member(env.create_user(name), nick=nick), channel)


@pytest.fixture
def ann(join):
    return join("ann")


@pytest.fixture
def bob(join):
    return join("bob")


@pytest.fixture
def ann_in_dm(host, ann):
    return Player(host, ann.actor.user)


@pytest.fixture
def secret(store, knowledge, clock):
    """Today's secret by name, once somebody has started the daily."""

    async def name():
        return knowledge.thing((await store.puzzles.get(Calendar().puzzle_at(clock()))).secret).name

    return name


@pytest.fixture
def delay(host, monkeypatch):
    handle = host.conversation.handle

    def by(seconds):
        async def slow(event):
            await asyncio.sleep(seconds)
            return await handle(event)

        monkeypatch.setattr(host.conversation, "handle", slow)

    return by


@pytest.fixture(params=["direct", "deferred"])
def either_pace(request, env, delay, monkeypatch):
    """Run the test twice: with no turn deferred, and with every turn deferred."""
    deferred = request.param == "deferred"
    monkeypatch.setattr(client, "PATIENCE", 0.001 if deferred else 60)
    if deferred:
        delay(0.005)
    yield request.param
    kinds = {call.json["type"] for call in env.backend.http_requests if call.path.endswith("/callback")}
    assert not kinds & ({MESSAGE, UPDATE} if deferred else {DEFERRED_MESSAGE, DEFERRED_UPDATE})
