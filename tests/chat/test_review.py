from dataclasses import replace

import pytest

from bot.chat.conversation import Conversation
from bot.chat.events import Press
from engine.daily import Calendar
from engine.knowledge import Pool
from engine.reading import Reader
from tests.chat.conftest import Player


async def test_the_review_is_private_and_tells_what_each_question_was_worth(ann, player, giraffes):
    await ann.command("daily")
    for peek in ("c:review", "c:review:1", "c:flag:1"):
        assert "giraffe" not in await ann.do(Press(peek))
    await ann.solve(5)
    button = Press(ann.button("Review"))
    review = await ann.do(button)
    assert ann.replies[0].private
    assert review.count("ruled out") == 4
    for part in ("Can it fly? Yes · the lie", "Your best:", "I would have asked:", "You took 6 turns"):
        assert part in review
    assert "giraffe" not in await player("bob").do(button)


async def test_a_card_can_be_copied_by_itself(ann, giraffes):
    await ann.solve()
    (copy,) = [button for button in ann.buttons if button.label == "Copy"]
    await ann.press("Share")
    assert await ann.do(Press(copy.id)) == copy.copies
    assert copy.copies.startswith("Hunch #8")


@pytest.mark.parametrize("running", ["think", "secret"])
async def test_a_knowledge_update_at_noon_leaves_the_secret_and_running_games(ann, knowledge, store, clock, running):
    await ann.command("daily")
    await (ann.press("No") if running == "think" else ann.press("Skip"))
    before, hidden = await ann.command("resume"), await store.puzzles.get(8)
    # The secret is merged into another id and leaves the pool, and every row moves.
    things = [replace(t, id="merged", pool=Pool.NEVER) if t.id == hidden.secret else t for t in knowledge.things]
    arrays = {name: getattr(knowledge, name)[[1, 0, *range(2, len(things))]] for name in ("facts", "odds", "in_scope")}
    things[:2] = things[1::-1]
    updated = replace(knowledge, things=tuple(things), retired_things={hidden.secret: "merged"}, **arrays)
    restarted = Conversation(Reader(updated), store, Calendar(), salt="test salt")
    ann, bob = (Player(restarted, clock, user) for user in ("ann", "bob"))
    assert (await ann.command("resume")).splitlines()[0] == before.splitlines()[0]
    await bob.command("daily")
    for one in (ann, bob):
        await (one.command("quit") if (await one.view()).round == "think" else one.view())
        assert "You read me in 1 turn" in await one.command("guess", knowledge.thing(hidden.secret).name)
