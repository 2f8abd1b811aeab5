"""`privacy`: say what is stored, and export, reset or delete it."""

from datetime import timedelta

import msgspec

from bot.chat.buttons import command_button, number
from bot.chat.replies import Attachment, Reply, Tone, bold, lines, paragraphs, rows, text
from bot.chat.visit import Visit
from bot.store.upkeep import GAMES_KEPT

# An old message's button must not erase anything.
CONFIRM_WITHIN = timedelta(minutes=10)
_WARNINGS = {
    "reset": "This erases your games, scores, streak and achievements. Settings and taught things stay.",
    "delete": "This erases all that I store about you, on every linked account, and what you have taught me.",
}
_STORED = paragraphs(
    lines(
        text("🔒 ", bold("What I store about you")),
        "• Your account's id, your name, your settings, and the groups that you have played in.",
        f"• Your results, and your games for {GAMES_KEPT.days} days: your answers, and your questions as I read them.",
        "• Your answers about the last things that you thought of, which I learn from.",
        "• Names that you teach me or stump me with, and what you flag.",
        "• For two days, the ids of your messages and presses, without their words or your name.",
    ),
    "I keep no other words of yours, read no member lists, and pass nothing on.",
)


async def privacy(visit: Visit, words: str) -> list[Reply]:
    store, player, now = visit.store.privacy, visit.player.id, int(visit.event.at.timestamp())
    match words.lower().split():
        case ["export"]:
            data = msgspec.json.format(msgspec.json.encode(await store.export(player)))
            return [
                Reply(text("All that I store about you."), attachment=Attachment("hunch.json", data, data.decode()))
            ]
        case [action, whose, asked] if action in _WARNINGS and _is_fresh(whose, asked, player, now):
            await (store.reset if action == "reset" else store.erase)(player, visit.oldest_open)
            visit.genie.recall.forget_lessons()
            visit.genie.rewordings.pop(player, None)
            done = "Your statistics are reset." if action == "reset" else "It is all gone. I shall not know you again."
            return [Reply(text(done), replaces=visit.redraws)]
        case [action, *_] if action in _WARNINGS:
            warning = lines(_WARNINGS[action], "It cannot be undone, and buys no second try at today's puzzle.")
            sure = command_button(f"Yes, {action}", "privacy", action, player, now, tone=Tone.NO)
            buttons = rows([sure, command_button("Keep it", "privacy", "keep")])
            return [Reply(warning, buttons, replaces=visit.redraws)]
    labels = {"export": "Export", "reset": "Reset statistics", "delete": "Delete everything"}
    buttons = rows(*([command_button(label, "privacy", action)] for action, label in labels.items()))
    return [Reply(_STORED, buttons, replaces=visit.redraws and bool(words))]


def _is_fresh(whose: str, asked: str, player: int, now: int) -> bool:
    return number(whose) == player and 0 <= now - (number(asked) or 0) <= CONFIRM_WITHIN.total_seconds()
