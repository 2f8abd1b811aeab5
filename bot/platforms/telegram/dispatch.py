"""Run each update as a task of its own, keeping one player's in order."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Coroutine
from contextlib import nullcontext
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache
from telegram import Bot, CallbackQuery, Chat, Update

from bot.chat import notices
from bot.chat.commands import SPECS, needs_admin
from bot.chat.events import Event, Group, Surface, Typed
from bot.chat.limits import PLAYERS_WATCHED
from bot.chat.replies import Reply
from bot.platforms.hosting import Host
from bot.platforms.posting import keep_posting
from bot.platforms.telegram.incoming import Incoming, from_message, from_press
from bot.platforms.telegram.inline import offer_card
from bot.platforms.telegram.links import Links
from bot.platforms.telegram.outgoing import Outbox, is_alert
from bot.platforms.telegram.rights import may_post, with_rights
from engine.values import replace

log = logging.getLogger(__name__)
SURFACE = Surface("telegram", whispers=False, edits=True, posts=True, public=True)
RECENT_UPDATES = 1024
# Seconds that a press's answer waits for its turn, which may have an alert to show.
ANSWER_WAIT = 1.5
# Turns whose replies wait for one chat. For a group that is six minutes' worth.
LONGEST_BACKLOG = 120
# Seconds between two refusals that are sent to a player who floods.
WARNING_GAP = 10
_NO_GAME_HERE = (notices.NO_GAME, notices.GAME_WAITING, notices.DAILY_IS_PRIVATE)


class Dispatcher:
    def __init__(self, host: Host, bot: Bot) -> None:
        self._host, self._me = host, bot.bot
        self._links = Links(bot.username, host.link_key)
        self._bot, self._outbox = bot, Outbox(bot, self._links, self._moved)
        self._surface = replace(SURFACE, inline=bool(bot.bot.supports_inline_queries))
        # Ids restart at random after an idle week, so the highest one seen proves nothing.
        self._recent: deque[int] = deque(maxlen=RECENT_UPDATES)
        # By id, the updates whose turns are not committed yet.
        self.unapplied: dict[int, asyncio.Future[None]] = {}
        self._backlogs: Counter[int] = Counter()
        self._warned: TTLCache[int, bool] = TTLCache(PLAYERS_WATCHED, WARNING_GAP)
        self._tasks: set[asyncio.Task[None]] = set()
        self._locks: WeakValueDictionary[tuple[int, ...], asyncio.Lock] = WeakValueDictionary()

    def accept(self, update: Update) -> asyncio.Future[None] | None:
        """Return what is done once the update's turn is committed, and Telegram may forget it. None if it is now."""
        number = update.update_id
        if number not in self._recent and number not in self.unapplied:
            self._recent.append(number)
            self.unapplied[number] = asyncio.get_running_loop().create_future()
            self._start(self._run(update))
        return self.unapplied.get(number)

    def start_posting(self) -> None:
        self._start(keep_posting(self._host, SURFACE.name, self._outbox.send_notice))

    async def drain(self, seconds: float) -> None:
        if not self._tasks:
            return
        _, late = await asyncio.wait(self._tasks, timeout=seconds)
        if late:
            log.warning("Telegram is stopping with %d replies unsent", len(late))
            for task in late:
                task.cancel()
            await asyncio.wait(late)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _applied(self, update: int) -> None:
        if waiting := self.unapplied.pop(update, None):
            waiting.set_result(None)

    async def _run(self, update: Update) -> None:
        """Nothing may be awaited on the way to a lock: locks are granted in the order in which tasks reach them."""
        try:
            if update.callback_query:
                await self._press(update.update_id, update.callback_query)
            elif update.inline_query:
                self._applied(update.update_id)
                card = await self._host.conversation.latest_card(SURFACE.name, str(update.inline_query.from_user.id))
                await offer_card(self._bot, update.inline_query.id, card)
            elif (change := update.my_chat_member) and change.chat.type != Chat.PRIVATE:
                can_post = may_post(change.new_chat_member)
                await self._host.conversation.access_changed(SURFACE.name, str(change.chat.id), can_post)
            elif (message := update.message) and (message.migrate_to_chat_id or message.migrate_from_chat_id):
                chat = message.chat.id
                await self._moved(message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat)
            elif update.message and (incoming := from_message(update.message, self._me, self._links)):
                await self._deliver(incoming, await self._turn(update.update_id, incoming))
        except Exception:
            log.exception("A Telegram update failed")
        # Not reached by a turn that a stop has cancelled, which is left for the next start.
        self._applied(update.update_id)

    async def _moved(self, old_id: int, new_id: int) -> None:
        await self._host.conversation.group_moved(SURFACE.name, str(old_id), str(new_id))

    async def _press(self, update: int, query: CallbackQuery) -> None:
        incoming = from_press(query)
        if incoming is None:
            self._applied(update)
            await self._outbox.answer(query.id, None)
            return
        alert: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._answer(query.id, alert))
            replies = await self._turn(update, incoming)
            alert.set_result(next((reply for reply in replies if is_alert(incoming, reply)), None))
            await self._deliver(incoming, [reply for reply in replies if not is_alert(incoming, reply)])

    async def _answer(self, query_id: str, alert: asyncio.Future[Reply | None]) -> None:
        await asyncio.wait([alert], timeout=ANSWER_WAIT)
        await self._outbox.answer(query_id, alert.result() if alert.done() else None)

    async def _turn(self, update: int, incoming: Incoming) -> list[Reply]:
        async with self._lock(incoming.user.id):
            replies = await self._replies(update, incoming)
        self._applied(update)
        if replies == [notices.TOO_FAST]:
            # Refusing each message of a flood aloud would spend the messages that the bot may send to others.
            if incoming.user.id in self._warned:
                return []
            self._warned[incoming.user.id] = True
        return replies

    async def _replies(self, update: int, incoming: Incoming) -> list[Reply]:
        user, action, group = incoming.user, incoming.action, incoming.place.group
        if isinstance(action, Reply):
            return [action]
        # Each bot has its own run of update ids.
        at, id_ = self._host.clock(), f"{self._me.id}:{update}"
        event = Event(self._surface, str(user.id), user.full_name, action, at, group, incoming.invited_from, id=id_)
        if group and isinstance(action, Typed):
            return await self._group_reply(event, action.text)
        if group and needs_admin(action):
            event = await with_rights(self._bot, event, incoming.place.chat, user.id)
        replies = await self._host.conversation.handle(event)
        # Where the bot may not write, it can say so only in private.
        return [replace(reply, to=Group(str(user.id))) for reply in replies] if event.lacking else replies

    async def _group_reply(self, event: Event, words: str) -> list[Reply]:
        """From somebody with no game to play here, a reply to the bot is chatter about a card."""
        if event.group and await self._host.conversation.has_party(SURFACE.name, event.group):
            return await self._host.conversation.handle(event)
        view = await self._host.conversation.view(SURFACE.name, event.user)
        if view is None or (view.over and words.strip().lower() in SPECS):
            return []
        # `over` cannot settle it: a conceded round still awaits a name, and a practice game may lie behind a daily.
        return [reply for reply in await self._host.conversation.handle(event) if reply not in _NO_GAME_HERE]

    async def _deliver(self, incoming: Incoming, replies: list[Reply]) -> None:
        chat = incoming.place.chat
        if not replies:
            return
        if self._backlogs[chat] >= LONGEST_BACKLOG:
            log.warning("Dropped a reply for chat %d, which has %d waiting", chat, LONGEST_BACKLOG)
            return
        # A lock of its own, so that a throttled group holds up neither the player's turns nor their other chats.
        # A party's boards keep their own order, and one that waited its turn here could overwrite a newer one.
        is_party = any(reply.supersedes for reply in replies)
        self._backlogs[chat] += 1
        try:
            async with nullcontext() if is_party else self._lock(incoming.user.id, chat):
                await self._outbox.deliver(incoming, replies)
        finally:
            self._backlogs[chat] -= 1
            if not self._backlogs[chat]:
                del self._backlogs[chat]

    def _lock(self, *key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
