"""The ways in which a finished daily's card leaves the private chat."""

from bot.chat.card import card
from bot.chat.commands import DAILY_BUTTON
from bot.chat.events import Group
from bot.chat.replies import Reply, bold, lines, rows, text
from bot.chat.visit import Visit
from bot.store.records import Session
from engine.values import replace


async def streak(visit: Visit, session: Session) -> int:
    game = session.game
    return await visit.store.profiles.streak(session.player, game.puzzle) if game.puzzle and game.result else 0


async def copy(visit: Visit, session: Session) -> Reply:
    """A message that holds nothing but the card."""
    return Reply(text(card(session.game, await streak(visit, session))))


async def post(visit: Visit, session: Session) -> Reply:
    """The card for this chat, or for the group that the game came from. With neither, it is a copy."""
    event, home = visit.event, visit.home or session.home
    if event.group or event.onlookers:
        return await _signed(visit, session)
    if home is None or home.platform != event.surface.name:
        return await copy(visit, session)
    return replace(await _signed(visit, session), to=Group(home.group, home.topic))


async def automatic(visit: Visit, session: Session) -> list[Reply]:
    """The card for a group that has asked for every one."""
    home, puzzle = session.home, session.game.puzzle
    if home is None or home.platform != visit.event.surface.name or puzzle is None or puzzle < visit.oldest_open:
        return []
    subscription = await visit.store.groups.subscription(home)
    if subscription is None or not subscription.cards or subscription.paused:
        return []
    return [replace(await _signed(visit, session), to=Group(home.group, subscription.home.topic))]


async def _signed(visit: Visit, session: Session) -> Reply:
    return Reply(lines(bold(visit.player.name), (await copy(visit, session)).text), rows([DAILY_BUTTON]), private=False)
