"""What the genie says unasked: each group's daily post, and streak reminders.

Each is claimed in the database before it is sent, so that restarts and other processes do not send it again.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from bot.chat.buttons import command_button
from bot.chat.card import marks
from bot.chat.community.rankings import row
from bot.chat.community.setup import next_post
from bot.chat.events import Group
from bot.chat.replies import Reply, Span, Style, Text, Tone, bold, countdown, counted, lines, paragraphs, rows, text
from bot.chat.visit import Genie
from bot.store.groups import Subscription
from bot.store.records import Home
from engine.boards import Board, Kind, Period
from engine.daily import theme_of
from engine.values import replace

# The post goes quiet after this many puzzles that no member has finished, and a reminder after this many.
QUIET_AFTER, IDLE_AFTER = 7, 10
PODIUM = 3
REMIND_BEFORE = timedelta(hours=4)
RETRY_AFTER = timedelta(minutes=5)
PLAY = command_button("▶️ Play", "daily", tone=Tone.MAIN)


class Delivery(Enum):
    # It arrived, or may have.
    SENT = auto()
    # It surely did not, and later it might.
    FAILED = auto()
    # The bot may not write there.
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Post:
    """The reply's `to` says where it goes."""

    reply: Reply
    puzzle: int
    subscription: Subscription


@dataclass(frozen=True, slots=True)
class Reminder:
    reply: Reply
    user: str
    player: int


class Herald:
    def __init__(self, genie: Genie) -> None:
        self._genie, self._store, self._calendar = genie, genie.store, genie.calendar

    async def due(self, platform: str, now: datetime) -> AsyncIterator[Post | Reminder]:
        while subscriptions := await self._store.groups.due(platform, now):
            for subscription in subscriptions:
                if post := await self._claim(subscription, now):
                    yield post
        today = self._calendar.puzzle_at(now)
        if now < self._calendar.ends(today) - REMIND_BEFORE:
            return
        while claimed := await self._store.players.claim_reminders(platform, today, IDLE_AFTER):
            for user, player in claimed:
                yield Reminder(await self._reminder(player, today, now), user, player)

    async def settle(self, notice: Post | Reminder, delivery: Delivery, now: datetime) -> None:
        match notice, delivery:
            case Reminder(player=player), Delivery.REFUSED:
                await self._store.players.change(player, reminder=None)
            case Post(subscription=subscription), Delivery.REFUSED:
                await self._store.groups.pause(subscription.home)
            case Post(puzzle=puzzle, subscription=subscription), Delivery.FAILED:
                await self._store.groups.reschedule(subscription, now + RETRY_AFTER, posted=puzzle - 1)

    async def _claim(self, subscription: Subscription, now: datetime) -> Post | None:
        """However many were missed, there is one post, and none if today's own hour is still to come."""
        groups, home = self._store.groups, subscription.home
        today, following = self._calendar.puzzle_at(now), next_post(subscription, now)
        is_early = self._calendar.puzzle_at(following) == today
        is_lively = today - subscription.since < QUIET_AFTER or await groups.has_played(
            home, today - QUIET_AFTER, today
        )
        if subscription.posted >= today or is_early or not is_lively:
            await groups.reschedule(subscription, following, subscription.posted)
            return None
        reply = Reply(await self._post(home, today, now), rows([PLAY]), private=False, to=Group(home.group, home.topic))
        claimed = await groups.reschedule(subscription, following, today)
        return Post(reply, today, replace(subscription, next_post_at=following)) if claimed else None

    async def _post(self, home: Home, today: int, now: datetime) -> Text:
        knowledge, closed = self._genie.reader.knowledge, self._calendar.oldest_open(now) - 1
        realm = knowledge.realms[knowledge.thing((await self._genie.dealer.puzzle(today)).secret).realm]
        streak = await self._store.groups.streak(home, closed)
        return paragraphs(
            lines(
                text("🧞 ", bold(f"Hunch #{today}"), f" · {theme_of(today).name}"),
                text("Today's realm: ", bold(realm.name), f" {realm.emoji}"),
            ),
            await self._recap(home, closed),
            f"🔥 This group's streak: {counted(streak, 'day')}" if streak else None,
        )

    async def _recap(self, home: Home, puzzle: int) -> Text | None:
        hidden, board = await self._store.puzzles.get(puzzle), Board.on(puzzle, Kind.DAILY, Period.TODAY)
        if hidden is None:
            return None
        podium = []
        for standing in (await self._store.boards.page(board, home, None, 0)).standings[:PODIUM]:
            session = await self._store.games.daily(standing.player, puzzle)
            podium += [
                row(board, standing),
                text(marks(session.game.secret) if session and session.game.secret else ""),
            ]
        thing = self._genie.reader.knowledge.thing(hidden.secret)
        return lines(text(f"Hunch #{puzzle} was ", Span(f"{thing.phrase} {thing.emoji}", Style.SPOILER)), *podium)

    async def _reminder(self, player: int, today: int, now: datetime) -> Reply:
        streak = await self._store.profiles.streak(player, today, pending=True)
        stake = f"Your {streak}-day streak ends " if streak else f"Hunch #{today} ends "
        words = text("🧞 ", stake, countdown(self._calendar.ends(today), now), ", unless you play." if streak else ".")
        return Reply(words, rows([PLAY, command_button("No more reminders", "settings", "reminder", "off")]))
