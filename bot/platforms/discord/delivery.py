"""Send a turn's replies, each with the visibility that it asks for."""

import discord

from bot.chat import notices
from bot.chat.community.herald import Delivery
from bot.chat.replies import Reply
from bot.platforms.discord.channels import send_to_group
from bot.platforms.discord.failures import FAILURES, is_spent, tolerated
from bot.platforms.discord.messages import Message, messages_of
from engine.values import replace


async def sent_elsewhere(client: discord.Client, replies: list[Reply]) -> list[Reply]:
    """Post the cards that are for a group, and return what is left to say here. A card that fails is given to copy."""
    left = []
    for reply in replies:
        if reply.to and await send_to_group(client, reply) is not Delivery.SENT:
            left += [replace(reply, buttons=(), private=True, to=None), notices.NOT_DELIVERED]
        elif not reply.to and not (reply == notices.SHARED and notices.NOT_DELIVERED in left):
            left.append(reply)
    return left


class Responder:
    """Answers one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        # In the bot's own DM nobody else is looking, and an ordinary message lasts.
        self._watched = interaction.guild_id is not None or interaction.context.private_channel
        # A "thinking" message is waiting for its content.
        self._thinking = False

    async def defer(self) -> None:
        """Visibility is not known yet, so commit to nothing public."""
        response = self._interaction.response
        try:
            if self._interaction.message:
                await response.defer()
            else:
                await response.defer(ephemeral=self._watched, thinking=True)
                self._thinking = True
        except FAILURES:
            # If the interaction is lost, the reply fails too and says so.
            return

    async def deliver(self, replies: list[Reply]) -> None:
        # The edit goes first: once a new message is the response, the pressed one is out of reach.
        posts = sorted(messages_of(replies), key=lambda post: not self._may_edit(post))
        with tolerated():
            for post in posts:
                if not (self._may_edit(post) and await self._edit(post)):
                    await self._send(post)

    def _may_edit(self, post: Message) -> bool:
        """An edit keeps the message's visibility, so nothing private goes into a public one."""
        pressed = self._interaction.message
        if not post.replaces or pressed is None:
            return False
        return pressed.flags.ephemeral or not (post.private and self._watched)

    async def _edit(self, post: Message) -> bool:
        interaction = self._interaction
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(**post.fields(editing=True))
            else:
                await interaction.response.edit_message(**post.fields(editing=True))
        except FAILURES as error:
            if is_spent(error):
                raise
            return False
        return True

    async def _send(self, post: Message) -> None:
        interaction, ephemeral = self._interaction, post.private and self._watched
        if not interaction.response.is_done():
            await interaction.response.send_message(**post.fields(), ephemeral=ephemeral)
        elif self._thinking:
            await self._finish_thinking(post)
        else:
            await interaction.followup.send(**post.fields(), ephemeral=ephemeral)

    async def _finish_thinking(self, post: Message) -> None:
        """The first follow-up would inherit the deferral's privacy, so a public post fills it and then moves out."""
        interaction = self._interaction
        await interaction.edit_original_response(**post.fields(editing=True))
        self._thinking = False
        if self._watched and not post.private:
            await interaction.followup.send(**post.fields())
            await interaction.delete_original_response()
