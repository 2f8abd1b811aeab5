"""Games played through discord.py against simcord."""

import re

import discord
import pytest

from bot.chat import notices
from bot.platforms.discord.client import HunchClient
from bot.platforms.discord.markdown import pages
from tests.platforms.discord.players import Player, buttons


def shown(notice):
    return pages(notice.text)[0]


async def test_a_whole_daily_is_private_until_its_card_is_shared(either_pace, ann, bob, secret):
    await ann.slash("daily")
    assert "Question 1" in ann.last.content
    for _ in range(40):
        if (await ann.view()).round == "secret":
            break
        # A guess is the one prompt with no "Probably".
        await ann.press("No" if "Probably" in buttons(ann.last) else "Yes")
    suggestion = next(iter(buttons(ann.last)))
    await ann.press(suggestion)
    assert (await ann.view()).turns == 1
    await ann.submit(await ann.press("Ask"), await secret())
    view = await ann.view()
    assert (view.over, view.last, view.secret) == (True, "right", await secret())
    assert bob.messages == []

    board = ann.last
    await ann.press("Share")
    (card,) = bob.messages
    assert "ann" in card.content and "Hunch #8" in card.content and "🎯" in card.content
    assert "\\" not in card.content and suggestion not in card.content
    redrawn = next(message for message in ann.messages if message.id == board.id)
    assert buttons(redrawn)["Share"] != buttons(board)["Share"]

    await bob.slash("top")
    assert "**ann**" in bob.last.content and not bob.last.flags.ephemeral
    await bob.press("Daily", card)
    assert "Question 1" in bob.last.content and bob.last.flags.ephemeral
    assert bob.messages[0].content == card.content


async def test_a_practice_board_is_public_and_is_edited_in_place(either_pace, ann, bob):
    await ann.slash("think", difficulty="easy")
    await ann.press("Yes")
    (board,) = bob.messages
    assert "Question 2" in board.content and "16" in board.content
    assert [message.id for message in ann.messages] == [board.id]


async def test_an_old_button_works_an_hour_after_a_restart(env, host, clock, ann):
    await ann.slash("daily")
    for _ in range(6):
        await ann.press("Don't know")
    assert "Question 7" in ann.last.content
    await env.restart_bot(HunchClient(host))
    await env.advance_time(3600)
    clock.advance(hours=1)
    await ann.press("Don't know")
    assert "Question 8" in ann.last.content


async def test_a_modal_opened_before_a_restart_is_heard_after_it(env, host, ann, secret):
    await ann.slash("daily")
    await ann.press("Skip")
    opened = await ann.press("Ask")
    assert opened.modal
    await env.restart_bot(HunchClient(host))
    await ann.submit(opened, await secret())
    assert (await ann.view()).last == "right"
    assert "Share" in buttons(ann.last)


async def test_the_library_keeps_no_view_or_modal(env, ann):
    await ann.slash("secret")
    await ann.press("Ask")
    kept = env.bot._connection._view_store
    assert not (kept._views or kept._synced_message_views or kept._modals)


async def test_a_stale_press_redraws_and_spends_nothing(ann):
    await ann.slash("daily")
    old = ann.last
    await ann.slash("resume")
    await ann.press("Don't know")
    result = await ann.press("Don't know", old)
    assert (await ann.view()).turns == 1
    assert result.response.id == old.id and "Question 2" in result.response.content


async def test_a_stranger_is_told_in_private_and_can_start_a_game(either_pace, ann, bob):
    await ann.slash("think")
    board = ann.last
    await bob.press("Yes", board)
    assert bob.last.flags.ephemeral and bob.last.content == shown(notices.NOT_YOURS)
    assert [message.content for message in ann.messages] == [board.content]
    await bob.press("Think")
    assert "Question 1" in bob.last.content and buttons(bob.last) != buttons(board)
    assert (await ann.view()).turns == (await bob.view()).turns == 0


@pytest.mark.parametrize("name", ["@everyone", "**x** ||y|| <@1> <#1> <t:1>", "# [a](https://b.example)"])
async def test_hostile_names_stay_text(env, join, bob, secret, name):
    mallory = join("mallory", nick=name)
    await mallory.win_daily(secret)
    await mallory.press("Share")
    await bob.slash("top")
    assert len(bob.messages) == 2
    for message in bob.messages:
        assert name not in message.content
        assert name in re.sub(r"\\(.)|\u200b", r"\1", message.content)
        assert not message.mention_everyone and not message.mentions


async def test_autocomplete_offers_names(ann, channel, secret):
    await ann.slash("daily")
    name = await secret()
    assert name in [choice["value"] for choice in await ann.actor.autocomplete(channel, "guess", "name", name)]
    assert len(await ann.actor.autocomplete(channel, "guess", "name", "")) <= 25


async def test_autocomplete_keeps_to_the_limits(host, ann, channel, monkeypatch):
    async def too_much(typed, source):
        return ["x" * 101, *(f"{typed} {number}" for number in range(40))]

    monkeypatch.setattr(host.conversation, "complete", too_much)
    choices = await ann.actor.autocomplete(channel, "guess", "name", "cat")
    assert [choice["name"] for choice in choices] == [f"cat {number}" for number in range(25)]


async def test_a_dm_takes_commands_buttons_and_typing(either_pace, ann_in_dm):
    await ann_in_dm.slash("daily")
    await ann_in_dm.press("Don't know")
    await ann_in_dm.actor.send_dm("don't know")
    assert "Question 3" in ann_in_dm.last.content
    assert [message.flags.ephemeral for message in ann_in_dm.messages] == [False, False]


async def test_bots_empty_messages_and_talk_in_a_server_are_ignored(env, host, ann, ann_in_dm, channel):
    robot = Player(host, env.create_user("robot", bot=True))
    await robot.actor.send_dm("help")
    await ann_in_dm.actor.send_dm("", embeds=[{"title": "No words of its own"}])
    await ann.actor.send(channel, f"{env.bot.user.mention} help")
    assert robot.messages == ann_in_dm.messages == ann.messages == []


async def test_share_in_a_dm_posts_in_the_channel_that_the_game_came_from(either_pace, ann, ann_in_dm, bob, secret):
    await ann.win_daily(secret)
    await ann_in_dm.slash("daily")
    await ann_in_dm.press("Share")
    assert ann_in_dm.last.content == shown(notices.SHARED)
    assert "Hunch #8" in bob.last.content


async def test_a_card_that_the_channel_refuses_is_given_to_copy(env, ann, ann_in_dm, bob, channel, secret):
    await ann.win_daily(secret)
    await ann_in_dm.slash("daily")
    env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013)
    await ann_in_dm.press("Share")
    _, card, notice = ann_in_dm.messages
    assert "Hunch #8" in card.content and not card.components
    assert notice.content == shown(notices.NOT_DELIVERED)
    assert bob.messages == []


async def test_a_profile_has_its_picture_and_an_export_its_file(either_pace, ann, bob, secret):
    await ann.win_daily(secret)
    await ann.slash("me")
    assert [file.filename for file in bob.last.attachments] == ["turns.png"]
    await ann.slash("privacy")
    await ann.press("Export")
    assert [file.filename for file in ann.last.attachments] == ["hunch.json"]
    assert len(bob.messages) == 1


async def test_a_name_is_set_in_a_form(ann):
    await ann.slash("settings")
    await ann.submit(await ann.press("Name"), "Annie")
    assert "Annie" in ann.last.content


async def test_head_to_head_takes_a_member(ann, bob, secret):
    for player in (ann, bob):
        await player.win_daily(secret)
    await ann.slash("versus", friend=bob.actor)
    assert "1 drawn" in bob.last.content


async def test_a_party_is_one_public_board(ann, bob):
    await ann.slash("party")
    await bob.submit(await bob.press("Ask"), "is it bigger than a car")
    (board,) = ann.messages
    assert "bigger than a car" in board.content and "19 turns left" in board.content


async def test_zones_are_completed(env, guild, channel):
    managers = guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    admin = guild.add_member(env.create_user("admin"), roles=[managers])
    choices = await admin.autocomplete(channel, "setup", "zone", "new y")
    assert [choice["name"] for choice in choices] == ["America/New_York"]
