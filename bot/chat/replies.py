"""What the genie says back. Text carries its styles apart from its characters, so users' text can never be markup."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from bot.chat.events import Group

METER = 8


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    QUIET = "quiet"
    # Bold, and in colour where there is colour.
    YES = "yes"
    NO = "no"
    # Hidden until it is tapped.
    SPOILER = "spoiler"


class Mood(StrEnum):
    CURIOUS = "curious"
    NARROWING = "narrowing"
    SURE = "sure"
    SHAKEN = "shaken"
    TRIUMPHANT = "triumphant"


class Span(Struct, frozen=True):
    """An adapter escapes every span. A styled one never holds a line break."""

    text: str
    style: Style = Style.PLAIN
    # The time that the text stands for. A platform that can count down to it does so instead.
    moment: datetime | None = None
    # The face that the text stands for. A platform that can show the drawn one does so instead.
    mood: Mood | None = None


Text = tuple[Span, ...]
Piece = str | Span | Text


def bold(words: str) -> Span:
    return Span(words, Style.BOLD)


def quiet(words: str) -> Span:
    return Span(words, Style.QUIET)


def countdown(moment: datetime, now: datetime, style: Style = Style.PLAIN) -> Span:
    """A span of time is true in every zone, which a time of day is not."""
    hours, minutes = divmod(max(-((now - moment) // timedelta(minutes=1)), 1), 60)
    return Span("in" + f" {hours} h" * bool(hours) + f" {minutes} min" * bool(minutes), style, moment)


def text(*pieces: Piece) -> Text:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, tuple):
            spans += piece
        elif isinstance(piece, str):
            spans += (Span(piece),) if piece else ()
        elif piece.text:
            spans.append(piece)
    return tuple(spans)


def lines(*pieces: Piece | None) -> Text:
    """One piece a line, leaving out those that are None or empty."""
    return _joined("\n", pieces)


def paragraphs(*pieces: Piece | None) -> Text:
    return _joined("\n\n", pieces)


def _joined(separator: str, pieces: Iterable[Piece | None]) -> Text:
    between = Span(separator)
    return text(*[part for piece in pieces if piece for part in (between, piece)])[1:]


def plain(spans: Text) -> str:
    return "".join(span.text for span in spans)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def meter(share: float) -> str:
    filled = round(share * METER)
    return "▰" * filled + "▱" * (METER - filled)


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"


class Tone(StrEnum):
    PLAIN = "plain"
    MAIN = "main"
    YES = "yes"
    NO = "no"


class Button(Struct, frozen=True):
    """`id` is at most 64 ASCII bytes and unique in its reply; `label` is at most 80 characters of plain text."""

    id: str
    label: str
    tone: Tone = Tone.PLAIN
    # What a press would show for copying. A platform that can copy it at once does so instead.
    copies: str | None = None


Rows = tuple[tuple[Button, ...], ...]


def rows(*candidates: Iterable[Button | None]) -> Rows:
    kept = (tuple(button for button in row if button) for row in candidates)
    return tuple(row for row in kept if row)


def in_pairs(buttons: list[Button]) -> list[list[Button]]:
    """Two labels of a few words are what a phone fits in a row."""
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    # Stands in for it where files cannot be shown.
    alt: str

    @property
    def is_picture(self) -> bool:
        return self.name.endswith(".png")


class Reply(Struct, frozen=True):
    text: Text
    # At most 25 buttons, and 5 in a row. There may be more rows than Discord allows.
    buttons: Rows = ()
    # For the player alone. A surface that cannot whisper is never given a spoiler in a group.
    private: bool = True
    # Takes the place of the message whose button was pressed. At most one reply to an event does.
    replaces: bool = False
    # Goes to this group instead of the chat that the event came from.
    to: Group | None = None
    # Asks for typed text, on a surface that opens no form by itself.
    wants_text: bool = False
    attachment: Attachment | None = None
    # It says all that an earlier reply with this key did, so that one need not be sent if it is still waiting.
    supersedes: str | None = None
