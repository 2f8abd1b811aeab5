"""The genie's lines, as lines.toml holds them."""

from enum import StrEnum, auto
from functools import cache
from importlib.resources import files

import msgspec

from bot.chat.replies import Mood


class Moment(StrEnum):
    OPENING = auto()
    CURIOUS = auto()
    NARROWING = auto()
    SURE = auto()
    THROWN = auto()
    SHRUGGED = auto()
    UNDONE = auto()
    GUESSING = auto()
    LONG_SHOT = auto()
    MISSED = auto()
    CONCEDING = auto()
    SECOND_WIND = auto()
    GLOATING = auto()
    STUMPED = auto()
    DISPUTING = auto()
    UNHEARD_OF = auto()
    WITHHELD = auto()

    HIDING = auto()
    ANSWERING = auto()
    CLOSING = auto()
    HINTING = auto()
    BURNING = auto()
    HOT = auto()
    WARM = auto()
    COOL = auto()
    COLD = auto()
    CAUGHT = auto()
    ACCUSED = auto()
    SOLVED = auto()
    OUTPACED = auto()
    UNSOLVED = auto()
    SURRENDERED = auto()
    GOT_AWAY = auto()


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    mood: Mood
    lines: tuple[str, ...]


@cache
def script() -> dict[Moment, Part]:
    source = files("bot.chat.character").joinpath("lines.toml").read_text("utf-8-sig")
    return msgspec.toml.decode(source, type=dict[Moment, Part])
