import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.buttons import GamePress, Keypad, parse
from bot.chat.character.script import script
from bot.chat.events import Command
from bot.chat.play import play
from bot.chat.replies import plain
from bot.chat.screens import Scene, draw
from bot.chat.turn import Turn
from bot.chat.view import view_of
from engine import game as games
from engine.difficulty import Difficulty
from engine.game import Hidden, Mode
from engine.knowledge import Pool
from engine.values import replace

TYPED = ["is it alive", "is it not big", "does it start with a", "blue tail", "bat", "toaster", "hint", "liar", "no"]
QUESTIONS = ["is it alive", "can it fly", "is it a mammal", "can you eat it", "is it man-made", "does it have legs"]
QUESTIONS += ["does it have wheels", "does it have fur", "hint", "is it made of metal", "does it have wings"]
LINES = {line for part in script().values() for line in part.lines}


@settings(deadline=None, max_examples=60)
@given(st.data())
def test_no_view_depends_on_the_secret_or_the_lie_before_the_end(reader, data):
    """Swap both for others, keeping what the player was told: every reply and view must stay the same."""
    knowledge, secrets = reader.knowledge, st.sampled_from(reader.knowledge.pool(Pool.PRACTICE))
    hidden = Hidden(data.draw(secrets), data.draw(st.integers(2, 7)))
    turn = Turn(games.start(knowledge, data.draw(st.sampled_from([Mode.DUEL, Mode.SECRET])), Difficulty.NORMAL, hidden))
    turn = replace(turn, begun=True)
    for revision in range(data.draw(st.integers(5, 40))):
        if turn.game.result:
            break
        scene = Scene(Keypad(1, revision), private=True, replaces=False, whole=data.draw(st.booleans()))
        other = data.draw(secrets)
        swapped, before = (
            game and replace(game, secret=replace(game.secret, secret=other, lie_at=None))
            for game in (turn.game, turn.before)
        )
        replies = draw(knowledge, turn, scene)
        assert replies == draw(knowledge, replace(turn, game=swapped, before=before), scene)
        assert view_of(knowledge, turn.game, None) == view_of(knowledge, swapped, None)
        presses = [parse(button.id) for reply in replies for row in reply.buttons for button in row]
        actions = [press for press in presses if isinstance(press, GamePress)] + [
            Command("ask", text) for text in TYPED
        ]
        turn = play(reader, turn.game, data.draw(st.sampled_from(actions)))


def told(reader, hidden, number, flavour=True):
    """Ask the questions, and return the round and each board."""
    turn = Turn(games.start(reader.knowledge, Mode.SECRET, Difficulty.HARD, hidden), begun=True)
    boards = []
    for revision, words in enumerate([None, *QUESTIONS]):
        turn = play(reader, turn.game, Command("ask", words)) if words else turn
        scene = Scene(Keypad(number, revision), private=True, replaces=False, whole=False, flavour=flavour)
        boards += draw(reader.knowledge, turn, scene)
    return turn.game.secret, boards


def is_flavour(span):
    return span.mood or span.text in LINES


def flavour_of(boards):
    return [list(filter(is_flavour, board.text)) for board in boards]


@pytest.mark.parametrize("lie_at", range(2, 8))
def test_flavour_is_the_same_with_the_lie_as_without(reader, lie_at):
    honest, honest_boards = told(reader, Hidden("giraffe", None), lie_at)
    lying, lying_boards = told(reader, Hidden("giraffe", lie_at), lie_at)
    assert lying.moves[lying.lie].answer != honest.moves[lying.lie].answer
    assert flavour_of(lying_boards) == flavour_of(honest_boards)
    assert sum(span.text in LINES for board in lying_boards for span in board.text) >= 6


def test_flavour_is_the_same_for_secrets_that_answer_differently(reader):
    rounds, boards = zip(*(told(reader, Hidden(one, 3), 1) for one in ("giraffe", "toaster", "piano")), strict=True)
    assert len({tuple(move.answer for move in round_.moves) for round_ in rounds}) > 1
    assert flavour_of(boards[0]) == flavour_of(boards[1]) == flavour_of(boards[2])


def test_flavour_only_adds_to_a_board(reader):
    (_, flavoured), (_, bare) = (told(reader, Hidden("giraffe", 2), 1, flavour) for flavour in (True, False))
    for one, other in zip(flavoured, bare, strict=True):
        assert plain(span for span in one.text if not is_flavour(span)).split() == plain(other.text).split()
        assert one.buttons == other.buttons
