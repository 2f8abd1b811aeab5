import asyncio
import logging
import re
import socket
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families

from bot.config import Address, Settings
from bot.monitoring import server
from bot.monitoring.metrics import MeasuredConversation
from engine.daily import Calendar
from tests.chat.conftest import Player
from tests.databases import sql


@pytest.fixture
def conversation(reader, store):
    return MeasuredConversation(reader, store, Calendar())


@pytest.fixture
def monitor(host, caplog):
    caplog.set_level(logging.INFO)
    host.connected["discord"] = True

    @asynccontextmanager
    async def start(port=0):
        async with server.monitored(replace(host, settings=Settings(monitor_address=Address("127.0.0.1", port)))):
            origin = re.search(r"at (http://\S+)/health", caplog.text)
            async with ClientSession(origin and origin[1]) as session:
                yield session

    return start


async def health(session):
    response = await session.get("/health")
    return response.status, await response.json()


async def samples(session):
    families = text_string_to_metric_families(await (await session.get("/metrics")).text())
    return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}


async def test_health_follows_the_platforms_and_the_database(monitor, host, knowledge, database_url):
    async with monitor() as session:
        status, report = await health(session)
        assert (status, report["platforms"], report["content"]["things"]) == (
            200,
            {"discord": "up"},
            len(knowledge.things),
        )
        host.connected["telegram"] = False
        status, report = await health(session)
        assert (status, report["platforms"]["telegram"], report["database"]) == (503, "down", "up")
        host.connected["telegram"] = True
        sql(database_url, "DROP TABLE puzzles")
        status, report = await health(session)
        assert (status, report["database"], (await samples(session))["hunch_database_up",]) == (503, "down", 0)


async def test_a_database_that_hangs_is_down(monitor, store, monkeypatch):
    answered = asyncio.Event()
    monkeypatch.setattr(server, "DATABASE_WAIT", 0.01)
    monkeypatch.setattr(store.puzzles, "get", lambda _: answered.wait())
    async with monitor() as session:
        assert (await health(session))[1]["database"] == "down"
    answered.set()


async def test_metrics_count_turns_and_faults_and_hold_no_words(monitor, conversation, clock, database_url):
    ann = Player(conversation, clock, "ann-4711")
    async with monitor() as session:
        before = await samples(session)
        await ann.command("secret")
        await ann.type("is it xyzzy")
        await ann.command("xyzzy")
        sql(database_url, "DROP TABLE games")
        await ann.type("is it xyzzy")
        after = await samples(session)
    added = {key: value - before.get(key, 0) for key, value in after.items()}
    turns = {key[1:]: value for key, value in added.items() if key[0] == "hunch_turns_total" and value}
    assert turns == {
        ("command", "ok", "whispering"): 2,
        ("typed", "ok", "whispering"): 1,
        ("typed", "fault", "whispering"): 1,
    }
    assert (added["hunch_turn_seconds_count", "whispering"], added["hunch_log_lines_total", "error"]) == (4, 1)
    assert not re.search("xyzzy|ann-4711", str(after))


async def test_a_taken_port_is_a_warning(monitor, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with monitor(taken.getsockname()[1]):
            (record,) = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert "HUNCH_MONITOR_ADDRESS" in record.getMessage()
