from dataclasses import replace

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


async def test_a_knowledge_update_at_noon_leaves_the_secret_and_running_games(ann, player, knowledge, store, clock):
    bob, before = player("bob"), []
    for one, label in ((ann, "No"), (bob, "Skip")):
        await one.command("daily")
        await one.press(label)
        before.append((await one.command("resume")).splitlines()[0])
    secret = (await store.puzzles.get(8)).secret
    # The secret is merged into another id, and leaves the pool.
    things = tuple(replace(t, id="merged", pool=Pool.NEVER) if t.id == secret else t for t in knowledge.things)
    updated = replace(knowledge, things=things, retired_things={secret: "merged"})
    restarted = Conversation(Reader(updated), store, Calendar(), salt="test salt")
    ann, bob, cy = (Player(restarted, clock, user) for user in ("ann", "bob", "cy"))
    assert [(await one.command("resume")).splitlines()[0] for one in (ann, bob)] == before
    await cy.command("daily")
    for one in (ann, cy):
        await one.command("quit")
    for one in (ann, bob, cy):
        assert "You read me in 1 turn" in await one.command("guess", knowledge.thing(secret).name)
