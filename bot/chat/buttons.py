"""Button ids. One says all that a press needs, so buttons outlive the process."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from bot.chat.events import Command
from bot.chat.replies import Button, Tone

# In a Telegram group this one is a link to the private chat.
DAILY_ID = "c:daily"
# On a surface with inline mode, this one opens the list of chats.
SEND_ID = "c:send"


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
    COPY = "y"
    TEACH = "e"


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
# What is typed into one of these is added to the button's command.
_COMMAND_FORMS = {
    "c:settings:name": Form("Your name", "The name on boards and cards", "A name, or reset"),
    "c:link:code": Form("Link your accounts", "The code from your other account", "ABCD-1234"),
}


class GamePress(Struct, frozen=True):
    game: int
    revision: int
    verb: Verb
    argument: str = ""
    party: bool = False


class Keypad(Struct, frozen=True):
    """Makes the buttons of one revision of one game."""

    game: int
    revision: int
    party: bool = False

    def __call__(self, label: str, verb: Verb, argument: str | int = "", tone: Tone = Tone.PLAIN) -> Button:
        return Button(f"{'p' if self.party else 'g'}:{self.game:x}:{self.revision:x}:{verb}:{argument}", label, tone)


def command_button(label: str, name: str, *arguments: str | int, tone: Tone = Tone.PLAIN) -> Button:
    """Anybody may press one; it runs the command for them. So a command trusts these no more than typed words."""
    return Button(":".join(["c", name, *map(str, arguments)]).rstrip(":"), label, tone)


_COMMAND_ID = re.compile(r"c:([a-z]+)((?::[a-z0-9_.]+)*)")
_GAME_ID = re.compile(rf"([gp]):([0-9a-f]{{1,12}}):([0-9a-f]{{1,6}}):([{''.join(Verb)}]):([a-z0-9_.]*)")


# A press is parsed at several steps of its turn.
@lru_cache(maxsize=1024)
def parse(button_id: str) -> GamePress | Command | None:
    if match := _COMMAND_ID.fullmatch(button_id):
        return Command(match[1], match[2].replace(":", " ").strip())
    if match := _GAME_ID.fullmatch(button_id):
        return GamePress(int(match[2], 16), int(match[3], 16), Verb(match[4]), match[5], party=match[1] == "p")
    return None


def number(word: str) -> int | None:
    """A page or a row's id, from a button or a player."""
    return int(word) if re.fullmatch(r"[0-9]{1,15}", word) else None


def form_of(button_id: str) -> Form | None:
    """Known from the id alone, because Discord allows no wait before a modal."""
    press = parse(button_id)
    return FORMS.get(press.verb) if isinstance(press, GamePress) else _COMMAND_FORMS.get(button_id)


def only_types(button_id: str) -> bool:
    """The button does nothing that typing into the chat would not."""
    return isinstance(parse(button_id), GamePress) and form_of(button_id) is not None
