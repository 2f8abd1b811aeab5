from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.buttons import GamePress, Keypad, parse
from bot.chat.events import Command
from bot.chat.play import play
from bot.chat.screens import Scene, draw
from bot.chat.turn import Turn
from bot.chat.view import view_of
from engine import game as games
from engine.difficulty import Difficulty
from engine.game import Hidden, Mode
from engine.knowledge import Pool

TYPED = ["is it alive", "is it not big", "does it start with a", "blue tail", "bat", "toaster", "hint", "liar", "no"]


@settings(deadline=None, max_examples=60)
@given(st.data())
def test_no_view_depends_on_the_secret_or_the_lie_before_the_end(reader, data):
    """Swap both for others, keeping what the player was told: every reply and view must stay the same."""
    knowledge, secrets = reader.knowledge, st.sampled_from(reader.knowledge.pool(Pool.PRACTICE))
    hidden = Hidden(data.draw(secrets), data.draw(st.integers(2, 7)))
    turn = Turn(games.start(knowledge, data.draw(st.sampled_from([Mode.DUEL, Mode.SECRET])), Difficulty.NORMAL, hidden))
    for _ in range(data.draw(st.integers(5, 40))):
        if turn.game.result:
            break
        scene = Scene(Keypad(1, 0), private=True, replaces=False, whole=data.draw(st.booleans()))
        swapped = replace(turn.game, secret=replace(turn.game.secret, secret=data.draw(secrets), lie_at=None))
        replies = draw(knowledge, turn, scene)
        assert replies == draw(knowledge, replace(turn, game=swapped), scene)
        assert view_of(knowledge, turn.game, None) == view_of(knowledge, swapped, None)
        presses = [parse(button.id) for reply in replies for row in reply.buttons for button in row]
        actions = [press for press in presses if isinstance(press, GamePress)] + [
            Command("ask", text) for text in TYPED
        ]
        turn = play(reader, turn.game, data.draw(st.sampled_from(actions)))
