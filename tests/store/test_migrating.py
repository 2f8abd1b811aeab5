import asyncio
import sys

import pytest
from alembic import command

from bot.store import schema
from bot.store.addresses import DatabaseError, parse_url
from bot.store.database import migrate
from bot.store.snapshots import connected
from tests.databases import sql

# It waits for a line, so that all can be let go at one moment.
STARTER = """
import asyncio, sys
from bot.store.addresses import parse_url
from bot.store.database import migrate
print(flush=True)
asyncio.run(migrate(parse_url(input())))
"""


@pytest.fixture
async def old_url(blank_url):
    """The first release's schema, with one player."""
    sql(blank_url, "SELECT 1")
    async with connected(parse_url(blank_url)) as connection:
        await connection.run_sync(lambda sync: command.upgrade(schema._config(sync), "0001"))
        await connection.commit()
    sql(blank_url, "INSERT INTO players (name, created_at) VALUES ('Ann', '2027-01-01 12:00:00')")
    return blank_url


async def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="newer release"):
        await migrate(parse_url(database_url))
    assert sql(database_url, "SELECT * FROM alembic_version") == [("9999",)]


async def test_a_migration_that_fails_near_its_end_leaves_the_old_data_whole(old_url):
    before = sql(old_url, "SELECT * FROM players")
    sql(old_url, "CREATE TABLE corrections (in_the_way INTEGER)")
    with pytest.raises(DatabaseError, match=r"nothing was changed.*corrections"):
        await migrate(parse_url(old_url))
    assert sql(old_url, "SELECT * FROM players") == before
    assert sql(old_url, "SELECT * FROM alembic_version") == [("0001",)]

    sql(old_url, "DROP TABLE corrections")
    await migrate(parse_url(old_url))
    assert sql(old_url, "SELECT name, difficulty FROM players") == [("Ann", "normal")]


async def test_processes_that_start_together_migrate_once(blank_url):
    pipe = asyncio.subprocess.PIPE
    starters = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", STARTER, stdin=pipe, stdout=pipe) for _ in range(3)
    ]
    for starter in starters:
        await starter.stdout.readline()
    await asyncio.gather(*(starter.communicate(blank_url.encode()) for starter in starters))
    assert [starter.returncode for starter in starters] == [0, 0, 0]
    assert len(sql(blank_url, "SELECT * FROM alembic_version")) == 1
