import logging
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.chat.conversation import Conversation
from bot.config import Settings
from bot.platforms.hosting import Host
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import Calendar
from engine.reading import Reader
from kb.cache import load


class Clock:
    """Starts at noon on the day of puzzle #8."""

    def __init__(self):
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture(scope="session", autouse=True)
def private_cache(pytestconfig):
    """Tests and their subprocesses compile the base once, and leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(pytestconfig.cache.mkdir("hunch")))
        patch.setenv("HUNCH_ENCODER", "off")
        yield


@pytest.fixture(scope="session")
def knowledge(private_cache):
    return load()


@pytest.fixture(scope="session")
def reader(knowledge):
    return Reader(knowledge)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hunch.db'}"


@pytest.fixture
async def store(database_url):
    async with open_database(database_url) as database:
        yield Store(database)


@pytest.fixture
def conversation(reader, store):
    return Conversation(reader, store, Calendar(), salt="test salt", random=Random(1))


@pytest.fixture
def host(conversation, clock):
    return Host(Settings(), conversation, "test link key", clock=clock)


@pytest.fixture
def no_errors_logged(caplog):
    """The conversation and the platform libraries log what they catch, so a fault may show nowhere else."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
