import json

import pytest
from sqlalchemy import func, select

from bot.chat import notices
from bot.chat.events import Press
from bot.store.tables import metadata

pytestmark = pytest.mark.usefixtures("giraffes")


async def filled_tables(store):
    def counted(connection):
        return {
            name
            for name, table in metadata.tables.items()
            if connection.scalar(select(func.count()).select_from(table))
        }

    return await store.database.read(counted)


async def confirm(player, label):
    await player.command("privacy")
    await player.press(label)
    return await player.do(Press(player.buttons[0].id))


async def test_an_export_holds_their_own_data_and_no_unsolved_secret(ann, player):
    await player("bob").solve()
    await ann.command("daily")
    await ann.press("Skip")
    await ann.type("is it alive")
    await ann.command("privacy", "export")
    data = ann.replies[0].attachment.data.decode()
    assert json.loads(data)["accounts"][0]["user_id"] == "ann"
    assert "Is it alive?" in data
    assert not any(word in data for word in ("giraffe", "lie_at", "bob"))


async def test_an_export_covers_every_table_that_names_the_player_but_no_link_code(ann, player):
    for teacher in (ann, player("bob")):
        await teacher.think_of("dog")
        await teacher.type("Wobbles")
        await teacher.press("Teach")
    await ann.command("privacy", "export")
    data = json.loads(ann.replies[0].attachment.data)
    theirs = {name for name, table in metadata.tables.items() if "player_id" in table.c}
    assert theirs - data.keys() == {"link_codes"}
    assert [row["lesson_id"] for row in data["lesson_groups"]] == [data["lessons"][0]["id"]]


async def test_deletion_leaves_nothing_of_them_and_buys_no_second_try(ann, store, conversation, clock):
    await ann.think_of("dog")
    await ann.type("Wobbles")
    await ann.press("Teach")
    await ann.command("link")
    await ann.solve(2, catch=True)
    assert "all gone" in await confirm(ann, "Delete everything")
    assert await filled_tables(store) == {"puzzles", "private_keys", "spent_dailies"}
    await ann.command("daily")
    assert ann.replies == [notices.DAILY_SPENT]
    clock.advance(days=1)
    await conversation.sweep(clock())
    assert "spent_dailies" not in await filled_tables(store)
    assert "1-day streak" in await ann.solve()


async def test_a_reset_keeps_settings_and_buys_no_second_try(ann):
    await ann.command("settings", "difficulty hard")
    await ann.command("daily")
    await confirm(ann, "Reset statistics")
    assert "No games yet" in await ann.command("me")
    assert "hard" in await ann.command("settings")
    await ann.command("daily")
    assert ann.replies == [notices.DAILY_SPENT]


async def test_nothing_is_erased_without_a_fresh_confirmation_of_their_own(ann, player, clock):
    bob = player("bob")
    await ann.solve()
    await bob.solve()
    await ann.command("privacy", "delete")
    yes = Press(ann.button("Yes, delete"))
    await bob.do(yes)
    clock.advance(minutes=11)
    await ann.do(yes)
    assert len((await ann.command("top")).splitlines()) == 3


async def test_old_games_are_cleared_and_their_results_stay(ann, conversation, clock, store):
    await ann.solve()
    await ann.command("think")
    clock.advance(days=91)
    await conversation.sweep(clock())
    assert "games" not in await filled_tables(store)
    assert "1/1 solved" in await ann.command("top", "all")
