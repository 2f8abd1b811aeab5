"""Set-up, the daily post, reminders and user installs, with the real library against the loopback fake."""

from dataclasses import replace

import discord
import pytest

from bot.platforms import posting
from engine.game import Hidden
from tests.platforms.discord.fake import CHANNEL_ID, DM_ID, USER_ID, member
from tests.platforms.discord.players import warnings
from tests.platforms.discord.serving import serving


@pytest.fixture(autouse=True)
async def _running(host, fake, store, monkeypatch, no_errors_logged):
    monkeypatch.setattr(posting, "INTERVAL", 0.02)
    for number in range(8, 12):
        await store.puzzles.keep(number, Hidden("giraffe", None))
    async with serving(replace(host, settings=fake.settings)):
        yield


async def solve(fake):
    await fake.press(await fake.slash("daily"), "Skip")
    return await fake.slash("guess", name="giraffe")


async def test_only_an_admin_sets_up_and_only_where_the_bot_can_post(fake):
    assert "admins" in (await fake.slash("setup"))["content"]
    fake.context = {"member": member(manage_guild=True), "app_permissions": str(discord.Permissions(1024).value)}
    assert "**Send Messages**" in (await fake.slash("setup"))["content"]


async def test_the_post_goes_to_the_channel_and_a_refusal_pauses_it(fake, clock, caplog):
    fake.context = {"member": member(administrator=True)}
    assert "<t:1798815600:R>" in (await fake.slash("setup", zone="Europe/Berlin", hour="4pm"))["content"]
    clock.advance(days=1, hours=3)
    ((channel, post),) = await fake.until(lambda: fake.posts)
    assert channel == CHANNEL_ID
    assert "||a giraffe 🦒||" in post["content"]
    assert (post["enforce_nonce"], post["allowed_mentions"]) == (True, {"parse": []})
    assert (await fake.press(post, "Play"))["flags"] & 64

    fake.forbidden.add(CHANNEL_ID)
    clock.advance(days=1)
    assert "50013" in (await fake.until(lambda: warnings(caplog)))[0]
    await fake.slash("top")
    clock.advance(days=1)
    await fake.slash("top")
    assert fake.requests.count(f"POST /api/v10/channels/{CHANNEL_ID}/messages") == 2


async def test_a_reminder_is_a_direct_message(fake, clock):
    await solve(fake)
    await fake.slash("settings", change="reminder on")
    clock.advance(hours=33)
    ((channel, reminder),) = await fake.until(lambda: fake.posts)
    assert (channel, "streak ends <t:" in reminder["content"]) == (DM_ID, True)


async def test_a_users_own_install_plays_without_group_features(fake):
    fake.context = {"member": member(administrator=True), "authorizing_integration_owners": {"1": str(USER_ID)}}
    summary = await solve(fake)
    assert summary["flags"] & 64
    first = await fake.press(summary, "Share")
    # After a deferral, a public message can only be a follow-up.
    (card,) = await fake.until(lambda: [one for one in (first, *fake.follow_ups) if not one.get("flags", 0) & 64])
    assert card["content"].startswith("**ann**\nHunch #8")
    for command in ("setup", "party"):
        assert "needs a group" in (await fake.slash(command))["content"]
    fake.context = {}
    assert "Nobody" in (await fake.slash("top"))["content"]
