"""The daily: from a group to the private chat, and the card back again."""

import pytest

from bot.chat import notices
from bot.chat.replies import plain

pytestmark = pytest.mark.usefixtures("bot")
PUZZLE = 8


@pytest.fixture
def secret(store, knowledge):
    async def name():
        return knowledge.thing((await store.puzzles.get(PUZZLE)).secret).name

    return name


@pytest.fixture
def finish(secret):
    async def play(user, chat, topic=None):
        board = await user.follow(await user.ask("/daily", chat, topic), "Daily")
        user.press(board, "Skip")
        user.say(f"/guess {await secret()}")
        return await user.chat.next("Share")

    return play


async def test_a_whole_daily_from_a_topic_and_back(telegram, ann, bob, club, view, secret):
    topic = club.topic()
    invitation = await ann.ask("/daily@HunchTestBot", club, topic)
    assert invitation.topic == topic
    assert await view(ann) is None

    board = await ann.follow(invitation, "Daily")
    assert "Question 1" in board.text
    first = board.id
    while board.find("Probably"):
        board = await ann.tap(board, "No")
        assert board.id == first
    ann.press(board, "Yes")
    board = await ann.chat.next("Hint")
    assert not board.find("Ask")

    question = board.buttons[0]["text"]
    await ann.tap(board, question)
    state = await view(ann)
    assert (state.round, state.turns, state.puzzle) == ("secret", 1, PUZZLE)
    ann.say(await secret())
    ending = await ann.chat.next("Share")
    assert (await view(ann)).last == "right"

    ann.press(ending, "Share")
    ann.press(ending, "Share")
    card = await club.next()
    assert card.topic == topic
    assert "Ann" in card.text and f"Hunch #{PUZZLE}" in card.text and "🎯" in card.text
    await telegram.until(lambda: ann.chat.shown[-1].text == plain(notices.ALREADY_SHARED.text))
    assert ann.chat.shown[-2].text == plain(notices.SHARED.text)

    top = await bob.ask("/top", club, topic)
    assert "Ann" in top.text and top.topic == topic
    all_time = await bob.tap(top, "All time")
    assert all_time.id == top.id and "Ann" in all_time.text
    assert "Question 1" in (await bob.follow(card, "Daily")).text

    assert club.shown == [invitation, card, top, all_time]
    for message in club.shown:
        assert (await secret()).lower() not in message.text.lower().split()
        assert question not in message.text
        assert "url" in message.button("Daily")


async def test_a_running_daily_never_shows_in_the_group(ann, club):
    board = await ann.ask("/daily")
    for command in ("/resume", "/ask yes", "/quit"):
        assert (await ann.ask(command, club)).text == plain(notices.DAILY_IS_PRIVATE.text)
    assert "Question 2" in (await ann.tap(board, "Yes")).text


async def test_a_forged_link_joins_nothing(ann, club, view):
    payload = (await ann.ask("/daily", club)).button("Daily")["url"].partition("=")[2]
    altered = payload[:8] + ("A" if payload[8] != "A" else "B") + payload[9:]
    for forged in (altered, payload[:-1], str(club.id), "é" * 40):
        assert (await ann.ask(f"/start {forged}")).text == plain(notices.BAD_LINK.text)
    assert await view(ann) is None


async def test_a_bare_start_offers_the_games(ann):
    welcome = await ann.ask("/start")
    assert "Question 1" in (await ann.tap(welcome, "Daily")).text


async def test_a_card_follows_a_group_that_became_a_supergroup(telegram, ann, finish):
    old = telegram.group("group")
    ending = await finish(ann, old)
    new = telegram.migrate(old)
    ann.press(ending, "Share")
    card = await new.next()
    assert card.button("Daily")["url"] != old.shown[0].button("Daily")["url"]


async def test_a_card_is_posted_without_a_topic_that_is_gone(ann, club, finish):
    topic = club.topic()
    ending = await finish(ann, club, topic)
    del club.topics[topic]
    ann.press(ending, "Share")
    assert (await club.next()).topic is None


async def test_a_refused_card_is_handed_to_the_player(bot, ann, club, finish):
    ending = await finish(ann, club)
    club.open = False
    assert (await ann.tap(ending, "Share")).text == plain(notices.NOT_DELIVERED.text)
    assert f"Hunch #{PUZZLE}" in (await ann.chat.next()).text
    await bot.stop()
    assert plain(notices.SHARED.text) not in [message.text for message in ann.chat.shown]


@pytest.mark.parametrize("name", ["<b>", "@everyone", "@someone", '</b><a href="x">&amp;'])
async def test_a_hostile_name_stays_text(telegram, ann, club, finish, name):
    eve = telegram.user(name)
    eve.press(await finish(eve, club), "Share")
    card = await club.next()
    top = await eve.ask("/top", club)
    board = await eve.tap(await ann.ask("/help", club), "Secret")
    prompt = await eve.tap(board, "Ask")
    for message in (card, top, board, prompt):
        assert name in message.text.replace("\u2060", "")
        assert message.pings == ([str(eve.id)] if message is prompt else [])
