"""Names that players give, to themselves or to things."""

import re
import unicodedata

from bot.chat.replies import shortened

NAME_LENGTH = 32
_LINK = re.compile(r"(?i)://|\bwww\.|\w[.。．][a-z]{2,}(?:\b|/)")
_MENTION = re.compile(r"[@＠]|<[#:/]|(?:^|\s)/\w")


def one_line(words: str) -> str:
    """Control and direction characters could forge or garble a leaderboard's rows."""
    kept = (
        letter
        for letter in " ".join(words.split())
        if letter == "\u200d" or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()


def display_name(name: str) -> str:
    return shortened(one_line(name), NAME_LENGTH) or "Someone"


def objection(name: str, most: int) -> str | None:
    """Why a name may not be put in front of others."""
    plain = name.replace("\u200d", "")
    if _LINK.search(plain) or _MENTION.search(plain):
        return "a name may hold no link, mention or command"
    if len(name) > most:
        return f"a name may have {most} characters at most"
    return None if any(map(str.isalnum, name)) else "a name needs a letter or a digit"
