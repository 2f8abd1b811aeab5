"""The face and the line that go with a board."""

from dataclasses import dataclass
from random import Random
from zlib import crc32

from bot.chat.buttons import Keypad
from bot.chat.character.cues import Cue, final_cue, secret_cue, think_cue
from bot.chat.character.script import script
from bot.chat.replies import Mood, Span, Text, quiet, text
from bot.chat.turn import Turn
from engine.knowledge import Knowledge

# For platforms that cannot show the drawn eye among words.
EMOJI = {Mood.CURIOUS: "👁️", Mood.NARROWING: "🧐", Mood.SURE: "😏", Mood.SHAKEN: "😳", Mood.TRIUMPHANT: "😎"}


@dataclass(frozen=True, slots=True)
class Aside:
    # It ends in a space, to stand in front of anything.
    face: Text = ()
    line: Text = ()

    @property
    def spoken(self) -> Text:
        return text(self.face, self.line) if self.line else ()


SILENCE = Aside()


def on_think(knowledge: Knowledge, turn: Turn, keypad: Keypad) -> Aside:
    assert turn.game.think is not None
    cue = think_cue(knowledge, turn.game.think, turn.before.think if turn.before else None, keypad.revision)
    return _aside(cue, turn, keypad)


def on_secret(turn: Turn, keypad: Keypad) -> Aside:
    round_, before = turn.game.secret, (turn.before or turn.game).secret
    assert round_ is not None and before is not None
    if round_.over:
        return _aside(final_cue(turn.game, round_, brags=Random(keypad.game).random() < 0.5), turn, keypad)
    cue = secret_cue(round_.moves, round_.limit, before.moves)
    # A first question that is declined leaves the round at its opening, which has been spoken.
    is_reopening = not round_.moves and turn.before is not None and turn.before.round is before
    return _aside(Cue(cue.moment, None) if is_reopening else cue, turn, keypad)


def _aside(cue: Cue, turn: Turn, keypad: Keypad) -> Aside:
    """Each game has its own order of lines. A redraw says nothing, and nor does a moment that has run out."""
    part = script()[cue.moment]
    face = text(Span(EMOJI[part.mood], mood=part.mood), " ")
    if not turn.is_eventful or cue.number is None or cue.number >= len(part.lines):
        return Aside(face)
    seed = crc32(f"{keypad.party} {keypad.game}".encode())
    order = sorted(part.lines, key=lambda line: crc32(line.encode(), seed))
    return Aside(face, text(quiet(order[cue.number])))
