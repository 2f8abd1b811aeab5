"""Writes that share a commit on SQLite."""

import asyncio

import pytest
from sqlalchemy import insert, select

from bot.store.records import Conflict
from bot.store.tables import forgiven
from tests.databases import sql

pytestmark = pytest.mark.only_on("sqlite")


def adding(*numbers):
    return lambda connection: [connection.execute(insert(forgiven), {"puzzle": number}) for number in numbers]


def stored(database_url):
    return [number for (number,) in sql(database_url, "SELECT puzzle FROM forgiven")]


@pytest.mark.parametrize("brief", [True, False])
async def test_one_that_fails_is_undone_alone(store, database_url, brief):
    def crashing(connection):
        adding(5)(connection)
        raise ZeroDivisionError

    works = [adding(1), adding(2, 1), crashing, adding(3)]
    outcomes = await asyncio.gather(*(store.database.write(one, brief=brief) for one in works), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [list, Conflict, ZeroDivisionError, list]
    assert stored(database_url) == [1, 3]


async def test_writes_made_together_share_a_commit_and_none_returns_before_it(store, database_url):
    async def write_and_look(number):
        await store.database.write(adding(number), brief=True)
        return stored(database_url)

    during = store.database.write(lambda _: stored(database_url))
    assert await asyncio.gather(write_and_look(1), write_and_look(2), during) == [[1, 2], [1, 2], []]


async def test_a_writer_that_gives_up_does_not_hold_up_the_rest(store):
    leaving = asyncio.create_task(store.database.write(adding(1)))
    staying = asyncio.create_task(store.database.write(adding(2)))
    await asyncio.sleep(0)
    leaving.cancel()
    await staying
    assert await store.database.read(lambda connection: connection.scalars(select(forgiven)).all(), brief=True) == [2]
