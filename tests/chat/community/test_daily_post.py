import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat import notices
from bot.chat.community.herald import Delivery
from bot.chat.conversation import Conversation
from bot.chat.events import Command, Group, Press
from bot.chat.replies import Style, plain
from bot.platforms.posting import post_due
from engine.daily import Calendar
from tests.chat.conftest import WHISPERING, Player

GAMES = Group("club", "games")


class Mail:
    def __init__(self, host, clock):
        self.host, self.clock, self.sent, self.delivery = host, clock, [], Delivery.SENT

    async def send(self, notice):
        self.sent.append((self.clock(), notice))
        return self.delivery

    async def run(self, hours=0, host=None):
        """Look now, and then on each hour. Return what was sent."""
        start = len(self.sent)
        for hour in range(hours + 1):
            self.clock.advance(hours=min(hour, 1))
            await post_due(host or self.host, WHISPERING.name, self.send)
        return [notice.reply for _, notice in self.sent[start:]]


@pytest.fixture
def mail(host, clock, giraffes):
    return Mail(host, clock)


@pytest.fixture
def admin(player):
    return player("admin", group=GAMES, admin=True)


async def test_the_post_recaps_the_last_closed_puzzle_and_spoils_no_open_one(admin, ann, player, mail):
    await admin.command("setup", "9am")
    await ann.solve(3, catch=True)
    await player("bob").fail()
    (post,) = await mail.run(hours=24)
    heading, recap, streak = plain(post.text).split("\n\n")
    assert heading == "🧞 Hunch #9 · Showtime Saturday\nToday's realm: nature 🌿"
    assert recap.splitlines()[:2] == ["Hunch #8 was a giraffe 🦒", "🥇 ann · 3 turns 🤥"]
    assert recap.splitlines()[2].endswith("🎯")
    assert streak.endswith("1 day")
    assert [span.style for span in post.text if "giraffe" in span.text] == [Style.SPOILER]
    assert (post.to, post.buttons[0][0].id, mail.sent[0][0].hour) == (GAMES, "c:daily", 9)


async def test_a_post_in_the_hour_of_grace_keeps_yesterdays_secret(admin, mail):
    await admin.command("setup", "0")
    (post,) = await mail.run(hours=13)
    assert "Hunch #7 was" in plain(post.text)


async def test_it_is_sent_once_among_processes_restarts_and_new_set_ups(admin, mail, host, reader, store, clock):
    await admin.command("setup", "13")
    clock.advance(hours=1)
    others = [replace(host, conversation=Conversation(reader, store, Calendar())) for _ in range(3)]
    await asyncio.gather(*(mail.run(host=other) for other in others))
    await admin.command("setup", "15")
    await mail.run(hours=9)
    assert len(mail.sent) == 1


@pytest.mark.parametrize(("back_at", "posted_at"), [(3, 9), (14, 14)])
async def test_after_downtime_there_is_one_post(admin, mail, clock, back_at, posted_at):
    await admin.command("setup")
    clock.now = datetime(2027, 1, 5, back_at, tzinfo=UTC)
    await mail.run(hours=23 - back_at)
    assert [at.hour for at, _ in mail.sent] == [posted_at]


@pytest.mark.parametrize("start", [datetime(2027, 3, 26, 12, tzinfo=UTC), datetime(2027, 10, 29, 12, tzinfo=UTC)])
@pytest.mark.parametrize("hour", [2, 9])
async def test_clock_changes_keep_the_local_hour_and_one_post_a_day(admin, mail, clock, start, hour):
    clock.now = start
    await admin.command("setup", f"berlin {hour}:00")
    await mail.run(hours=72)
    local = [at.astimezone(ZoneInfo("Europe/Berlin")) for at, _ in mail.sent]
    # In March, 02:00 on the 28th does not exist.
    assert [at.hour for at in local] == [hour, 3 if (hour, start.month) == (2, 3) else hour, hour]
    assert len({at.date() for at in local}) == 3


async def test_it_goes_quiet_in_an_idle_group_and_wakes_when_somebody_plays(admin, ann, mail, clock):
    await admin.command("setup", "12")
    for _ in range(10):
        clock.advance(days=1)
        await mail.run()
    assert len(mail.sent) == 6
    await ann.solve()
    assert len(await mail.run(hours=24)) == 1


async def test_a_failure_is_retried_and_a_refusal_pauses_until_somebody_plays(admin, ann, mail):
    await admin.command("setup", "13")
    mail.delivery = Delivery.FAILED
    assert len(await mail.run(hours=1)) == 1
    mail.delivery = Delivery.REFUSED
    assert len(await mail.run(hours=48)) == 1
    mail.delivery = Delivery.SENT
    await ann.command("daily")
    assert len(await mail.run(hours=1)) == 1


async def test_setup_is_for_admins_with_a_channel_that_works(admin, ann, player, mail):
    for action in (Command("setup"), Press("c:setup:cards")):
        await ann.do(action)
        assert ann.replies == [notices.ADMINS_ONLY]
    assert "needs a group" in await player("admin", group=None, admin=True).command("setup")
    assert "Give me Send Messages" in await admin.do(Command("setup"), lacking=("Send Messages",))
    for words in ("25", "13pm", "9:30", "Atlantis", "9 10"):
        assert "Nothing was changed" in await admin.command("setup", words)
    assert await mail.run(hours=24) == []
    assert "18:00, UTC-8: next in 14 h." in await admin.command("setup", "utc-8 6 pm")
    await admin.press("Turn off")
    assert "post is off" in await admin.press("Post cards")
    assert await mail.run(hours=24) == []
    assert "18:00, America/New_York" in await admin.command("setup", "New York")


async def test_cards_can_be_posted_as_players_finish(admin, ann, giraffes, hide):
    await admin.command("setup", "cards")
    await ann.solve(2)
    (card,) = [reply for reply in ann.replies if not reply.private]
    assert card.to == GAMES
    assert "giraffe" not in plain(card.text)
    await ann.command("daily")
    assert all(reply.private for reply in ann.replies)


async def test_a_reminder_comes_once_to_those_who_asked_have_not_played_and_are_not_idle(ann, player, mail, clock):
    bob, cy = player("bob"), player("cy")
    for one in (ann, bob, cy):
        await one.solve()
    for one in (ann, bob):
        await one.command("settings", "reminder on")
    assert await mail.run(hours=20) == []
    await bob.solve()
    (reminder,) = await mail.run(hours=15)
    assert plain(reminder.text) == "🧞 Your 1-day streak ends in 4 h, unless you play."
    await bob.do(Press(reminder.buttons[0][1].id))
    for _ in range(14):
        clock.advance(days=1)
        await mail.run()
    assert [notice.user for _, notice in mail.sent] == ["ann"] * 10


async def test_a_refused_reminder_turns_them_off(ann, mail):
    await ann.solve()
    await ann.command("settings", "reminder on")
    mail.delivery = Delivery.REFUSED
    assert len(await mail.run(hours=60)) == 1
    assert "Streak reminder: off" in await ann.command("settings")


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
async def test_players_far_apart_are_told_the_true_time_of_the_next_puzzle(ann, clock, giraffes, zone):
    clock.now = clock.now.astimezone(ZoneInfo(zone))
    assert "Next puzzle in 12 h." in await ann.solve()
    assert [span.moment for span in ann.replies[0].text if span.moment] == [datetime(2027, 1, 2, tzinfo=UTC)]


async def test_a_day_that_a_clock_change_lengthens_is_counted_down_truly(reader, store, clock):
    clock.now = datetime(2027, 10, 30, 22, tzinfo=UTC)
    ann = Player(Conversation(reader, store, Calendar(ZoneInfo("Europe/Berlin"))), clock, "ann")
    await ann.fail()
    assert "Next puzzle in 25 h." in ann.text
