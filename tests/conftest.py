import asyncio
import logging
import os
import warnings
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from bot.chat.conversation import Conversation
from bot.config import Settings
from bot.platforms.hosting import Host
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import Calendar
from engine.reading import Reader
from kb.cache import load
from tests.databases import migrated, postgres_database, sqlite_database

# The URL of a server on which tests may create databases. With it, these folders' tests run on both kinds.
POSTGRES = os.environ.get("HUNCH_TEST_POSTGRES")
ON_BOTH = {"chat", "operator", "store"}

# Every run tries the same examples, however slow the machine. `--hypothesis-profile=explore` looks for new ones.
settings.register_profile("explore", deadline=None, suppress_health_check=[HealthCheck.too_slow], derandomize=False)
settings.register_profile("steady", settings.get_profile("explore"), derandomize=True, database=None)


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "steady")


def pytest_generate_tests(metafunc):
    """A test marked `only_on` needs that kind of database, and is skipped if there is none."""
    if "backend" in metafunc.fixturenames:
        on_both = POSTGRES and ON_BOTH & set(metafunc.module.__name__.split("."))
        marked = metafunc.definition.get_closest_marker("only_on")
        backends = marked.args if marked else ["sqlite", "postgres"] if on_both else ["sqlite"]
        metafunc.parametrize("backend", backends)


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


@pytest.fixture(scope="session", autouse=True)
def _leftovers_warn():
    """What a finished test left open is collected during any later one, whose log must not take the blame."""
    log_error = asyncio.BaseEventLoop.default_exception_handler

    def report(loop, context):
        if loop.is_closed():
            warnings.warn(f"Left by an earlier test: {context['message']}", RuntimeWarning, stacklevel=1)
        else:
            log_error(loop, context)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asyncio.BaseEventLoop, "default_exception_handler", report)
        yield


@pytest.fixture(scope="session")
def knowledge(private_cache, pytestconfig):
    # One worker compiles, and the others read what it cached.
    with FileLock(pytestconfig.cache.mkdir("hunch") / "compiling.lock"):
        return load()


@pytest.fixture(scope="session")
def reader(knowledge):
    return Reader(knowledge)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def postgres_server():
    return POSTGRES or pytest.skip("needs PostgreSQL: run `make test-postgres`")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    with sqlite_database(tmp_path_factory.mktemp("template")) as address:
        yield migrated(address)


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    with postgres_database(postgres_server) as address:
        yield migrated(address)


def _database(request, backend, folder, template=None):
    if backend == "postgres":
        return postgres_database(request.getfixturevalue("postgres_server"), template)
    return sqlite_database(folder, template)


@pytest.fixture
def database_url(request, backend, tmp_path):
    with _database(request, backend, tmp_path, request.getfixturevalue(f"{backend}_template")) as address:
        yield address


@pytest.fixture
def blank_url(request, backend, tmp_path_factory):
    """A second database, which has no tables yet."""
    with _database(request, backend, tmp_path_factory.mktemp("blank")) as address:
        yield address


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
