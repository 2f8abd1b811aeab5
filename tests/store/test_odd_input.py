"""PostgreSQL refuses values that SQLite takes: a NUL in text, and a number too big for its column."""

import pytest

from bot.chat.commands import COMMANDS
from bot.chat.events import Press
from tests.chat.conftest import Player


@pytest.mark.parametrize("odd", ["a\0b", "9" * 15])
async def test_no_command_passes_them_on(conversation, clock, no_errors_logged, odd):
    ann = Player(conversation, clock, "ann", name=odd, admin=True)
    for spec in COMMANDS:
        await ann.command(spec.name, odd)
    await ann.command("settings", f"name {odd}")
    await ann.do(Press("g:ffffffffffff:ffffff:a:yes"))
    await ann.command("think")
    await ann.stump()
    await ann.type(odd)
    assert "Question 1 " in await ann.command("think")
