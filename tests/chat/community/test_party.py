import asyncio

import pytest

from bot.chat.events import Group, Press
from tests.chat.conftest import QUESTIONS


@pytest.fixture
def bob(player):
    return player("bob")


@pytest.fixture(autouse=True)
def _a_lying_giraffe(hide):
    hide("giraffe", lie_at=2)


async def test_turns_and_the_lie_are_shared_and_the_solver_is_credited(ann, bob):
    await ann.command("party")
    await bob.type("is it alive")
    assert "Can it fly? Yes" in await ann.type("can it fly")
    assert "18 turns left" in await bob.command("party")
    await bob.press("Call the lie")
    assert "Caught" in await bob.press("Can it fly? Yes")
    assert "bob solved it!" in await bob.command("guess", "giraffe")
    assert "Life of the Party" in bob.text
    assert not bob.replies[0].private
    assert (await ann.view()).secret == "giraffe"
    assert "1 party secret solved" in await bob.command("me")
    assert "party secret" not in await ann.command("me")
    assert "Nobody" in await bob.command("top", "secret")


async def test_questions_asked_at_once_all_count(player):
    await player("host").command("party")
    guests = [player(f"p{number}") for number in range(5)]
    await asyncio.gather(*(guest.type(question) for guest, question in zip(guests, QUESTIONS, strict=True)))
    assert (await guests[0].view()).turns == 5


async def test_a_doubled_hint_costs_once(ann, bob):
    await ann.command("party")
    hint = Press(ann.button("Hint"))
    await asyncio.gather(ann.do(hint), bob.do(hint))
    assert (await ann.view()).turns == 2


async def test_a_question_for_the_daily_is_never_asked_aloud(ann, bob, giraffes, clock):
    await ann.command("daily")
    await ann.press("Skip")
    clock.advance(minutes=1)
    await bob.command("party")
    await ann.type("is it alive")
    assert (ann.replies[0].private, (await bob.view()).turns) == (True, 0)
    await ann.command("party")
    await ann.type("is it red")
    await ann.command("resume")
    await ann.type("is it big")
    assert ((await bob.view()).turns, (await ann.view()).turns, (await ann.view()).puzzle) == (1, 2, 8)


async def test_old_practice_gives_way_to_a_party_and_new_practice_does_not(ann, bob, clock):
    await ann.command("think")
    clock.advance(minutes=1)
    await bob.command("party")
    assert "Party" in await ann.type("is it alive")
    await ann.command("think")
    assert "Question 2" in await ann.type("yes")


async def test_only_the_host_ends_a_live_party_and_other_chats_cannot_reach_it(ann, bob, player, clock):
    await ann.command("party")
    for group in (Group("club", "other channel"), Group("away"), None):
        assert "is over" in await player("cy", group=group).do(Press(ann.button("Hint")))
    for giving_up in ("/quit", "i give up"):
        assert "Only whoever started" in await bob.type(giving_up)
    clock.advance(hours=1)
    assert "It was a giraffe" in await bob.command("quit")
    assert "20 turns left" in await bob.press("Play again")
