"""Serve HTTP inside the running event loop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import Address

# Seconds that requests in flight get at a stop.
SHUTDOWN_WAIT = 1.0


@asynccontextmanager
async def listening(application: web.Application, address: Address) -> AsyncIterator[Address]:
    """Gives the address that was bound. Raises OSError if it cannot be."""
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=SHUTDOWN_WAIT)
    await runner.setup()
    try:
        await web.TCPSite(runner, *address).start()
        yield address._replace(port=runner.addresses[0][1])
    finally:
        await runner.cleanup()
