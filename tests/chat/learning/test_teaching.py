import pytest

from bot.chat import notices
from bot.chat.events import Group, Press
from bot.store import lessons
from tests.chat.conftest import OPEN

NAME = "Mr Wobbles"


async def teach(player, name=NAME):
    await player.think_of("cat")
    await player.type(f"It was {name}.")
    return await player.press("Teach")


async def knows(player):
    await player.think_of("cat", guess=NAME)
    return (await player.view()).secret == NAME


async def test_it_is_saved_at_once_guessed_next_time_and_earns_no_points(ann):
    assert NAME in await teach(ann)
    assert "Tutor" in ann.text
    assert await knows(ann)
    assert "Unscored" in ann.text
    assert "A thing that I was taught" in await ann.command("codex", "mr wobbles")
    assert "1 thing taught" in await ann.command("me")
    await ann.command("codex", "wobble")
    assert f"📝 {NAME}" in ann.labels


async def test_a_few_optional_questions_follow(ann, player, store):
    await teach(ann)
    before = len((await store.lessons.of_teacher(1))[0].lesson.answers)
    assert "not a thing that you taught" in await player("bob").do(Press(ann.button("Yes")))
    for _ in range(3):
        assert "Help me tell it from" in ann.text
        await ann.press("No")
    assert ann.buttons == []
    assert len((await store.lessons.of_teacher(1))[0].lesson.answers) == before + 3


async def test_a_near_match_is_asked_about_with_teach_on_the_same_reply(ann):
    await ann.command("duel")
    await ann.stump()
    await ann.type("girafe")
    assert {"giraffe", "📝 Teach"} <= set(ann.labels)
    await ann.press("Teach")
    assert (await ann.view()).round == "secret"
    assert "girafe" in await ann.command("taught")


async def test_teach_stays_good_while_the_duel_goes_on(ann):
    await ann.command("duel")
    await ann.stump()
    await ann.type(NAME)
    button = Press(ann.button("Teach"))
    await ann.type("is it alive")
    for _ in range(2):
        assert "I have learned" in await ann.do(button)
    assert "You have taught me 1" in await ann.command("taught")


async def test_it_is_the_teachers_alone_until_an_admin_approves_it_for_the_group(ann, player):
    bob, admin = player("bob"), player("admin", admin=True)
    await teach(ann)
    assert ann.replies[-1].private
    assert await knows(ann)
    assert ann.replies[0].private
    assert not await knows(bob)
    assert NAME not in await bob.command("codex")
    assert NAME not in await bob.do(Press("c:entry:taught.1"))
    await bob.do(Press("c:judge:yes:1"))
    assert bob.replies == [notices.ADMINS_ONLY]
    assert "no longer" in await player("boss", group=Group("away"), admin=True).do(Press("c:judge:yes:1"))

    assert NAME in await admin.command("taught")
    await admin.press("Approve")
    assert await knows(bob)
    assert not bob.replies[0].private
    assert not await knows(player("bob", group=Group("away")))
    await admin.press("Remove")
    assert not await knows(bob)
    assert await knows(ann)

    await bob.do(Press("c:forget:1"))
    await ann.command("taught")
    await ann.press(NAME)
    assert not await knows(ann)


async def test_a_group_that_sees_everything_never_hears_an_unapproved_name(player):
    ann, admin = player("ann", surface=OPEN), player("admin", surface=OPEN, admin=True)
    assert NAME not in await teach(ann)
    assert not await knows(ann)
    assert await knows(player("ann", surface=OPEN, group=None))
    for command in ("resume", "codex"):
        assert NAME not in await ann.command(command)
    assert NAME not in await admin.command("taught")
    assert await admin.press("Show") == NAME
    assert (admin.replies[0].private, admin.replies[0].replaces) == (True, False)


@pytest.mark.parametrize("name", ["see https://evil.example", "discord.gg/xyz", "@everyone", "<@1234>", "zq" * 21])
async def test_links_mentions_and_long_names_are_refused_and_the_round_waits(ann, name):
    await ann.command("think")
    await ann.stump()
    assert "could not learn it" in await ann.type(name)
    await ann.type("toaster")
    assert (await ann.view()).secret == "toaster"


async def test_a_teacher_has_a_limit(ann, monkeypatch):
    monkeypatch.setattr(lessons, "MOST_TAUGHT", 1)
    await teach(ann)
    assert "Remove one" in await teach(ann, "Sir Fluffs")
    assert "I have learned" in await teach(ann)
