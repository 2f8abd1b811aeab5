"""What can go wrong on the way to Discord, told in one line that holds no token and no player's text."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# Unknown interaction, already acknowledged, unknown webhook, invalid webhook token.
_SPENT = (10062, 40060, 10015, 50027)


def is_spent(error: BaseException) -> bool:
    """The interaction can take no further reply."""
    return isinstance(error, discord.HTTPException) and error.code in _SPENT


def describe(error: BaseException) -> str:
    """An error's own message may quote a URL or a body, so it is left out."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if isinstance(error, discord.ConnectionClosed):
        return f"gateway closed with code {error.code}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"no connection to {error.host}:{error.port}"
    return type(error).__name__


@contextmanager
def tolerated() -> Iterator[None]:
    """The turn is committed already, so the next press or `resume` shows what was lost."""
    try:
        yield
    except FAILURES as error:
        reason = "the interaction had expired or was answered elsewhere" if is_spent(error) else "the send failed"
        log.warning("A Discord reply was not delivered: %s (%s)", reason, describe(error))
