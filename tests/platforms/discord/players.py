"""Read a simulated chat as a player would."""

import logging
import re

from bot.platforms.discord.client import SURFACE
from bot.platforms.discord.components import FIELD_ID


class Player:
    """A member in a channel, or with no channel a user in their DM."""

    def __init__(self, host, actor, channel=None):
        self.host, self.actor, self._in_guild = host, actor, channel is not None
        self.channel = channel or actor.dm_channel

    @property
    def messages(self):
        return [message for message in self.channel.history(viewer=self.actor) if message.author.id != self.actor.id]

    @property
    def last(self):
        return self.messages[-1]

    async def slash(self, command, /, **options):
        where = [self.channel] if self._in_guild else []
        return await self.actor.slash(*where, command, **options)

    async def press(self, label, message=None):
        message = message or self.last
        return await self.actor.click(message, custom_id=buttons(message)[label])

    async def submit(self, shown, words):
        return await self.actor.submit_modal(shown, {FIELD_ID: words})

    async def view(self):
        return await self.host.conversation.view(SURFACE.name, str(self.actor.id))

    async def win_daily(self, secret):
        """Start the daily, skip the think round, and name the secret."""
        await self.slash("daily")
        await self.press("Skip")
        await self.slash("guess", name=await secret())


def buttons(message):
    """Ids by label, less any emoji in front."""
    return {
        re.sub(r"^\W+", "", button.label): button.custom_id for row in message.components for button in row.children
    }


def warnings(caplog):
    records = [record for record in caplog.records if record.name.startswith(("bot.", "discord."))]
    return [record.getMessage() for record in records if record.levelno >= logging.WARNING]
