import asyncio
from datetime import timedelta

import pytest

from bot.store import upkeep
from bot.store.receipts import receipt
from tests.chat.conftest import Player
from tests.databases import sql


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(upkeep, "ROWS_AT_ONCE", 2)


async def test_two_sweeps_at_once_clear_what_is_old_and_nothing_else(conversation, clock, database_url):
    players = [Player(conversation, clock, f"player {number}") for number in range(7)]
    for player in players[:6]:
        await player.fail()
    await players[0].command("think")
    clock.advance(days=89)
    await players[0].press("Yes")
    await players[6].fail()
    clock.advance(days=2)
    lasting = "SELECT board, player_id FROM standings WHERE last_day IS NULL OR last_day >= 97 ORDER BY 1, 2"
    standings = sql(database_url, lasting)
    assert len(sql(database_url, "SELECT * FROM standings")) > len(standings) + 6 > 12

    await asyncio.gather(conversation.sweep(clock()), conversation.sweep(clock()))
    assert sql(database_url, "SELECT id FROM games ORDER BY id") == [(7,), (8,)]
    assert sql(database_url, "SELECT count(*) FROM results") == [(7,)]
    assert sql(database_url, "SELECT board, player_id FROM standings ORDER BY 1, 2") == standings


async def test_receipts_go_in_steps_once_no_platform_can_resend_their_events(conversation, store, clock, database_url):
    for event in range(6):
        await store.receipts.keep(receipt(str(event), clock() - timedelta(days=3 if event else 1)))
    await conversation.sweep(clock())
    assert sql(database_url, "SELECT event FROM receipts") == [("0",)]
