"""The shared list of commands as Discord's slash commands, and back."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.commands import COMMANDS, Option, Spec
from bot.chat.events import Command
from bot.platforms.utf16 import trimmed

MOST_CHOICES = 25
TEXT_LIMIT = 100
_IN_GUILDS, _IN_BOT_DMS = 0, 1
_GUILD_INSTALL = 0


def definitions() -> list[dict[str, Any]]:
    return [_definition(spec) for spec in COMMANDS]


def _definition(spec: Spec) -> dict[str, Any]:
    return {
        "type": discord.AppCommandType.chat_input.value,
        "name": spec.name,
        "description": trimmed(spec.description, TEXT_LIMIT),
        "options": [_option(spec.option)] if spec.option else [],
        "contexts": [_IN_GUILDS, _IN_BOT_DMS],
        "integration_types": [_GUILD_INSTALL],
    }


def _option(option: Option) -> dict[str, Any]:
    definition: dict[str, Any] = {
        "type": discord.AppCommandOptionType.string.value,
        "name": option.name,
        "description": trimmed(option.description, TEXT_LIMIT),
        "required": option.required,
    }
    if option.choices:
        definition["choices"] = [{"name": str(choice), "value": str(choice)} for choice in option.choices]
    elif option.completes:
        definition["autocomplete"] = True
    return definition


def command_of(data: Mapping[str, Any]) -> Command:
    """A command has one option at most."""
    options = data.get("options")
    return Command(data["name"], str(options[0].get("value", "")) if options else "")


def choices_of(names: list[str]) -> list[discord.app_commands.Choice[str]]:
    # A trimmed name would no longer name its thing.
    fitting = [name for name in names if len(name) <= TEXT_LIMIT]
    return [discord.app_commands.Choice(name=name, value=name) for name in fitting[:MOST_CHOICES]]
