"""A player's settings, changed by button or by words: `settings realm food`."""

from typing import Any

from bot.chat.buttons import command_button
from bot.chat.names import NAME_LENGTH, display_name, objection, one_line
from bot.chat.replies import Button, Reply, Rows, Text, bold, in_pairs, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.records import Player
from engine.difficulty import Difficulty
from engine.values import replace

USAGE = "Press a button, or type one of: name Ann, difficulty hard, realm food, world on, reminder on, flavour off."
_SWITCHES = {"world": "Name on the world board", "reminder": "Streak reminder", "flavour": "Genie's banter"}


async def settings(visit: Visit, words: str) -> list[Reply]:
    name, _, value = one_line(words).partition(" ")
    name, player = name.lower().replace("flavor", "flavour"), visit.player
    if name == "realm" and not value:
        return [Reply(text("Keep practice to which realm?"), _realms(visit), replaces=visit.redraws)]
    if name == "name" and not value:
        return [Reply(text("Send /settings name, followed by the name that you want, or by reset."))]
    try:
        changes = _changes(visit, name, value) if name else {}
    except ValueError as error:
        return [Reply(text(f"{error} Nothing was changed."))]
    if changes:
        await visit.store.players.change(player.id, **changes)
        player = replace(player, **changes)
    wanted = player.nickname or display_name(visit.event.name)
    if wanted != player.name:
        player = await visit.store.players.rename(player, wanted, visit.oldest_open)
    return [Reply(_summary(visit, player, wanted), _buttons(player), replaces=visit.redraws and bool(changes))]


def _changes(visit: Visit, name: str, value: str) -> dict[str, Any]:
    word, surface = value.lower(), visit.event.surface
    match name:
        case "name" if word == "reset":
            return {"nickname": None}
        case "name":
            if reason := objection(value, NAME_LENGTH):
                raise ValueError(f"I can't call you that: {reason}.")
            return {"nickname": value}
        case "difficulty" if word in tuple(Difficulty):
            return {"difficulty": Difficulty(word)}
        case "realm" if word == "any" or word in visit.knowledge.realms:
            return {"realm": None if word == "any" else word}
        case "reminder" if word == "on" and not surface.posts:
            raise ValueError("I can't write to you first on this platform.")
        case "reminder" if word in ("on", "off"):
            return {"reminder": surface.name if word == "on" else None}
        case "world" | "flavour" if word in ("on", "off"):
            return {name: word == "on"}
    raise ValueError(f"I have no such setting. {USAGE}")


def _summary(visit: Visit, player: Player, wanted: str) -> Text:
    realm = visit.knowledge.realms.get(player.realm or "")
    waiting = quiet("Boards and cards show it once today's puzzle has closed.") if wanted != player.name else None
    return lines(
        text("⚙️ ", bold("Settings")),
        text("Name: ", bold(wanted)),
        waiting,
        text("Practice: ", bold(player.difficulty), ", in ", bold(realm.name if realm else "any realm")),
        *(text(f"{label}: ", bold("on" if getattr(player, name) else "off")) for name, label in _SWITCHES.items()),
    )


def _buttons(player: Player) -> Rows:
    def switch(name: str, label: str) -> Button:
        turned = "off" if getattr(player, name) else "on"
        return command_button(f"{label}: turn {turned}", "settings", name, turned)

    others = [level for level in Difficulty if level is not player.difficulty]
    return rows(
        [command_button("Name", "settings", "name"), command_button("Realm", "settings", "realm")],
        [command_button(level.capitalize(), "settings", "difficulty", level) for level in others],
        *([switch(name, label)] for name, label in _SWITCHES.items()),
        [command_button("Link accounts", "link"), command_button("Privacy", "privacy")],
    )


def _realms(visit: Visit) -> Rows:
    realms = visit.knowledge.realms.values()
    buttons = [command_button(f"{realm.emoji} {realm.name}", "settings", "realm", realm.id) for realm in realms]
    return rows([command_button("Any realm", "settings", "realm", "any")], *in_pairs(buttons))
