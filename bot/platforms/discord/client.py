"""Translate Discord's events into the conversation's."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import discord

from bot.chat.buttons import form_of
from bot.chat.events import Action, Event, Group, Press, Surface, Typed
from bot.chat.replies import Reply
from bot.platforms.discord import slash
from bot.platforms.discord.channels import send_all, send_notice
from bot.platforms.discord.components import modal_of, submitted_text
from bot.platforms.discord.delivery import Responder, sent_elsewhere
from bot.platforms.discord.faces import Faces
from bot.platforms.discord.failures import tolerated
from bot.platforms.discord.shards import UNSHARDED, Fleet
from bot.platforms.hosting import Host
from bot.platforms.posting import keep_posting
from engine.values import replace

log = logging.getLogger(__name__)

SURFACE = Surface("discord", whispers=True, edits=True, posts=True, public=True)
# Seconds. Discord allows 3 for the first response, the trips there and back included.
PATIENCE = 1.5
# Seconds. Supervisors commonly kill a process 10 after asking it to stop.
DRAIN_LIMIT = 8.0

# The bot has no voice, so the warnings about missing voice libraries would only mislead.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class HunchClient(discord.Client):
    """Reads raw interactions, so that nothing has to be registered or remembered for a button to work."""

    def __init__(self, host: Host, *, sync: bool = True, fleet: Fleet | None = None, shard: int = 0) -> None:
        self._fleet, self._shard = fleet or Fleet(host, UNSHARDED), shard
        total = self._fleet.shards.total
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_id=shard if total > 1 else None,
            shard_count=total if total > 1 else None,
        )
        self._host, self._sync, self._leaving = host, sync, asyncio.Event()
        self._turns: set[asyncio.Task[Any]] = set()
        self.faces = Faces()

    async def setup_hook(self) -> None:
        if self._sync:
            assert self.application_id is not None
            await self.http.bulk_upsert_global_commands(self.application_id, slash.definitions())

    def start_posting(self) -> None:
        """It ends when the client closes, once what was claimed has been sent."""
        until_closed = replace(self._host, stop=self._leaving)
        self._turns.add(asyncio.create_task(keep_posting(until_closed, SURFACE.name, partial(send_notice, self))))

    async def close(self) -> None:
        """The library's own close does not wait for handlers."""
        self._leaving.set()
        await self.faces.stop_loading()
        if self._turns:
            _, stuck = await asyncio.wait(self._turns, timeout=DRAIN_LIMIT)
            if stuck:
                log.warning("Discord is closing with turns unanswered: %d", len(stuck))
                for task in stuck:
                    task.cancel()
                await asyncio.wait(stuck)
        await super().close()

    async def on_connect(self) -> None:
        self._fleet.report(self._shard, is_up=True)
        part = f", shard {self._shard}/{self.shard_count}" if self.shard_count else ""
        log.info("Discord is connected as %s%s", self.user, part)

    async def on_resumed(self) -> None:
        self._fleet.report(self._shard, is_up=True)

    async def on_disconnect(self) -> None:
        self._fleet.report(self._shard, is_up=False)

    async def on_message(self, message: discord.Message) -> None:
        channel = message.channel
        if not isinstance(channel, discord.DMChannel) or message.author.bot or message.is_system():
            return
        if message.content.strip():
            with self._in_flight(), tolerated():
                event = self._event(message.id, message.author, Typed(message.content))
                await send_all(channel, await self._turn(event))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        with self._in_flight(), tolerated():
            match interaction.type:
                case discord.InteractionType.application_command:
                    await self._play(interaction, slash.command_of(data))
                case discord.InteractionType.autocomplete:
                    names = await self._host.conversation.complete(*slash.being_typed(data))
                    await interaction.response.autocomplete(slash.choices_of(names))
                case discord.InteractionType.component if form := form_of(data["custom_id"]):
                    await interaction.response.send_modal(modal_of(data["custom_id"], form))
                case discord.InteractionType.component:
                    await self._play(interaction, Press(data["custom_id"]))
                case discord.InteractionType.modal_submit:
                    await self._play(interaction, Press(data["custom_id"], submitted_text(data)))

    async def _play(self, interaction: discord.Interaction, action: Action) -> None:
        """Only the replies say who may see them, so a deferral is the last resort."""
        responder = Responder(interaction)
        turn = asyncio.create_task(
            self._turn(_placed(self._event(interaction.id, interaction.user, action), interaction))
        )
        try:
            await asyncio.wait([turn], timeout=PATIENCE)
            if not turn.done():
                await responder.defer()
            await responder.deliver(await turn)
        finally:
            turn.cancel()

    async def _turn(self, event: Event) -> list[Reply]:
        return await sent_elsewhere(self, self.faces.worn(await self._host.conversation.handle(event)))

    def _event(self, id_: int, user: discord.User | discord.Member, action: Action) -> Event:
        return Event(SURFACE, str(user.id), user.display_name, action, self._host.clock(), id=str(id_))

    @contextmanager
    def _in_flight(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._turns.add(task)
        try:
            yield
        finally:
            self._turns.discard(task)


def _placed(event: Event, interaction: discord.Interaction) -> Event:
    """Where only its user has installed the bot, a server is no group: the bot is not in it."""
    is_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id is None or is_guest:
        return replace(event, onlookers=interaction.guild_id is not None or interaction.context.private_channel)
    theirs, mine = interaction.permissions, interaction.app_permissions
    needed = {"View Channel": mine.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = mine.send_messages_in_threads
    else:
        needed["Send Messages"] = mine.send_messages
    return replace(
        event,
        group=Group(str(interaction.guild_id), str(interaction.channel_id)),
        admin=theirs.manage_guild or theirs.administrator,
        lacking=tuple(name for name, granted in needed.items() if not (granted or mine.administrator)),
    )
