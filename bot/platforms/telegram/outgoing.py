"""Send replies. The turn is committed by now, so a refusal loses nothing that /resume cannot redraw."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from telegram import Bot, ForceReply, InlineKeyboardMarkup, InputFile, LinkPreviewOptions, ReplyParameters, User
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError, TimedOut

from bot.chat import notices
from bot.chat.buttons import GamePress, parse
from bot.chat.community.herald import Delivery, Post, Reminder
from bot.chat.events import Press
from bot.chat.replies import Reply, plain
from bot.platforms.telegram.client import Throttled, describe
from bot.platforms.telegram.incoming import Incoming, Place
from bot.platforms.telegram.links import Links
from bot.platforms.telegram.pace import Pace
from bot.platforms.telegram.render import alert_text, keyboard, message_html
from bot.platforms.utf16 import units
from engine.values import replace

log = logging.getLogger(__name__)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
# Of the 1,024 that a caption may have, less room for a heading.
CAPTION_ROOM = 950
# Seconds before each new try at a reply that met a server's or the network's fault.
RETRY_WAITS = (0.5, 2.0, 8.0)
_TOPIC_GONE = ("thread not found", "topic_deleted")


def is_alert(incoming: Incoming, reply: Reply) -> bool:
    """Whether a reply to a press is for the presser's eyes alone, in a chat where others would see a message."""
    return bool(incoming.place.group) and reply.private and not (reply.replaces or reply.wants_text or reply.to)


class Outbox:
    def __init__(self, bot: Bot, links: Links, moved: Callable[[int, int], Awaitable[None]]) -> None:
        """`moved` is told a group's old and new ids, when a send shows that it has become a supergroup."""
        self._bot, self._links, self._moved = bot, links, moved
        self._pace = Pace()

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
                shared = await self._show(Place.of(reply.to), reply, retries=RETRY_WAITS) is Delivery.SENT
                if not shared:
                    await self._show(incoming.place, notices.NOT_DELIVERED)
                    await self._show(incoming.place, Reply(reply.text))
            elif reply.supersedes and not await self._pace.turn(reply.supersedes):
                continue
            elif shared or reply != notices.SHARED:
                pressed = incoming.pressed if reply.replaces else None
                await self._show(incoming.place, reply, _heading(incoming, reply), pressed, RETRY_WAITS)

    async def send_notice(self, notice: Post | Reminder) -> Delivery:
        to = notice.reply.to
        place = Place(int(notice.user)) if isinstance(notice, Reminder) else to and Place.of(to)
        return await self._show(place, notice.reply) if place else Delivery.REFUSED

    async def _show(
        self,
        place: Place,
        reply: Reply,
        heading: User | None = None,
        pressed: int | None = None,
        retries: tuple[float, ...] = (),
    ) -> Delivery:
        words = message_html(reply.text, heading, mention=_forces_reply(place, reply))
        try:
            # A ForceReply cannot be added by editing.
            if pressed is None or _forces_reply(place, reply) or not await self._edit(place, pressed, words, reply):
                await self._send(place, words, reply)
        except TelegramError as error:
            if retries and _may_pass(error, place, reply):
                await asyncio.sleep(retries[0])
                return await self._show(place, reply, heading, pressed, retries[1:])
            log.warning(
                "Telegram did not take a message for chat %d (%s)", place.chat, describe(error, self._bot.token)
            )
            return _outcome(error)
        return Delivery.SENT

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
        where: dict[str, Any] = {"chat_id": place.chat, "message_thread_id": place.topic}
        rest: dict[str, Any] = {"parse_mode": ParseMode.HTML, "reply_markup": markup, "reply_parameters": anchor}
        try:
            if (file := reply.attachment) is None:
                await self._bot.send_message(text=words, link_preview_options=_NO_PREVIEW, **where, **rest)
            else:
                send = self._bot.send_photo if file.is_picture else self._bot.send_document
                upload = partial(send, where.pop("chat_id"), InputFile(file.data, file.name), **where)
                if units(plain(reply.text)) <= CAPTION_ROOM:
                    await upload(caption=words, **rest)
                else:
                    await upload()
                    await self._send(place, words, replace(reply, attachment=None), migrated)
        except ChatMigrated as error:
            if migrated:
                raise
            await self._moved(place.chat, error.new_chat_id)
            # Message ids do not carry over to the supergroup.
            await self._send(Place(error.new_chat_id), words, reply, migrated=True)
        except BadRequest as error:
            if place.topic is None or not any(sign in error.message.lower() for sign in _TOPIC_GONE):
                raise
            await self._send(replace(place, topic=None), words, reply, migrated)

    def _keyboard(self, place: Place, reply: Reply) -> InlineKeyboardMarkup | None:
        return keyboard(reply.buttons, self._links, place.group)


def _may_pass(error: TelegramError, place: Place, reply: Reply) -> bool:
    """What timed out may have arrived. A second board does no harm, but a group must not get a card twice."""
    if isinstance(error, TimedOut):
        buttons = (button for row in reply.buttons for button in row)
        return place.group is None or any(isinstance(parse(button.id), GamePress) for button in buttons)
    return _outcome(error) is Delivery.FAILED and not isinstance(error, Throttled)


def _outcome(error: TelegramError) -> Delivery:
    if isinstance(error, Forbidden | BadRequest | ChatMigrated):
        return Delivery.REFUSED
    # A post that timed out may have arrived, so it is never sent again.
    return Delivery.SENT if isinstance(error, TimedOut) else Delivery.FAILED


def _forces_reply(place: Place, reply: Reply) -> bool:
    return reply.wants_text and place.group is not None


def _heading(incoming: Incoming, reply: Reply) -> User | None:
    """A ForceReply is aimed by a mention. A board begun by a button has no message to reply to, so it is named."""
    place, action = incoming.place, incoming.action
    if _forces_reply(place, reply):
        return incoming.user
    if place.group is None or place.anchor or reply.supersedes or not isinstance(action, Press):
        return None
    ids = [action.button, *(button.id for row in reply.buttons for button in row)]
    return incoming.user if any(isinstance(parse(one), GamePress) for one in ids) else None
