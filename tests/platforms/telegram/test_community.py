"""Set-up, the daily post, inline cards, files and parties."""

import json

import pytest

from bot.chat import notices
from bot.chat.replies import plain
from bot.platforms import posting
from bot.platforms.telegram import pace
from engine.game import Hidden

pytestmark = pytest.mark.usefixtures("bot")


@pytest.fixture(autouse=True)
async def _giraffes(store, monkeypatch):
    monkeypatch.setattr(posting, "INTERVAL", 0.02)
    for number in range(8, 12):
        await store.puzzles.keep(number, Hidden("giraffe", None))


async def solve(user, post):
    await user.tap(await user.follow(post, post.buttons[0]["text"]), "Skip")
    user.say("giraffe")
    return await user.chat.next("Share")


async def test_an_admin_sets_up_a_topic_and_the_post_arrives_there(ann, bob, club, clock):
    topic, club.admins = club.topic(), {ann.id}
    assert (await bob.ask("/setup", club, topic)).text == plain(notices.ADMINS_ONLY.text)
    assert "09:00" in (await ann.ask("/setup", club, topic)).text
    clock.advance(days=1)
    post = await club.next("Play")
    assert post.topic == topic
    assert "<tg-spoiler>a giraffe 🦒</tg-spoiler>" in post.html
    await solve(bob, post)
    assert "Bob" in (await ann.ask("/top", club)).text


async def test_a_bot_that_may_not_write_tells_the_admin_in_private(ann, club):
    await ann.ask("/help")
    club.admins, club.muted = {ann.id}, True
    ann.say("/setup", club)
    assert "Give me Send Messages" in (await ann.chat.next()).text


async def test_removal_pauses_the_post_and_adding_the_bot_again_resumes_it(telegram, ann, club, clock):
    club.admins = {ann.id}
    await ann.ask("/setup", club)
    telegram.set_membership(club, False)
    await telegram.confirmed()
    clock.advance(days=1)
    await ann.ask("/top")
    assert [call["chat_id"] for call in telegram.called("sendMessage")].count(club.id) == 1
    telegram.set_membership(club, True)
    assert "Hunch #9" in (await club.next("Play")).text


@pytest.mark.parametrize("announced", [True, False])
async def test_a_supergroup_keeps_the_board_the_settings_and_old_links(telegram, ann, bob, clock, announced):
    group = telegram.group("group")
    group.admins = {ann.id}
    await ann.ask("/setup 10", group)
    link = await ann.ask("/daily", group)
    await solve(ann, link)
    supergroup = telegram.migrate(group, announced)
    clock.advance(days=1)
    await supergroup.next("Play")
    await solve(bob, link)
    board = (await ann.ask("/top all", supergroup)).text
    assert "Ann" in board and "Bob" in board
    assert "10:00" in (await ann.ask("/setup", supergroup)).text


async def test_a_card_can_be_copied_or_sent_to_any_chat(ann, bob, club):
    assert (await ann.query_inline())["results"] == []
    summary = await solve(ann, await ann.ask("/daily", club))
    assert summary.button("Send to…")["switch_inline_query"] == ""
    answer = await ann.query_inline()
    (result,) = answer["results"]
    assert result["input_message_content"]["message_text"] == summary.button("Copy")["copy_text"]["text"]
    assert answer["is_personal"]
    assert (await bob.query_inline())["results"] == []


async def test_a_profile_is_a_photo_and_an_export_a_file_in_private(ann, club):
    await solve(ann, await ann.ask("/daily", club))
    profile = await ann.ask("/me", club)
    assert profile.file and "Streak 1" in profile.text
    menu = await ann.follow(await ann.ask("/privacy export", club), "Open in private")
    assert json.loads((await ann.tap(menu, "Export")).file)["player"]["name"] == "Ann"
    for forged in ("privacy-delete", "setup", "review-1-2", "link-23456789"):
        assert (await ann.ask(f"/start {forged}")).text == plain(notices.BAD_LINK.text)


async def test_the_review_of_a_groups_game_opens_in_private(ann, club):
    await ann.ask("/secret", club)
    assert "Your hunt for" in (await ann.follow(await ann.ask("/quit", club), "Review")).text


async def test_a_busy_party_sends_only_its_latest_board(telegram, ann, club, monkeypatch):
    monkeypatch.setattr(pace, "GAP", 2)
    board = await ann.ask("/party", club)
    for number in range(1, 13):
        telegram.user(f"Guest {number}").say(f"does it have {number} legs", reply_to=board)
    while "turns left" not in (latest := await club.next()).text or "12 legs" not in latest.text:
        pass
    assert len(club.shown) < 7


def test_the_pace_keeps_within_twenty_messages_a_minute():
    assert 60 / pace.GAP < 20


async def test_a_reminder_goes_to_the_private_chat(ann, club, clock):
    await solve(ann, await ann.ask("/daily", club))
    await ann.ask("/settings reminder on")
    clock.advance(hours=33)
    assert "streak ends" in (await ann.chat.next("Play")).text
