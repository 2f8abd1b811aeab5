"""Serve /health and /metrics."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version
from typing import Any

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.monitoring import metrics
from bot.platforms.hosting import Host
from bot.platforms.listening import listening

log = logging.getLogger(__name__)
DATABASE_WAIT = 2.0


@asynccontextmanager
async def monitored(host: Host) -> AsyncIterator[None]:
    """The game matters more than its gauges, so a port that is taken is only a warning."""
    async with AsyncExitStack() as stack:
        if address := host.settings.monitor_address:
            counter = metrics.LogCounter()
            logging.getLogger().addHandler(counter)
            stack.callback(logging.getLogger().removeHandler, counter)
            stack.callback(asyncio.create_task(metrics.watch_loop()).cancel)
            try:
                address = await stack.enter_async_context(listening(_Monitor(host).application(), address))
                log.info("Health and metrics are at http://%s/health and /metrics", address)
            except OSError as error:
                mend = "Set HUNCH_MONITOR_ADDRESS to a free port, or to off"
                log.warning("Running without /health and /metrics: %s. %s", error.strerror, mend)
        yield


class _Monitor:
    def __init__(self, host: Host) -> None:
        self._host, self._version, self._exposition = host, version("hunch"), make_aiohttp_handler()
        self._probe: asyncio.Task[bool] | None = None
        knowledge = host.conversation.genie.reader.knowledge
        self._content = {"things": len(knowledge.things), "traits": len(knowledge.traits)}
        for kind, total in self._content.items():
            metrics.CONTENT.labels(kind).set(total)

    def application(self) -> web.Application:
        application = web.Application()
        application.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        return application

    async def _health(self, _: web.Request) -> web.Response:
        has_database, platforms = await self._database_answers(), self._host.connected
        is_well = has_database and bool(platforms) and all(platforms.values())
        report: dict[str, Any] = {
            "status": "ok" if is_well else "failing",
            "version": self._version,
            "platforms": {name: "up" if is_up else "down" for name, is_up in platforms.items()},
            "database": "up" if has_database else "down",
            "content": self._content,
        }
        return web.json_response(report, status=200 if is_well else 503)

    async def _metrics(self, request: web.Request) -> web.StreamResponse:
        metrics.DATABASE_UP.set(await self._database_answers())
        for platform, is_up in self._host.connected.items():
            metrics.PLATFORM_UP.labels(platform).set(is_up)
        return await self._exposition(request)

    async def _database_answers(self) -> bool:
        """A query that hangs is left running and shared, since cancelling it can hang too."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._query())
        probe = self._probe
        await asyncio.wait([probe], timeout=DATABASE_WAIT)
        return probe.done() and probe.result()

    async def _query(self) -> bool:
        try:
            await self._host.conversation.genie.store.puzzles.get(1)
        except Exception:
            return False
        return True
