"""Send replies. The turn is committed by now, so a refusal loses nothing that /resume cannot redraw."""

import logging
from dataclasses import replace

from telegram import Bot, ForceReply, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters, User
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot.chat import notices
from bot.chat.buttons import GamePress, parse
from bot.chat.events import Press
from bot.chat.replies import Reply
from bot.platforms.telegram.client import describe
from bot.platforms.telegram.incoming import Incoming, Place
from bot.platforms.telegram.links import Links
from bot.platforms.telegram.render import alert_text, keyboard, message_html

log = logging.getLogger(__name__)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_TOPIC_GONE = ("thread not found", "topic_deleted")


def is_alert(incoming: Incoming, reply: Reply) -> bool:
    """Whether a reply to a press is for the presser's eyes alone, in a chat where others would see a message."""
    return bool(incoming.place.group) and reply.private and not (reply.replaces or reply.wants_text or reply.to)


class Outbox:
    def __init__(self, bot: Bot, links: Links) -> None:
        self._bot, self._links = bot, links

    async def answer(self, query_id: str, alert: Reply | None) -> None:
        try:
            await self._bot.answer_callback_query(
                query_id, alert_text(alert.text) if alert else None, show_alert=alert is not None
            )
        except TelegramError as error:
            # Usual for a press made while the bot was down. Its turn still counts.
            log.info("Telegram did not take the answer to a press (%s)", describe(error, self._bot.token))

    async def deliver(self, incoming: Incoming, replies: list[Reply]) -> None:
        shared = True
        for reply in replies:
            if reply.to:
                shared = await self._show(Place(int(reply.to.id), int(reply.to.topic or 0) or None), reply)
                if not shared:
                    await self._show(incoming.place, notices.NOT_DELIVERED)
                    await self._show(incoming.place, Reply(reply.text))
            elif shared or reply != notices.SHARED:
                pressed = incoming.pressed if reply.replaces else None
                await self._show(incoming.place, reply, _heading(incoming, reply), pressed)

    async def _show(self, place: Place, reply: Reply, heading: User | None = None, pressed: int | None = None) -> bool:
        words = message_html(reply.text, heading, mention=_forces_reply(place, reply))
        try:
            # A ForceReply cannot be added by editing.
            if pressed is None or _forces_reply(place, reply) or not await self._edit(place, pressed, words, reply):
                await self._send(place, words, reply)
        except TelegramError as error:
            # Not even a time-out is retried, since that message may have arrived.
            log.warning(
                "Telegram did not take a message for chat %d (%s)", place.chat, describe(error, self._bot.token)
            )
            return False
        return True

    async def _edit(self, place: Place, message: int, words: str, reply: Reply) -> bool:
        try:
            await self._bot.edit_message_text(
                words,
                place.chat,
                message,
                parse_mode=ParseMode.HTML,
                reply_markup=self._keyboard(place, reply),
                link_preview_options=_NO_PREVIEW,
            )
        except (BadRequest, ChatMigrated) as error:
            return "not modified" in error.message.lower()
        return True

    async def _send(self, place: Place, words: str, reply: Reply, migrated: bool = False) -> None:
        markup = ForceReply(selective=True) if _forces_reply(place, reply) else self._keyboard(place, reply)
        anchor = ReplyParameters(place.anchor, allow_sending_without_reply=True) if place.anchor else None
        try:
            await self._bot.send_message(
                place.chat,
                words,
                parse_mode=ParseMode.HTML,
                reply_markup=markup,
                message_thread_id=place.topic,
                reply_parameters=anchor,
                link_preview_options=_NO_PREVIEW,
            )
        except ChatMigrated as error:
            if migrated:
                raise
            # Message ids do not carry over to the supergroup.
            await self._send(Place(error.new_chat_id), words, reply, migrated=True)
        except BadRequest as error:
            if place.topic is None or not any(sign in error.message.lower() for sign in _TOPIC_GONE):
                raise
            await self._send(replace(place, topic=None), words, reply, migrated)

    def _keyboard(self, place: Place, reply: Reply) -> InlineKeyboardMarkup | None:
        return keyboard(reply.buttons, self._links.url(place.group) if place.group else None)


def _forces_reply(place: Place, reply: Reply) -> bool:
    return reply.wants_text and place.group is not None


def _heading(incoming: Incoming, reply: Reply) -> User | None:
    """A ForceReply is aimed by a mention. A board begun by a button has no message to reply to, so it is named."""
    place, action = incoming.place, incoming.action
    if _forces_reply(place, reply):
        return incoming.user
    if place.group is None or place.anchor or not isinstance(action, Press):
        return None
    ids = [action.button, *(button.id for row in reply.buttons for button in row)]
    return incoming.user if any(isinstance(parse(one), GamePress) for one in ids) else None
