"""Send a turn's replies, each with the visibility that it asks for."""

from dataclasses import dataclass, replace

import discord

from bot.chat import notices
from bot.chat.replies import Reply, Rows
from bot.platforms.discord.components import view_of
from bot.platforms.discord.failures import FAILURES, is_spent, tolerated
from bot.platforms.discord.markdown import pages


@dataclass(frozen=True, slots=True)
class Post:
    """One Discord message."""

    content: str
    buttons: Rows
    private: bool
    replaces: bool


def posts_of(replies: list[Reply]) -> list[Post]:
    posts: list[Post] = []
    for reply in _kept_here(replies):
        parts = pages(reply.text)
        for number, content in enumerate(parts, 1):
            buttons = reply.buttons if number == len(parts) else ()
            posts.append(Post(content, buttons, reply.private, reply.replaces and number == 1))
    return posts


def _kept_here(replies: list[Reply]) -> list[Reply]:
    """A group is a server, and no channel of it is stored. So the player gets the card to copy."""
    if not any(reply.to for reply in replies):
        return replies
    cards = [replace(reply, buttons=(), private=True, to=None) for reply in replies if reply.to]
    others = [reply for reply in replies if not reply.to and reply != notices.SHARED]
    return [*others, *cards, notices.NOT_DELIVERED]


async def send_to_dm(channel: discord.DMChannel, replies: list[Reply]) -> None:
    with tolerated():
        for post in posts_of(replies):
            await channel.send(post.content, view=view_of(post.buttons))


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
        posts = sorted(posts_of(replies), key=lambda post: not post.replaces)
        with tolerated():
            for post in posts:
                if not (self._may_edit(post) and await self._edit(post)):
                    await self._send(post)

    def _may_edit(self, post: Post) -> bool:
        """An edit keeps the message's visibility, so nothing private goes into a public one."""
        pressed = self._interaction.message
        if not post.replaces or pressed is None:
            return False
        return pressed.flags.ephemeral or not (post.private and self._watched)

    async def _edit(self, post: Post) -> bool:
        interaction, view = self._interaction, view_of(post.buttons)
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(content=post.content, view=view)
            else:
                await interaction.response.edit_message(content=post.content, view=view)
        except FAILURES as error:
            if is_spent(error):
                raise
            return False
        return True

    async def _send(self, post: Post) -> None:
        interaction, ephemeral = self._interaction, post.private and self._watched
        if not interaction.response.is_done():
            await interaction.response.send_message(post.content, view=view_of(post.buttons), ephemeral=ephemeral)
        elif self._thinking:
            await self._finish_thinking(post)
        else:
            await interaction.followup.send(post.content, view=view_of(post.buttons), ephemeral=ephemeral)

    async def _finish_thinking(self, post: Post) -> None:
        """The first follow-up would inherit the deferral's privacy, so a public post fills it and then moves out."""
        interaction = self._interaction
        await interaction.edit_original_response(content=post.content, view=view_of(post.buttons))
        self._thinking = False
        if self._watched and not post.private:
            await interaction.followup.send(post.content, view=view_of(post.buttons))
            await interaction.delete_original_response()
