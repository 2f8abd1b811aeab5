"""Put the parts together, and run every platform that has a token in one event loop."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from bot.collector import calm_collector
from bot.config import Settings
from bot.monitoring.metrics import MeasuredConversation
from bot.platforms.hosting import Host, PlatformError
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import Calendar
from kb.cache import load
from kb.reading import load_reader

log = logging.getLogger(__name__)
Serve = Callable[[Host], Awaitable[None]]
SWEEP_SECONDS = 3600


@asynccontextmanager
async def open_host(settings: Settings, stop: asyncio.Event | None = None) -> AsyncIterator[Host]:
    async with open_database(settings.database_url) as database:
        store, reader = Store(database), await asyncio.to_thread(lambda: load_reader(load(), settings.encoder))
        calm_collector()
        conversation = MeasuredConversation(reader, store, Calendar(settings.zone), settings.daily_salt)
        yield Host(settings, conversation, await store.puzzles.private_key("links"), stop or asyncio.Event())


async def run(settings: Settings) -> int:
    """Return 0 when told to stop, and 1 when no platform is left running."""
    # The terminal game needs no web server, which is slow to import.
    from bot.monitoring.server import monitored

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; Ctrl-C raises there instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_host(settings, stop) as host, monitored(host):
        if not stop.is_set():
            sweeping = asyncio.create_task(_keep_sweeping(host))
            await asyncio.gather(*(_guarded(name, serve, host) for name, serve in _platforms(settings).items()))
            sweeping.cancel()
            await asyncio.wait([sweeping])
    return 0 if stop.is_set() else 1


def _platforms(settings: Settings) -> dict[str, Serve]:
    """Imported here, since each library takes a good part of a second to load."""
    platforms: dict[str, Serve] = {}
    if settings.discord_token:
        from bot.platforms.discord import serve as serve_discord

        platforms["Discord"] = serve_discord
    if settings.telegram_token:
        from bot.platforms.telegram import serve as serve_telegram

        platforms["Telegram"] = serve_telegram
    return platforms


async def _keep_sweeping(host: Host) -> None:
    while True:
        try:
            await host.conversation.sweep(host.clock())
        except Exception:
            log.exception("Clearing old games failed")
        await asyncio.sleep(SWEEP_SECONDS)


async def _guarded(name: str, serve: Serve, host: Host) -> None:
    host.connected[name.lower()] = False
    try:
        await serve(host)
    except PlatformError as error:
        log.error("%s", error)
    except Exception:
        log.exception("%s has stopped", name)
    host.connected[name.lower()] = False
