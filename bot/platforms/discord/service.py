"""Log in, stay connected, and stop when told to."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.config import Settings, Shards
from bot.platforms.discord.client import HunchClient
from bot.platforms.discord.failures import FAILURES, describe
from bot.platforms.discord.shards import UNSHARDED, Fleet
from bot.platforms.hosting import Host, PlatformError, until

log = logging.getLogger(__name__)

# Seconds. Discord resets a token that logs in 1000 times in a day, which the longest wait stays well under.
FIRST_WAIT, LONGEST_WAIT = 1.0, 120.0
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
WRONG_TOKEN = (
    "Discord refused HUNCH_DISCORD_TOKEN. Get a new one under Bot > Reset Token at "
    "https://discord.com/developers/applications"
)
_AUTHENTICATION_FAILED, _INVALID_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011
# Bad version, bad intents, disallowed intents.
_FINAL_CLOSE_CODES = range(4012, 4015)


async def serve(host: Host) -> None:
    """Run until `host.stop` is set. Raises PlatformError if trying again cannot help."""
    token = host.settings.discord_token
    if not token or not (token.isascii() and token.isprintable()):
        raise PlatformError(WRONG_TOKEN)
    shards = host.settings.discord_shards or UNSHARDED
    with endpoints(host.settings):
        while True:
            try:
                return await _serve_shards(host, token, Fleet(host, shards))
            except _Outgrown as outgrown:
                shards = Shards(range(outgrown.recommended), outgrown.recommended)
                log.info("The bot has grown, and Discord asks for more shards. Starting %d", shards.total)


class _Outgrown(Exception):
    def __init__(self, recommended: int) -> None:
        self.recommended = recommended


async def _serve_shards(host: Host, token: str, fleet: Fleet) -> None:
    """What ends one shard for good would end the others too."""
    try:
        async with asyncio.TaskGroup() as tasks:
            for shard in fleet.shards.ids:
                tasks.create_task(_Service(host, token, fleet, shard).run())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


class _Service:
    def __init__(self, host: Host, token: str, fleet: Fleet, shard: int) -> None:
        self._host, self._token, self._fleet, self._shard = host, token, fleet, shard
        # The commands are the same for all shards, so only the first registers them.
        self._announced = shard != 0
        self._outgrown = False

    async def run(self) -> None:
        stop, wait = self._host.stop, FIRST_WAIT
        while not stop.is_set():
            began, reason = time.monotonic(), "gateway closed"
            try:
                # A closed client cannot be opened again.
                async with self._client() as client:
                    await until(stop, self._connect(client))
            except (*FAILURES, discord.LoginFailure, discord.ConnectionClosed, discord.GatewayNotFound) as error:
                if _is_too_big(error) and not self._host.settings.discord_shards:
                    self._outgrown = True
                elif refusal := _refusal(error):
                    raise PlatformError(refusal) from None
                reason = describe(error)
            finally:
                self._fleet.report(self._shard, is_up=False)
            if stop.is_set():
                return
            if time.monotonic() - began > LONGEST_WAIT:
                wait = FIRST_WAIT
            log.warning("Cannot reach Discord (%s); trying again in %g s", reason, wait)
            await until(stop, asyncio.sleep(wait))
            wait = min(2 * wait, LONGEST_WAIT)

    def _client(self) -> HunchClient:
        return HunchClient(self._host, sync=not self._announced, fleet=self._fleet, shard=self._shard)

    async def _connect(self, client: HunchClient) -> None:
        await self._fleet.wait_turn()
        await client.login(self._token)
        if self._outgrown:
            recommended, *_ = await client.http.get_bot_gateway()
            raise _Outgrown(max(recommended, self._fleet.shards.total + 1))
        if not self._announced:
            assert client.application_id is not None
            link = discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
            print(f"Add Hunch to a Discord server: {link}", flush=True)
            self._announced = True
        client.faces.start_loading(client)
        # Any connection can post to any server, so one in each process is enough.
        if self._shard == self._fleet.shards.ids[0]:
            client.start_posting()
        try:
            # It still resumes a dropped session. Its retries log tracebacks, and crash if it has never connected.
            await client.connect(reconnect=False)
        except AttributeError:
            # The same crash, when the gateway hangs up before its greeting.
            if client.ws is not None:
                raise


def _is_too_big(error: BaseException) -> bool:
    return isinstance(error, discord.ConnectionClosed) and error.code == _SHARDING_REQUIRED


def _refusal(error: BaseException) -> str | None:
    """What to tell the operator, if the failure will not pass by itself."""
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return WRONG_TOKEN
        case discord.ConnectionClosed(code=code) if code == _AUTHENTICATION_FAILED:
            return WRONG_TOKEN
        case discord.ConnectionClosed(code=code) if code in (_INVALID_SHARD, _SHARDING_REQUIRED):
            return f"Discord refused HUNCH_DISCORD_SHARDS ({describe(error)}). `hunch doctor` says how many it wants"
        case discord.ConnectionClosed(code=code) if code in _FINAL_CLOSE_CODES:
            return f"Discord refused the connection ({describe(error)})"
        case discord.HTTPException(status=status) if status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS:
            return (
                f"Discord refused to set the bot up ({describe(error)}). "
                "Check HUNCH_DISCORD_TOKEN, and HUNCH_DISCORD_API_URL if it is set"
            )
    return None


@contextmanager
def endpoints(settings: Settings) -> Iterator[None]:
    """The library keeps both addresses in class attributes."""
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    if settings.discord_api_url:
        base = settings.discord_api_url.rstrip("/")
        Route.BASE = base if URL(base).path.strip("/") else f"{base}/api/v10"
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url)
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before
