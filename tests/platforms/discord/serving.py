"""Run the whole adapter against the loopback fake."""

import asyncio
from contextlib import asynccontextmanager

from bot.platforms.discord import serve


@asynccontextmanager
async def serving(host):
    task = asyncio.create_task(serve(host))
    try:
        yield task
    finally:
        host.stop.set()
        await asyncio.wait_for(task, 20)
