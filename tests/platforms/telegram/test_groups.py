"""Practice in a group, where most of what is said is not for the bot."""

import pytest

from bot.chat import notices
from bot.chat.replies import plain
from tests.platforms.telegram.world import BOT

pytestmark = pytest.mark.usefixtures("bot", "patient_answers")


async def is_next_answered(user, chat, topic=None):
    """One player's updates keep their order, so an answer to anything earlier would come first."""
    asked = user.say("/help", chat, topic)
    return (await chat.next()).reply_to == asked


async def test_practice_by_buttons_and_replies(ann, club):
    topic = club.topic()
    command = ann.say("/think", club, topic)
    board = await club.next()
    assert (board.reply_to, board.topic) == (command, topic)
    assert [board.button(label).get("style") for label in ("Yes", "No", "Probably")] == ["success", "danger", None]

    edited = await ann.tap(board, "Yes")
    assert edited.id == board.id and "Question 2" in edited.text

    reply = ann.say("no", reply_to=edited)
    board = await club.next()
    assert "Question 3" in board.text
    assert (board.reply_to, board.topic) == (reply, topic)


async def test_asking_by_button_and_by_command(ann, club, view):
    board = await ann.ask("/secret", club)
    prompt = await ann.tap(board, "Ask")
    assert prompt.markup == {"force_reply": True, "selective": True}
    assert prompt.pings == [str(ann.id)] and prompt.reply_to == board.reply_to

    board = await ann.ask(board.buttons[0]["text"], reply_to=prompt)
    assert (await view(ann)).last is not None
    await ann.ask("/secret", club)
    assert (await view(ann)).last is None
    await ann.ask("/ask@hunchtestbot\nis it alive?", club)
    assert (await view(ann)).last is not None


async def test_a_board_begun_by_a_button_names_its_player(ann, bob, club):
    board = await bob.tap(await ann.ask("/help", club), "Think")
    assert board.text.startswith("Bob\n") and board.reply_to is None
    assert (await bob.tap(board, "Yes")).text.startswith("Bob\n")


async def test_a_strangers_press_gets_an_alert_and_nothing_else(bot, ann, bob, club, view):
    board = await ann.ask("/think", club)
    assert await bob.press(board, "Yes").alert() == plain(notices.NOT_YOURS.text)
    assert await bob.press(board, data="nonsense").alert() == plain(notices.GAME_GONE.text)
    await bot.stop()
    assert club.shown == [board]
    assert (await view(ann)).turns == 0


async def test_an_admin_bot_ignores_what_is_not_for_it(telegram, ann, bob, view):
    club = telegram.group(bot_is_admin=True)
    topic = club.topic(creator=BOT)
    await ann.ask("/think", club, topic)
    for words in ("yes", "@HunchTestBot yes", "/quit@OtherBot", "/weather", "well /quit"):
        ann.say(words, club, topic)
    ann.say("yes", reply_to=bob.say("lunch?", club, topic))
    assert await is_next_answered(ann, club, topic)
    assert (await view(ann)).turns == 0


async def test_an_unknown_command_is_answered_when_it_is_addressed(ann, club):
    assert (await ann.ask("/weather@HunchTestBot", club)).text == plain(notices.UNKNOWN_COMMAND.text)
    assert (await ann.ask("/weather")).text == plain(notices.UNKNOWN_COMMAND.text)


async def test_replies_from_people_with_no_game_here_are_chatter(ann, bob, club, store):
    post = await ann.ask("/daily", club)
    bob.say("nice one", reply_to=post)
    await ann.ask("/think")
    await ann.ask("/quit")
    for words in ("thanks", "duel", "/ what"):
        ann.say(words, reply_to=post)
    await ann.ask("/daily")
    ann.say("yes", reply_to=post)
    assert await is_next_answered(ann, club)
    assert await store.players.find("telegram", str(bob.id)) is None
    assert await is_next_answered(bob, club)


async def test_a_reply_reaches_the_practice_game_behind_a_finished_daily(ann, club):
    board = await ann.ask("/think", club)
    for words in ("/daily", "skip", "/quit"):
        ann.say(words)
    await ann.chat.next("Share")
    assert "Question 2" in (await ann.ask("yes", reply_to=board)).text


async def test_a_reply_names_the_thing_after_the_genie_concedes(ann, club):
    board = await ann.ask("/think easy")
    while board.find("No"):
        board = await ann.tap(board, "No")
    prompt = await ann.tap(await ann.ask("/resume", club), "Tell me")
    assert (await ann.ask("a zzyzx", reply_to=prompt)).find("Play again")


async def test_a_chain_of_replies_is_no_topic(telegram, ann, bob, club):
    await ann.ask("/think", reply_to=bob.say("play!", club))
    assert ["message_thread_id" in call for call in telegram.called("sendMessage")] == [False]


async def test_the_board_is_sent_though_the_command_was_deleted(ann, club):
    club.delete(ann.say("/think", club))
    assert "Question 1" in (await club.next()).text


async def test_an_anonymous_admin_never_becomes_a_player(telegram, club, store):
    admin = telegram.anonymous_admin()
    assert (await admin.ask("/think", club)).text == plain(notices.ANONYMOUS.text)
    assert "url" in (await admin.ask("/daily", club)).button("Daily")
    welcome = await admin.ask("/help", club)
    assert await admin.press(welcome, "Think").alert() == plain(notices.ANONYMOUS.text)
    admin.say("nice", reply_to=welcome)
    assert await is_next_answered(admin, club)
    assert await store.players.find("telegram", str(admin.id)) is None
