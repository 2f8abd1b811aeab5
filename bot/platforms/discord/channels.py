"""Write to a channel or a player without an interaction to answer."""

import logging
from http import HTTPStatus

import aiohttp
import discord

from bot.chat.community.herald import Delivery, Post, Reminder
from bot.chat.replies import Reply
from bot.platforms.discord.failures import FAILURES, describe
from bot.platforms.discord.messages import messages_of

log = logging.getLogger(__name__)


async def send_notice(client: discord.Client, notice: Post | Reminder) -> Delivery:
    if isinstance(notice, Post):
        return await send_to_group(client, notice.reply, notice.puzzle)
    try:
        await send_all(await client.create_dm(discord.Object(int(notice.user))), [notice.reply])
    except FAILURES as error:
        return _failed("a reminder", error)
    return Delivery.SENT


async def send_to_group(client: discord.Client, reply: Reply, puzzle: int | None = None) -> Delivery:
    """With a `puzzle`, Discord itself drops a repeat for a few minutes."""
    if reply.to is None or reply.to.topic is None:
        return Delivery.REFUSED
    channel = client.get_partial_messageable(int(reply.to.topic), guild_id=int(reply.to.id))
    try:
        await send_all(channel, [reply], nonce=puzzle and f"{channel.id:x}-{puzzle:x}")
    except FAILURES as error:
        return _failed(f"a post for channel {channel.id}", error)
    return Delivery.SENT


async def send_all(channel: discord.abc.Messageable, replies: list[Reply], nonce: str | int | None = None) -> None:
    for number, message in enumerate(messages_of(replies)):
        fields = message.fields()
        if nonce:
            fields["nonce"] = f"{nonce}-{number}"
        await channel.send(**fields)


def _failed(what: str, error: Exception) -> Delivery:
    log.warning("Discord did not take %s (%s)", what, describe(error))
    if isinstance(error, discord.HTTPException):
        is_final = error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status != HTTPStatus.TOO_MANY_REQUESTS
        return Delivery.REFUSED if is_final else Delivery.FAILED
    # Once it is connected, a message may have arrived whatever went wrong afterwards.
    return Delivery.FAILED if isinstance(error, aiohttp.ClientConnectorError) else Delivery.SENT
