"""Apply one action to a game, whichever round it is in. No I/O."""

import asyncio

from bot.chat import secret_turns, think_turns
from bot.chat.buttons import GamePress, Verb
from bot.chat.events import Command
from bot.chat.turn import NOT_NOW, Turn
from engine.errors import IllegalMove
from engine.game import Game, quit_round
from engine.guesser import ThinkRound
from engine.memory import BLANK, Memory
from engine.reading import Reader
from engine.values import replace

# Characters. Text up to this long is read in a few milliseconds, to which a thread would only add.
SHORT_TEXT = 80


async def play_soon(reader: Reader, game: Game, action: GamePress | Command, memory: Memory = BLANK) -> Turn:
    """As `play`, without holding up other players."""
    if isinstance(action, Command) and len(action.text) > SHORT_TEXT:
        return await asyncio.to_thread(play, reader, game, action, memory)
    return play(reader, game, action, memory)


def play(reader: Reader, game: Game, action: GamePress | Command, memory: Memory = BLANK) -> Turn:
    """The commands are `ask`, which is how all typed text arrives, `guess` and `quit`."""
    return replace(_play(reader, game, action, memory), before=game)


def _play(reader: Reader, game: Game, action: GamePress | Command, memory: Memory) -> Turn:
    round_ = game.round
    try:
        match action:
            case GamePress(verb=Verb.REDRAW):
                return Turn(game)
            case _ if game.result:
                raise IllegalMove
            case Command("quit"):
                return Turn(quit_round(reader.knowledge, game))
            case Command(name, words):
                if isinstance(round_, ThinkRound):
                    return think_turns.typed(reader, game, round_, words, memory)
                return (secret_turns.guessed if name == "guess" else secret_turns.typed)(reader, game, round_, words)
            case GamePress(verb=verb, argument=argument):
                if isinstance(round_, ThinkRound):
                    return think_turns.press(reader, game, round_, verb, argument, memory)
                return secret_turns.press(reader, game, round_, verb, argument)
    except IllegalMove:
        return Turn(game, NOT_NOW)
