import asyncio
from random import Random

import pytest

from bot.chat.conversation import Conversation
from bot.chat.events import Press
from engine.daily import Calendar
from kb.selfplay import TRUTHFUL
from tests.chat.conftest import Player


async def test_a_think_round_by_typing(ann, store, knowledge):
    assert "Question 1 of 16" in await ann.command("think", "Easy")
    while prompt := (await store.games.latest(1)).game.think.prompt:
        await ann.type(TRUTHFUL.respond(knowledge, "giraffe", prompt, Random(0)).replace("_", " "))
    view = await ann.view()
    assert (view.round, view.over, view.secret) == ("think", True, "giraffe")
    assert "Think score" in ann.text
    assert "Question 1 of 16" in await ann.press("Play again")


async def test_back_shows_the_same_board_with_new_buttons(ann):
    await ann.command("settings", "flavour off")
    await ann.command("think")
    second, old = await ann.press("No"), ann.button("Yes")
    await ann.press("Probably")
    assert await ann.press("Back") == second
    assert ann.button("Yes") != old


async def test_conceding_keeping_going_and_being_told(ann):
    await ann.command("think")
    await ann.stump()
    assert "Question 21 of 30" in await ann.press("Keep going")
    await ann.press("Yes")
    await ann.stump()
    assert "name" in await ann.type("no")
    assert "Unscored" in await ann.type("it was a toaster")
    assert (await ann.view()).secret == "toaster"


async def test_chatter_or_a_typo_does_not_throw_a_stump_away(ann):
    await ann.command("think")
    await ann.stump()
    for chatter in ("hmm", "help", "what do I type?", "it was not a dog", "🎉"):
        assert "Just its name" in await ann.type(chatter)
    await ann.type("I was thinking of an elefant")
    assert (await ann.view()).secret is None
    await ann.press("elephant")
    assert (await ann.view()).secret == "elephant"


async def test_it_shows_where_the_answers_and_its_facts_differ(ann):
    await ann.command("think")
    while not (await ann.view()).over:
        await ann.press("No" if "Guess" in ann.text else "Yes")
    assert "You said yes; I say No" in await ann.do(Press(ann.button("Tell me"), "oxygen"))


async def test_a_duel_has_no_keep_going_and_moves_on_once_told(ann):
    await ann.command("duel")
    await ann.stump()
    assert "Keep going" not in [button.label for button in ann.buttons]
    assert "against par" in await ann.type("a flibbertigibbet")
    assert (await ann.view()).round == "secret"


async def test_a_secret_round(ann, hide):
    hide("giraffe", lie_at=2)
    assert "nature" in await ann.command("secret")
    for text, said, last, turns in [
        ("alive?", "Is it alive? Yes", "yes", 1),
        ("does it fly", "Can it fly? Yes", "yes", 2),
        ("can't it fly", "asked that before", "yes", 2),
        ("zxcv qwer", "I can't tell", "unclear", 2),
        ("toaster", "Cold", "wrong", 3),
        ("toaster", "asked that before", "wrong", 3),
    ]:
        assert said in await ann.type(text)
        view = await ann.view()
        assert (view.last, view.turns, view.secret) == (last, turns, None)
    await ann.press("Call the lie")
    assert "Caught" in await ann.press("Can it fly? Yes")
    await ann.press("Hint")
    assert "You read me in 5 turns" in await ann.command("guess", "girafe")
    assert "5. Is it a giraffe? Yes" in ann.text
    assert "You caught my lie: Can it fly? The truth was No." in ann.text
    assert (await ann.view()).last == "right"


async def test_running_out_of_turns_brings_the_confession(ann, hide):
    hide("giraffe", lie_at=2)
    await ann.command("secret", "hard")
    for _ in range(14):
        await ann.do(Press(ann.buttons[0].id))
    assert "out of turns" in ann.text
    assert "I lied at" in ann.text
    assert (await ann.view()).secret == "giraffe"


async def test_a_doubled_press_applies_once(ann):
    await ann.command("think")
    press = Press(ann.button("Yes"))
    await asyncio.gather(ann.do(press), ann.do(press))
    assert (await ann.view()).turns == 1
    assert "Question 2" in await ann.do(press)
    assert (await ann.view()).turns == 1


async def test_a_press_raced_through_two_processes_applies_once(ann, reader, store, clock):
    await ann.command("think")
    elsewhere = Player(Conversation(reader, store, Calendar()), clock, "ann")
    for turn in range(1, 6):
        press = Press(ann.button("Don't know"))
        await asyncio.gather(ann.do(press), elsewhere.do(press))
        assert (await ann.view()).turns == turn


async def test_a_press_from_before_back_is_stale(ann):
    await ann.command("think")
    first = Press(ann.button("Yes"))
    await ann.do(first)
    await ann.press("Back")
    await ann.do(first)
    assert (await ann.view()).turns == 0


async def test_a_stranger_is_told_in_private_and_can_start_their_own(ann, player):
    await ann.command("think")
    bob = player("bob")
    await bob.do(Press(ann.button("Yes")))
    assert [(reply.private, reply.replaces) for reply in bob.replies] == [(True, False)]
    assert (await ann.view()).turns == 0
    assert "Question 1" in await bob.press("Think")


async def test_buttons_of_replaced_practice_touch_nothing(ann):
    await ann.command("think")
    old = Press(ann.button("Yes"))
    await ann.command("think")
    assert "gone" in await ann.do(old)
    assert (await ann.view()).turns == 0


@pytest.mark.parametrize(
    "forged", ["", "g:1:0:a:perhaps", "g:1:0:q:alive", "g:1:0:p:", "g:1:0:k:", "g:ffffffffffff:0:h:", "c:x"]
)
async def test_forged_buttons_change_nothing(ann, forged):
    await ann.command("think")
    before = await ann.view()
    assert await ann.do(Press(forged))
    assert await ann.view() == before


@pytest.mark.parametrize(
    ("name", "text", "said"), [("duel", "brutal", "easy, normal"), ("ask", " ", "after /ask"), ("x", "", "/help")]
)
async def test_a_bad_command_is_explained_and_loses_nothing(ann, name, text, said):
    await ann.command("think")
    await ann.press("No")
    assert said in await ann.command(name, text)
    assert "Question 2" in await ann.command("resume")
