import pytest
from sqlalchemy import select

from bot.chat.events import Command, Group, Press
from bot.store import boards, standings, tables

pytestmark = pytest.mark.usefixtures("giraffes")


async def board(player, words=""):
    return [line for line in (await player.command("top", words)).splitlines()[1:] if " · " in line]


async def test_one_lucky_solve_does_not_lead_a_week_and_periods_end(player, clock):
    lucky, steady = player("lucky"), player("steady")
    await lucky.solve()
    for _ in range(2):
        await steady.command("daily")
        await steady.press("Skip")
        for _ in range(7):
            await steady.type("hint")
        await steady.type("giraffe")
        clock.advance(days=1)
    assert await board(lucky, "week") == ["🥇 steady · 2 solved · 12 points", "🥈 lucky · 1 solved · 20 points"]
    clock.advance(days=1)
    assert await board(lucky, "this week") == []
    assert len(await board(lucky, "month")) == 2
    assert (await board(lucky, "all time"))[0] == "🥇 lucky · 20 points · 1/1 solved"


@pytest.mark.parametrize(("large", "dense"), [(0, 3), (0, 0), (3000, 3)])
async def test_paging_keeps_shared_ranks_and_your_own_row(player, monkeypatch, large, dense):
    monkeypatch.setattr(boards, "DENSE", dense)
    monkeypatch.setattr(boards, "LARGE_GROUP", large)
    monkeypatch.setattr(boards, "PAGE", 2)
    await player("outsider", group=Group("away")).solve()
    for name, questions in (("a", 0), ("b", 1), ("c", 1), ("d", 2), ("e", 3)):
        await (last := player(name)).solve(questions)
    assert await board(last) == ["🥇 a · 1 turn", "🥈 b · 2 turns", "5. e · 4 turns"]
    assert (await last.press("Next ▶")).splitlines()[1:] == ["🥈 c · 2 turns", "4. d · 3 turns", "5. e · 4 turns"]
    assert last.replies[0].replaces
    assert await board(last, "3") == ["5. e · 4 turns"]
    assert "Next ▶" not in last.labels
    assert await board(player("a"), "99") == ["🥇 a · 1 turn"]


async def test_the_world_board_names_only_those_who_ask_and_leaves_out_quick_solves(player):
    shy, proud, told = (player(name, group=Group(name)) for name in ("shy", "proud", "told"))
    await proud.command("settings", "world on")
    await told.command("settings", "world on")
    for one, questions in ((shy, 2), (proud, 3), (told, 1)):
        await one.solve(questions)
    assert await board(told, "world") == ["🥇 Someone · 3 turns", "🥈 proud · 4 turns"]
    assert (await board(shy, "world all"))[0].startswith("🥇 You")
    assert "told" not in await told.command("top", "world secret")
    assert await board(told) == ["🥇 told · 2 turns"]


async def test_only_the_best_three_scores_of_a_day_count_and_sums_match_a_rebuild(ann, hide, store, clock):
    hide("giraffe")
    scores = []
    for hints in (3, 0, 2, 1, 0):
        if len(scores) == 4:
            clock.advance(days=1)
        await ann.command("secret")
        for _ in range(hints):
            await ann.type("hint")
        scores.append(int((await ann.type("giraffe")).split("Secret score ")[1].split()[0]))
    assert await board(ann, "secret all") == [f"🥇 ann · {sum(scores[1:]):,} in 4 games"]
    assert await board(ann, "all") == await board(ann, "think all") == []

    def rebuilt(connection):
        before = set(connection.execute(select(tables.standings)))
        standings.rebuild_all(connection)
        return before, set(connection.execute(select(tables.standings)))

    before, after = await store.database.write(rebuilt)
    assert before == after


async def test_a_forgiven_outage_keeps_streaks(ann, player, store, clock):
    bob = player("bob")
    for _ in range(2):
        await ann.solve()
        await bob.fail()
        clock.advance(days=1)
    assert await board(ann, "streaks") == ["🥇 ann · 2 days", "🥇 bob · 2 days"]
    clock.advance(days=1)
    assert "1-day streak" in await ann.solve()
    assert await board(ann, "streaks") == ["🥇 ann · 1 day"]
    assert await store.puzzles.forgive(10) == 2
    assert await board(ann, "streaks") == ["🥇 ann · 3 days", "🥈 bob · 2 days"]
    assert "3-day streak" in await bob.solve()


@pytest.mark.parametrize("by_settings", [True, False])
async def test_a_rename_to_the_secret_neither_spoils_nor_confirms_it(player, clock, by_settings):
    said = []
    for user, name in (("ann", "giraffe"), ("bob", "gazelle")):
        await (one := player(user)).solve()
        one.name = user if by_settings else name
        said.append((await one.command("settings", f"name {name}" * by_settings)).replace(name, "NAME"))
        await one.command("daily")
        await one.press("Share")
        public = [str(reply.text) for reply in one.replies if not reply.private]
        public += [await one.command("top"), await one.command("me"), await one.command("party")]
        assert name not in str(public)
    assert said[0] == said[1]
    clock.advance(hours=12, minutes=59)
    assert "gazelle" not in await one.command("top", "all")
    clock.advance(minutes=1)
    assert "gazelle" in await one.command("top", "all")


async def test_head_to_head(ann, player, clock):
    bob, stranger = player("bob"), player("cy", group=Group("away"))
    await stranger.solve()
    for mine, theirs in ((1, 2), (2, 2), (0, 3)):
        await ann.solve(mine)
        await bob.solve(theirs)
        clock.advance(days=1)
    await ann.command("versus")
    assert ann.labels == ["bob"]
    assert (await ann.press("bob")).splitlines()[:4] == [
        "⚔️ ann 2 – 0 bob",
        "3 puzzles played by both, 1 drawn",
        "✅➖✅",
        "Turns to a solve: 2.0 against 3.3",
    ]
    assert "0 – 2 ann" in await bob.command("versus", "@AN")
    for prying in (Command("versus", "cy"), Command("versus", "%"), Press("c:rival:1")):
        assert "Nobody of that name" in await ann.do(prying)


async def test_a_released_button_and_a_bad_word(ann):
    assert "All time" in await ann.do(Press("c:top:all"))
    assert "one of: today, week" in await ann.command("top", "yesterday")
