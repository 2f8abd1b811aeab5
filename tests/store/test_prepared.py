from datetime import UTC, datetime

import pytest
from sqlalchemy import bindparam, insert, select, update

from bot.store.prepared import Prepared
from bot.store.records import Conflict
from bot.store.tables import players

NOON = datetime(2027, 1, 1, 12, 0, 0, 5, tzinfo=UTC)
ADD = Prepared(insert(players).returning(players.c.id))


async def test_it_writes_and_reads_what_sqlalchemy_does(store):
    query = select(players).where(players.c.name == bindparam("name"), players.c.reminded < 5).limit(9)

    def both_ways(connection):
        values = {"name": "Ann'; --", "created_at": NOON, "world": True}
        ADD.first(connection, **values)
        connection.execute(insert(players), values)
        return Prepared(query).all(connection, name=values["name"]), connection.execute(query, values).all()

    ours, theirs = await store.database.write(both_ways)
    assert [row._asdict() for row in ours] == [row._asdict() for row in theirs]
    assert ours[0][1:] == ours[1][1:] and ours[0].world is True


async def test_an_update_sets_only_the_columns_that_it_is_given(store):
    change = Prepared(update(players).where(players.c.id == bindparam("player")))

    def work(connection):
        player = ADD.first(connection, name="Ann", created_at=NOON).id
        counts = [change.change(connection, player=player, realm="food"), change.change(connection, player=0, name="")]
        return counts, connection.execute(select(players.c.name, players.c.realm)).one()

    assert await store.database.write(work) == ([1, 0], ("Ann", "food"))


async def test_a_clash_is_a_conflict(store):
    def twice(connection):
        for _ in range(2):
            ADD.first(connection, id=7, name="Private", created_at=NOON)

    with pytest.raises(Conflict):
        await store.database.write(twice)
