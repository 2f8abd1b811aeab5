import re
from random import Random

import pytest

from bot.chat.events import Command, Group, Press
from bot.chat.replies import plain
from tests.chat.conftest import CLUB, OPEN, QUESTIONS

pytestmark = pytest.mark.usefixtures("giraffes")


async def test_the_daily_is_private_and_its_card_public_and_spoils_nothing(ann):
    await ann.command("daily")
    assert ann.replies[0].private
    await ann.press("Skip")
    for text in (*QUESTIONS[:3], "zebra", "toaster", "hint"):
        await ann.type(text)
        assert all(reply.private for reply in ann.replies)
    await ann.press("Call the lie")
    await ann.press("Can it fly? Yes")
    await ann.type("giraffe")
    await ann.press("Share")
    (card,) = [plain(reply.text) for reply in ann.replies if not reply.private]
    assert re.fullmatch(
        r"ann\nHunch #8 🧞\nPar \d+ · I read it in 7\n(🟩|🔸|▫️){2}🔥🧊💡🎯\n"
        r"🤥 Caught the lie · \S Duel \w+ · 1-day streak",
        card,
    )


async def test_a_doubled_share_posts_once(ann):
    await ann.solve()
    share = Press(ann.button("Share"))
    await ann.do(share)
    await ann.do(share)
    assert all(reply.private for reply in ann.replies)


async def test_one_attempt_in_whichever_chat_and_it_ranks_in_both(ann, player):
    await ann.solve(2)
    away = player("ann", group=Group("away"))
    assert "Nobody" in await away.command("top")
    assert "I read it in 3" in await away.command("daily")
    assert "ann · 3 turns" in await away.command("top")
    assert "ann · 18 points · 1/1 solved" in await ann.command("top", "all")


async def test_ranking_by_turns_with_a_caught_lie_breaking_ties(player):
    await player("slow").solve(5)
    await player("plain").solve(2)
    await player("twin").solve(2)
    await player("sharp").solve(3, catch=True)
    await player("outsider", group=Group("away")).solve()
    quitter = player("quitter")
    for command in ("daily", "quit", "quit"):
        await quitter.command(command)
    assert (await quitter.command("top")).splitlines()[1:] == [
        "🥇 sharp · 3 turns 🤥",
        "🥈 plain · 3 turns",
        "🥈 twin · 3 turns",
        "4. slow · 6 turns",
        "5. quitter · unsolved",
    ]
    assert not quitter.replies[0].private


async def test_your_own_row_shows_below_the_leaders(player):
    for number in range(11):
        await player(f"p{number}").solve()
    last = player("last")
    await last.solve(1)
    assert (await last.command("top")).splitlines()[10:] == ["🥇 p9 · 1 turn", "12. last · 2 turns"]


async def test_streaks_and_a_game_across_midnight(ann, clock):
    await ann.solve()
    clock.advance(hours=35, minutes=59)
    await ann.command("daily")
    await ann.press("Skip")
    clock.advance(minutes=2)
    assert "Hunch #9" in await ann.type("giraffe")
    assert "2-day streak" in ann.text
    clock.advance(days=1)
    assert "1-day streak" in await ann.solve()


async def test_a_finish_after_the_puzzle_closes_is_unranked(ann, clock):
    await ann.command("daily")
    await ann.press("Skip")
    clock.advance(hours=13)
    assert "unranked" in await ann.type("giraffe")
    assert "Nobody" in await ann.command("top", "all")


async def test_practice_never_costs_an_unfinished_daily_and_never_ranks(ann):
    await ann.command("daily")
    await ann.press("No")
    for command in ("secret", "duel", "quit", "quit"):
        await ann.command(command)
    assert "/resume" in await ann.type("yes")
    assert "Question 2" in await ann.command("resume")
    assert (await ann.view()).puzzle == 8
    assert "Nobody" in await ann.command("top", "all")


async def test_a_group_that_cannot_be_whispered_to_never_sees_the_daily(player):
    group, private = player("ann", surface=OPEN), player("ann", surface=OPEN, group=None)
    link = await group.command("daily")
    await private.do(Command("daily"), invited_from=Group("club", "7"))
    await private.press("Skip")
    for action in (Command("ask", "is it alive"), Command("resume"), Command("quit"), Press(private.button("Hint"))):
        assert await group.do(action) == link
    assert (await private.view()).turns == 0
    await private.type("giraffe")
    assert await group.command("resume") == link
    await private.press("Share")
    assert [reply.to for reply in private.replies if not reply.private] == [Group(CLUB.id, "7")]


async def test_a_name_is_one_short_line_of_text(player):
    hostile = player("x", name="'); DROP TABLE players;--\n🥇 \u202eme\x00" + "!" * 99)
    await hostile.solve()
    (_, row) = (await hostile.command("top")).splitlines()
    assert row == "🥇 '); DROP TABLE players;-- 🥇 me!… · 1 turn"


async def test_random_play_stays_within_the_platforms_limits(ann):
    random = Random(0)
    await ann.command("daily")
    for _ in range(400):
        await (ann.do(Press(random.choice(ann.buttons).id)) if ann.buttons else ann.command("duel", "easy"))
        assert sum(reply.replaces for reply in ann.replies) <= 1
        for reply in ann.replies:
            buttons = [button for row in reply.buttons for button in row]
            assert 0 < len(plain(reply.text)) <= 2000
            assert len({button.id for button in buttons}) == len(buttons) <= 25
            assert all(len(button.id.encode()) <= 64 and len(button.label) <= 80 for button in buttons)
