import pytest

from bot.chat.events import Group
from bot.operator.errors import OperatorError
from bot.operator.reviewing import judge, list_items
from bot.store.reports import keep_testimony
from engine.facts import Fact
from engine.guesser import Ending, Prompt, Response, Step, ThinkRound
from tests.chat.learning.test_teaching import knows, teach


@pytest.fixture(autouse=True)
def _undo_corrections(knowledge):
    """They are made in place, and the base is shared."""
    yield
    knowledge.correct("giraffe", "flies", Fact.NO)


@pytest.fixture
def review(knowledge, store, conversation):
    async def run(verdict=None, *ids):
        if verdict:
            await judge(await list_items(knowledge, store), list(ids), approve=verdict == "approve")
            await conversation.genie.recall.refresh()
        return {item.id: item.summary for item in await list_items(knowledge, store) if item.waiting}

    return run


async def test_an_approved_flag_corrects_later_games_and_can_be_undone(ann, hide, review):
    async def answer():
        await ann.command("secret")
        return await ann.type("can it fly")

    hide("giraffe", lie_at=2)
    await ann.command("secret")
    await ann.type("is it alive")
    await ann.type("is it not able to fly")
    await ann.command("quit")
    await ann.press("Review")
    await ann.press("Flag an answer")
    await ann.press(ann.labels[1])
    assert "Flagged" in await ann.press("No")
    assert await review() == {"flag:1": "giraffe: Can it fly? no -> yes (flagged by 1)"}
    hide("giraffe")
    assert "Can it fly? No" in await answer()
    assert await review("approve", "flag:1") == {}
    assert "Can it fly? Yes" in await answer()
    await review("reject", "fact:giraffe:flies")
    assert "Can it fly? No" in await answer()


async def test_a_think_rounds_player_can_stand_by_an_answer(ann, review):
    await ann.command("think")
    while not (await ann.view()).over:
        await ann.press("No" if "Guess" in ann.text else "Yes")
    await ann.type("oxygen")
    await ann.press("Flag a fact")
    await ann.press(ann.labels[0])
    assert "no -> yes" in (await review())["flag:1"]


async def test_typed_words_are_stored_only_when_a_misreading_is_flagged(ann, hide, review):
    hide("giraffe")
    await ann.command("secret")
    await ann.type("is it alive")
    assert "🚩 You misread me" not in ann.labels
    await ann.type("edible?")
    assert await review() == {}
    await ann.press("You misread me")
    assert await review() == {"flag:1": "'edible?' was read as 'Can you eat it?' (flagged by 1)"}
    for verdict, id_ in (("approve", "flag:1"), ("reject", "flag:2")):
        with pytest.raises(OperatorError):
            await review(verdict, id_)
    assert await review("reject", "flag:1") == {}


async def test_the_operator_approves_a_taught_thing_for_everybody(ann, player, review):
    await teach(ann)
    assert list(await review()) == ["taught:1"]
    await review("approve", "taught:1")
    assert await knows(player("stranger", group=Group("away")))


async def test_a_fact_that_players_keep_contradicting_is_listed_but_answers_do_not_change(
    ann, hide, review, store, clock, conversation
):
    told = ThinkRound(20, None, (Step(Prompt("flies", False, 0, "dog"), Response.YES),), 0, Ending.TOLD, "giraffe")
    for user in "aaabc":
        assert await review() == {}
        voter = await store.players.find("x", user) or await store.players.add("x", user, user, clock())
        await store.database.write(lambda connection, voter=voter: keep_testimony(connection, voter.id, told))
    assert await review() == {"fact:giraffe:flies": "giraffe: Can it fly? no -> yes (100% of 3 players)"}
    hide("giraffe")
    await ann.command("secret")
    assert "Can it fly? No" in await ann.type("can it fly")
    assert await review("reject", "fact:giraffe:flies") == {}
