"""Turn styled text into Discord's markdown, in pages that fit a message."""

import re
import textwrap
from datetime import datetime
from itertools import groupby

from bot.chat.replies import Span, Style, Text
from bot.platforms.utf16 import units
from engine.values import replace

CONTENT_LIMIT = 2000
# Escaping at most doubles a character, so a piece this long always fits.
_PIECE = 900
_ZERO_WIDTH = "\u200b"
_MARKS = {Style.BOLD: "**", Style.YES: "**", Style.NO: "**", Style.SPOILER: "||"}

# A colon before a non-space begins a link or an emoji's name.
_INLINE = re.compile(r"[\\*_~`|\[\]<]|:(?=\S)")
# Only at a line's start, so the card's "#128" and "5-day" copy without backslashes.
_BLOCK = re.compile(r"^(\s*)([#>+-])")
# Discord renumbers a list, which would part players who are tied.
_NUMBERED = re.compile(r"^(\s*\d+)\.(?=\s|$)")
# Mentions and invites (discord.gg/x) are found in the raw text, where a backslash does not stop them.
_SCANNED = re.compile(r"@|\.(?=\w+/)")


class Markup(Span, frozen=True):
    """Made by the adapter, never from a player's words, and sent as it is."""


def escape(words: str) -> str:
    """Escape one line, or a part of one."""
    words = _INLINE.sub(r"\\\g<0>", words)
    words = _NUMBERED.sub(r"\1\\.", _BLOCK.sub(r"\1\\\2", words))
    return _SCANNED.sub(rf"\g<0>{_ZERO_WIDTH}", words)


def pages(spans: Text) -> list[str]:
    """At least one. They fill from the end, so that the news, the card and the buttons stay together."""
    rendered = [part for line in _lines(spans) for part in _fitted(line)]
    filled: list[str] = []
    for line in reversed(rendered):
        if filled and units(line) + 1 + units(filled[0]) <= CONTENT_LIMIT:
            filled[0] = f"{line}\n{filled[0]}"
        else:
            filled.insert(0, line)
    # Discord refuses an empty message.
    return [page.strip("\n") for page in filled if page.strip()] or [_ZERO_WIDTH]


def _lines(spans: Text) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        for position, part in enumerate(re.split(r"\r\n?|\n", span.text)):
            if position:
                lines.append([])
            if part:
                lines[-1].append(replace(span, text=part))
    return lines


def _fitted(line: list[Span]) -> list[str]:
    whole = _render(line)
    if units(whole) <= CONTENT_LIMIT:
        return [whole]
    return [escape(piece) for piece in textwrap.wrap("".join(span.text for span in line), _PIECE)]


def _render(line: list[Span]) -> str:
    # Neighbours are joined before escaping, since markup could straddle two spans.
    rendered = "".join(_run(look, "".join(span.text for span in run)) for look, run in groupby(line, _look))
    # Discord's small grey text takes a whole line.
    is_quiet = rendered.strip() and all(span.style is Style.QUIET for span in line)
    return f"-# {rendered.strip()}" if is_quiet else rendered


def _look(span: Span) -> str | datetime | None:
    """The mark that goes round it, the moment that Discord counts down to, or None for markup."""
    if isinstance(span, Markup):
        return None
    return span.moment or ("" if span.text.isspace() else _MARKS.get(span.style, ""))


def _run(look: str | datetime | None, words: str) -> str:
    if look is None:
        return words
    if isinstance(look, datetime):
        return f"<t:{int(look.timestamp())}:R>"
    if not look:
        return escape(words)
    before, core, after = words.partition(words.strip())
    return f"{before}{look}{escape(core)}{look}{after}"
