"""Ask Telegram what a player, and the bot, may do in a group."""

import logging

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from bot.chat.events import Event
from bot.platforms.telegram.client import describe
from engine.values import replace

log = logging.getLogger(__name__)


async def with_rights(bot: Bot, event: Event, chat: int, user: int) -> Event:
    """If Telegram will not say, the player is no admin."""
    try:
        theirs = await bot.get_chat_member(chat, user)
        if theirs.status not in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
            return event
        mine = await bot.get_chat_member(chat, bot.id)
    except TelegramError as error:
        log.warning("Telegram did not say who is an admin of chat %d (%s)", chat, describe(error, bot.token))
        return event
    return replace(event, admin=True, lacking=() if may_post(mine) else ("Send Messages",))


def may_post(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member and member.can_send_messages
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
