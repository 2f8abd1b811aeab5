import pytest

from bot.chat.events import Press
from tests.chat.conftest import OPEN


async def test_difficulty_and_realm_shape_practice_and_never_the_daily(ann, giraffes):
    await ann.command("settings")
    await ann.press("Hard")
    await ann.press("Realm")
    await ann.press("food and drink")
    assert "food and drink" in await ann.command("secret")
    assert "14 turns left" in ann.text
    assert "anything in food and drink" in await ann.command("think", "easy")
    assert "of 16" in ann.text
    await ann.think_of("pizza", guess="pizza", start=False)
    assert (await ann.view()).secret == "pizza"
    assert "Question 1 of 20" in await ann.command("daily")
    assert "nature" in await ann.press("Skip")


async def test_a_name_is_set_by_form_or_words_and_reset(ann):
    await ann.command("settings")
    assert "/settings name" in await ann.press("Name")
    await ann.do(Press("c:settings:name", "Ann  the\nGreat"))
    assert "Ann the Great" in await ann.command("me")
    await ann.command("settings", "name reset")
    assert "Great" not in await ann.command("me")


@pytest.mark.parametrize(
    "words", ["name @everyone", "name evil.com/x", "name " + "x" * 33, "name 🙂", "realm narnia", "world maybe", "x"]
)
async def test_a_bad_setting_is_explained_and_changes_nothing(ann, words):
    before = await ann.command("settings")
    assert "Nothing was changed" in await ann.command("settings", words)
    assert await ann.command("settings") == before


@pytest.mark.parametrize("command", ["settings", "privacy", "link", "review", "taught"])
async def test_a_group_that_sees_everything_is_sent_to_the_private_chat(player, command):
    ann = player("ann", surface=OPEN)
    assert await ann.command(command, "export") == "That is between us."
    assert ann.button("Open in private") == f"c:{command}"
