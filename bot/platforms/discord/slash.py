"""The shared list of commands as Discord's slash commands, and back."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.commands import COMMANDS, SPECS, Option, Source, Spec
from bot.chat.events import Command
from bot.platforms.utf16 import trimmed

MOST_CHOICES = 25
TEXT_LIMIT = 100
_IN_GUILDS, _IN_BOT_DMS, _IN_OTHER_DMS = range(3)
_GUILD_INSTALL, _USER_INSTALL = range(2)


def definitions() -> list[dict[str, Any]]:
    return [_definition(spec) for spec in COMMANDS]


def _definition(spec: Spec) -> dict[str, Any]:
    # Hiding `setup` from others is a courtesy. The conversation checks who is an admin.
    managers = str(discord.Permissions(manage_guild=True).value) if spec.name == "setup" else None
    return {
        "type": discord.AppCommandType.chat_input.value,
        "name": spec.name,
        "description": trimmed(spec.description, TEXT_LIMIT),
        "options": [_option(option) for option in spec.options],
        "contexts": [_IN_GUILDS] if spec.needs_group else [_IN_GUILDS, _IN_BOT_DMS, _IN_OTHER_DMS],
        "integration_types": [_GUILD_INSTALL] if spec.needs_group else [_GUILD_INSTALL, _USER_INSTALL],
        "default_member_permissions": managers,
    }


def _option(option: Option) -> dict[str, Any]:
    kinds = discord.AppCommandOptionType
    definition: dict[str, Any] = {
        "type": (kinds.user if option.completes is Source.MEMBERS else kinds.string).value,
        "name": option.name,
        "description": trimmed(option.description, TEXT_LIMIT),
        "required": option.required,
    }
    if option.choices:
        definition["choices"] = [{"name": str(choice), "value": str(choice)} for choice in option.choices]
    elif option.completes in (Source.THINGS, Source.ZONES):
        definition["autocomplete"] = True
    return definition


def command_of(data: Mapping[str, Any]) -> Command:
    user = discord.AppCommandOptionType.user.value
    values = (
        f"<@{option['value']}>" if option.get("type") == user else str(option.get("value", ""))
        for option in data.get("options") or ()
    )
    return Command(data["name"], " ".join(values))


def being_typed(data: Mapping[str, Any]) -> tuple[str, Source]:
    """The text of the option that wants completing, and where to look."""
    focused: Mapping[str, Any] = next((option for option in data.get("options") or () if option.get("focused")), {})
    options = SPECS[data["name"]].options if data["name"] in SPECS else ()
    source = next((option.completes for option in options if option.name == focused.get("name")), None)
    return str(focused.get("value", "")), source or Source.THINGS


def choices_of(names: list[str]) -> list[discord.app_commands.Choice[str]]:
    # A trimmed name would no longer name its thing.
    fitting = [name for name in names if len(name) <= TEXT_LIMIT]
    return [discord.app_commands.Choice(name=name, value=name) for name in fitting[:MOST_CHOICES]]
