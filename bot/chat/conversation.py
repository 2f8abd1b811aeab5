"""The one way into the game: an event in, replies out. Nothing waits in memory for a player."""

import asyncio
import logging
import time
from datetime import datetime
from random import Random, SystemRandom

from bot.chat import notices, routes
from bot.chat.card import card
from bot.chat.commands import Source
from bot.chat.community import party, setup
from bot.chat.community.herald import Herald
from bot.chat.dealer import Dealer
from bot.chat.events import Event, Group
from bot.chat.learning.recall import Recall
from bot.chat.limits import FloodGate, is_oversized
from bot.chat.names import display_name
from bot.chat.replies import Reply
from bot.chat.view import View, view_of
from bot.chat.visit import Genie, Visit
from bot.store.database import outage
from bot.store.queries import carrying
from bot.store.receipts import receipt
from bot.store.records import Conflict, Home
from bot.store.store import Store
from engine.daily import Calendar
from engine.reading import Reader
from engine.values import replace

log = logging.getLogger(__name__)
ATTEMPTS = 3
# Turns under way at once: enough to share a commit, and few enough that the event loop comes round soon.
SEATS = 64
# Seconds. A turn that has queued for longer, in an outage or an overload, is refused, so that the queue stays short.
LONGEST_WAIT = 20.0


class Conversation:
    def __init__(
        self, reader: Reader, store: Store, calendar: Calendar, salt: str | None = None, random: Random | None = None
    ) -> None:
        knowledge, random = reader.knowledge, random or SystemRandom()
        dealer = Dealer(knowledge, store, calendar, salt, random)
        self.genie = Genie(reader, store, calendar, dealer, Recall(knowledge, store), random)
        self.herald = Herald(self.genie)
        self._store = store
        self._flood_gate, self._seats = FloodGate(), asyncio.Semaphore(SEATS)

    async def handle(self, event: Event) -> list[Reply]:
        """Return at least one reply, once all that they report is committed. Never raises."""
        platform, arrived = event.surface.name, time.monotonic()
        if event.surface.public and not self._flood_gate.admits(platform, event.user, arrived):
            return [notices.TOO_FAST]
        if is_oversized(event.action):
            return [notices.TOO_LONG]
        async with self.genie.lock(platform, event.user), self._seats:
            if time.monotonic() - arrived > LONGEST_WAIT:
                return [notices.BUSY]
            for attempt in range(ATTEMPTS):
                try:
                    return await self._once(event, is_retry=attempt > 0)
                except Conflict:
                    continue
                except Exception as error:
                    if reason := outage(error):
                        log.error("A turn failed, since the database is unavailable: %s", reason)
                    else:
                        log.exception("A turn failed")
                    break
        return [notices.FAULT]

    async def view(self, platform: str, user: str, group: Group | None = None) -> View | None:
        """The round that this user is playing, or last played. In a group, that may be its party."""
        player, knowledge = await self._store.players.find(platform, user), self.genie.reader.knowledge
        if player is None:
            return None
        session, here = await self._store.games.latest(player.id), group and Home(platform, group.id, group.topic)
        shared = here and await self._store.parties.here(here, player.id)
        if shared and party.has_turned_to(shared, session):
            return view_of(knowledge, shared.game, shared.last)
        if session is None:
            return None
        recalled = await self.genie.recall.of(player.id, here or session.home, session.game)
        return view_of(knowledge, session.game, session.last, recalled.memory)

    async def has_party(self, platform: str, group: Group) -> bool:
        return party.is_on(await self._store.parties.here(Home(platform, group.id, group.topic), player=0))

    async def complete(self, typed: str, source: Source = Source.THINGS) -> list[str]:
        """Up to 25 ways to finish a half-typed option. Things come from the whole base."""
        if source is Source.ZONES:
            return await asyncio.to_thread(setup.zones_like, typed)
        return [thing.name for thing in await asyncio.to_thread(self.genie.reader.names.complete, typed)]

    async def latest_card(self, platform: str, user: str) -> str | None:
        player = await self._store.players.find(platform, user)
        session = player and await self._store.games.latest(player.id, running=False, daily=True)
        if not session or not session.game.puzzle:
            return None
        return card(session.game, await self._store.profiles.streak(session.player, session.game.puzzle))

    async def group_moved(self, platform: str, old_id: str, new_id: str) -> None:
        await self._store.groups.move(platform, old_id, new_id)

    async def access_changed(self, platform: str, group: str, can_post: bool) -> None:
        await self._store.groups.pause(Home(platform, group), not can_post)

    async def sweep(self, at: datetime) -> None:
        await self._store.upkeep.sweep(at, self.genie.calendar.oldest_open(at))

    async def _once(self, event: Event, is_retry: bool) -> list[Reply]:
        """The event's receipt is committed with the change that it makes, so no crash can part the two."""
        await self.genie.recall.keep_fresh()
        visit = await self._visit(event)
        if event.id is None:
            return await routes.route(visit)
        key, is_play = f"{event.surface.name}:{event.id}", routes.is_play(event.action)
        # Play always writes its receipt, so one that came before shows itself by a conflict.
        if (is_retry or not is_play) and await self._store.receipts.has(key):
            return await routes.again(visit)
        rider = receipt(key, event.at)
        with carrying(rider):
            replies = await routes.route(visit)
        # A move that found no game must not, when it comes again, be made in a later one.
        if is_play and not rider.is_committed:
            await self._store.receipts.keep(rider)
        return replies

    async def _visit(self, event: Event) -> Visit:
        players, platform, name = self._store.players, event.surface.name, display_name(event.name)
        player = await players.find(platform, event.user) or await players.add(platform, event.user, name, event.at)
        if player.name != (player.nickname or name):
            player = await players.rename(player, player.nickname or name, self.genie.calendar.oldest_open(event.at))
        if old := event.invited_from:
            event = replace(event, invited_from=replace(old, id=await self._store.groups.current_id(platform, old.id)))
        return Visit(self.genie, event, player)
