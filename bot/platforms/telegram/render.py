"""Replies as Telegram's HTML, alerts and keyboards."""

import html
import re
from functools import partial

from telegram import CopyTextButton, InlineKeyboardButton, InlineKeyboardMarkup, User
from telegram.constants import CallbackQueryLimit, InlineKeyboardButtonLimit, KeyboardButtonStyle, MessageLimit

from bot.chat.buttons import DAILY_ID, SEND_ID, only_types
from bot.chat.commands import private_command
from bot.chat.events import Group
from bot.chat.replies import Button, Rows, Span, Style, Text, Tone, plain, shortened
from bot.platforms.telegram.links import Links
from bot.platforms.utf16 import first, trimmed, units

NAME_LENGTH = 32
_TAGS = {Style.BOLD: "b", Style.YES: "b", Style.NO: "b", Style.QUIET: "i", Style.SPOILER: "tg-spoiler"}
_STYLES = {
    Tone.MAIN: KeyboardButtonStyle.PRIMARY,
    Tone.YES: KeyboardButtonStyle.SUCCESS,
    Tone.NO: KeyboardButtonStyle.DANGER,
}


def message_html(spans: Text, heading: User | None = None, *, mention: bool = False) -> str:
    """`heading` is a player to name on the first line. A mention notifies them, and only them."""
    room, first_line = int(MessageLimit.MAX_TEXT_LENGTH), ""
    if heading:
        name = _unpinged(shortened("".join(filter(str.isprintable, heading.full_name)).strip(), NAME_LENGTH)) or "…"
        room -= units(name) + 1
        name = html.escape(name)
        first_line = f'<a href="tg://user?id={heading.id}">{name}</a>\n' if mention else f"<b>{name}</b>\n"
    safe = [Span(_unpinged(span.text), span.style) for span in spans]
    return first_line + "".join(map(_tagged, _ending(safe, room)))


def alert_text(spans: Text) -> str:
    return trimmed(plain(spans), CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)


def keyboard(rows: Rows, links: Links, group: Group | None) -> InlineKeyboardMarkup | None:
    """In a private chat typing just works, and needs no button."""
    kept = ([_button(one, links, group) for one in row if group or not only_types(one.id)] for row in rows)
    filled = [row for row in kept if row]
    return InlineKeyboardMarkup(filled) if filled else None


def _button(button: Button, links: Links, group: Group | None) -> InlineKeyboardButton:
    made = partial(InlineKeyboardButton, button.label, style=_STYLES.get(button.tone))
    if group and button.id == DAILY_ID:
        return made(url=links.url(group))
    if group and (command := private_command(button.id)):
        return made(url=links.private_url(command))
    if button.id == SEND_ID:
        return made(switch_inline_query="")
    if button.copies and units(button.copies) <= InlineKeyboardButtonLimit.MAX_COPY_TEXT:
        return made(copy_text=CopyTextButton(button.copies))
    return made(callback_data=button.id)


def _tagged(span: Span) -> str:
    words, tag = html.escape(span.text, quote=False), _TAGS.get(span.style)
    return f"<{tag}>{words}</{tag}>" if tag and words else words


def _unpinged(words: str) -> str:
    """Telegram finds @names in escaped text too. An invisible word joiner breaks them."""
    return re.sub(r"@(?=\w|$)", "@\u2060", words)


def _ending(spans: list[Span], room: int) -> list[Span]:
    """Too long a board loses its start, since the news is at its end."""
    if sum(units(span.text) for span in spans) <= room:
        return spans
    kept: list[Span] = []
    room -= 1
    for span in reversed(spans):
        words = first(span.text[::-1], room)[::-1]
        kept.append(Span(words, span.style))
        room -= units(words)
        if words != span.text:
            break
    return [Span("…"), *reversed(kept)]
