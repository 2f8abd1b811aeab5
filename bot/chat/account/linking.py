"""Join a player's accounts on two platforms with a one-time code."""

import re
import secrets
from datetime import timedelta

from bot.chat.buttons import command_button
from bot.chat.commands import DAILY_BUTTON
from bot.chat.replies import Reply, bold, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.links import Linked

VALID_MINUTES = 10
# Without 0, O, 1 and I, which are mistaken for each other. Eight of these are 40 bits.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_OUTCOMES = {
    Linked.JOINED: "🔗 Linked. Both accounts now share one streak, one record and one try at each daily.",
    Linked.NO_SUCH_CODE: "That code is wrong, used or out of date. Get a new one with /link on your other account.",
    Linked.OWN_CODE: "That is your own code. Enter it on your other account.",
    Linked.SAME_PLATFORM: "A player can have only one account on each platform.",
}


async def link(visit: Visit, words: str) -> list[Reply]:
    links, player, at = visit.store.links, visit.player.id, visit.event.at
    if words == "code":
        return [Reply(text("Send /link, followed by the code from your other account."))]
    if words:
        outcome = await links.redeem(player, re.sub("[^A-Z0-9]", "", words.removeprefix("code ").upper()), at)
        return [Reply(text(_OUTCOMES[outcome]), rows([DAILY_BUTTON if outcome is Linked.JOINED else None]))]
    code, platforms = "".join(secrets.choice(_LETTERS) for _ in range(8)), await links.platforms(player)
    await links.offer(player, code, at + timedelta(minutes=VALID_MINUTES))
    offer = lines(
        f"Already linked: {' and '.join(name.capitalize() for name in platforms)}." if len(platforms) > 1 else None,
        f"🔗 On your other account, send me this within {VALID_MINUTES} minutes:",
        bold(f"/link {code[:4]}-{code[4:]}"),
        quiet("Whoever links with you can see and delete your record, and it cannot be undone. Trade no codes."),
    )
    return [Reply(offer, rows([command_button("I have a code", "link", "code")]))]
