"""Button ids. One says all that a press needs, so buttons outlive the process."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.chat.events import Command
from bot.chat.replies import Button, Tone

# In a Telegram group this one is a link to the private chat.
DAILY_ID = "c:daily"


class Verb(StrEnum):
    """Sent messages hold these values, so they never change."""

    ANSWER = "a"
    BACK = "b"
    SKIP = "s"
    KEEP_GOING = "k"
    TELL = "t"
    WITHHOLD = "w"
    ASK = "i"
    QUESTION = "q"
    GUESS = "g"
    HINT = "h"
    CALL = "c"
    ACCUSE = "l"
    REDRAW = "r"
    SHARE = "p"


@dataclass(frozen=True, slots=True)
class Form:
    """What to show around the text box of a button that needs typing."""

    title: str
    label: str
    placeholder: str


FORMS = {
    Verb.ASK: Form("Ask the genie", "A yes-or-no question, or your guess", "Is it alive?"),
    Verb.TELL: Form("Tell the genie", "What were you thinking of?", "Its name"),
}


@dataclass(frozen=True, slots=True)
class GamePress:
    game: int
    revision: int
    verb: Verb
    argument: str = ""


@dataclass(frozen=True, slots=True)
class Keypad:
    """Makes the buttons of one revision of one game."""

    game: int
    revision: int

    def __call__(self, label: str, verb: Verb, argument: str | int = "", tone: Tone = Tone.PLAIN) -> Button:
        return Button(f"g:{self.game:x}:{self.revision:x}:{verb}:{argument}", label, tone)


def command_button(label: str, name: str, argument: str = "", tone: Tone = Tone.PLAIN) -> Button:
    """Anybody may press one; it runs the command for them."""
    return Button(f"c:{name}:{argument}".rstrip(":"), label, tone)


def parse(button_id: str) -> GamePress | Command | None:
    if match := re.fullmatch(r"c:([a-z]+)(?::([a-z]+))?", button_id):
        return Command(match[1], match[2] or "")
    if match := re.fullmatch(rf"g:([0-9a-f]{{1,12}}):([0-9a-f]{{1,6}}):([{''.join(Verb)}]):([a-z0-9_.]*)", button_id):
        return GamePress(int(match[1], 16), int(match[2], 16), Verb(match[3]), match[4])
    return None


def form_of(button_id: str) -> Form | None:
    """Known from the id alone, because Discord allows no wait before a modal."""
    press = parse(button_id)
    return FORMS.get(press.verb) if isinstance(press, GamePress) else None
