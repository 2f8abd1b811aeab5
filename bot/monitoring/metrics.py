"""The Prometheus metrics. Every label's value comes from the code, never from a player."""

import asyncio
import logging
import time

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from bot.chat import notices
from bot.chat.conversation import Conversation
from bot.chat.events import Event
from bot.chat.replies import Reply

disable_created_metrics()  # type: ignore[no-untyped-call]
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)
LAG_INTERVAL = 1.0

TURNS = Counter("hunch_turns", "Events answered", ["platform", "action", "outcome"])
TURN_SECONDS = Histogram("hunch_turn_seconds", "From an event to its committed reply", ["platform"], buckets=_SECONDS)
IN_FLIGHT = Gauge("hunch_turns_in_flight", "Events being answered")
LOOP_LAG = Histogram("hunch_loop_lag_seconds", "How late the event loop wakes a sleeping task", buckets=_SECONDS)
LOGGED = Counter("hunch_log_lines", "Warnings and errors logged", ["level"])
PLATFORM_UP = Gauge("hunch_platform_up", "1 if all of this process's connections to it are up", ["platform"])
DATABASE_UP = Gauge("hunch_database_up", "1 if the database answers")
CONTENT = Gauge("hunch_content", "The size of the knowledge base", ["kind"])


class MeasuredConversation(Conversation):
    async def handle(self, event: Event) -> list[Reply]:
        platform = event.surface.name
        with IN_FLIGHT.track_inprogress(), TURN_SECONDS.labels(platform).time():
            replies = await super().handle(event)
        outcome = "fault" if replies == [notices.FAULT] else "ok"
        TURNS.labels(platform, type(event.action).__name__.lower(), outcome).inc()
        return replies


class LogCounter(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        # A series that appears only with its first count shows no increase.
        self._warnings, self._errors = LOGGED.labels("warning"), LOGGED.labels("error")

    def emit(self, record: logging.LogRecord) -> None:
        (self._errors if record.levelno >= logging.ERROR else self._warnings).inc()


async def watch_loop() -> None:
    while True:
        due = time.monotonic() + LAG_INTERVAL
        await asyncio.sleep(LAG_INTERVAL)
        LOOP_LAG.observe(max(0.0, time.monotonic() - due))
