"""Buttons and modals. Each is stopped before it is sent, so the library keeps none and a restart loses nothing."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.buttons import Form
from bot.chat.replies import Button, Rows, Tone
from bot.platforms.utf16 import trimmed

MOST_ROWS = ROW_WIDTH = 5
LABEL_LIMIT, TITLE_LIMIT, PLACEHOLDER_LIMIT = 80, 45, 100
FIELD_ID = "text"
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.YES: discord.ButtonStyle.success,
    Tone.NO: discord.ButtonStyle.danger,
}


def packed(rows: Rows) -> list[tuple[Button, ...]]:
    """Keep the order, and join the shortest neighbouring rows until they fit."""
    result = [part for row in rows for part in _wrapped(row)]
    while len(result) > MOST_ROWS:
        width, first = min((len(result[n]) + len(result[n + 1]), n) for n in range(len(result) - 1))
        if width > ROW_WIDTH:
            return _wrapped(tuple(button for row in result for button in row))[:MOST_ROWS]
        result[first : first + 2] = [result[first] + result[first + 1]]
    return result


def _wrapped(row: tuple[Button, ...]) -> list[tuple[Button, ...]]:
    return [row[start : start + ROW_WIDTH] for start in range(0, len(row), ROW_WIDTH)]


def view_of(rows: Rows) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(packed(rows)):
        for button in row:
            label = trimmed(button.label, LABEL_LIMIT)
            view.add_item(discord.ui.Button(style=_STYLES[button.tone], label=label, custom_id=button.id, row=number))
    view.stop()
    return view


def modal_of(button_id: str, form: Form) -> discord.ui.Modal:
    """It carries the button's id, so its submit says all that the press did."""
    modal = discord.ui.Modal(title=trimmed(form.title, TITLE_LIMIT), custom_id=button_id)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=FIELD_ID, placeholder=trimmed(form.placeholder, PLACEHOLDER_LIMIT)
    )
    modal.add_item(discord.ui.Label(text=trimmed(form.label, TITLE_LIMIT), component=field))
    modal.stop()
    return modal


def submitted_text(data: Mapping[str, Any]) -> str:
    """The field comes back inside a label or an action row."""
    for holder in data.get("components", ()):
        for field in holder.get("components") or [holder.get("component", {})]:
            if field.get("custom_id") == FIELD_ID:
                return str(field.get("value") or "")
    return ""
