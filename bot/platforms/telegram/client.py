"""The Bot API client: its flood limits, and errors that fit one log line."""

import asyncio
import json
import time
import warnings
from collections.abc import Callable, Coroutine
from datetime import timedelta
from typing import Any

from cachetools import TLRUCache
from telegram.error import RetryAfter, TelegramError
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from bot.chat.replies import shortened

ORIGIN = "https://api.telegram.org"
READ_SECONDS = 15.0
FLOOD_RETRIES = 2
PAUSED_CHATS = 10_000
Json = dict[str, Any]
Result = bool | Json | list[Json]


class Throttled(TelegramError):
    """Telegram has asked for a wait too many times over one message."""


class _Wait(Exception):
    """A 429, in a form that the library's limiter does not see: it would pause every chat."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class _Limiter(AIORateLimiter):
    """Keeps within the published limits. A 429 all the same pauses the one chat that got it."""

    def __init__(self) -> None:
        super().__init__()
        self._paused_until: TLRUCache[int | str, float] = TLRUCache(PAUSED_CHATS, lambda chat, until, now: until)

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Result]],
        args: Any,
        kwargs: Json,
        endpoint: str,
        data: Json,
        rate_limit_args: int | None,
    ) -> Result:
        # Only messages are limited. Answers to presses cannot wait, and a turn waits for a look at a player's rights.
        if "chat_id" not in data or endpoint.startswith("get"):
            return await callback(*args, **kwargs)

        async def attempt(*args: Any, **kwargs: Any) -> Result:
            try:
                return await callback(*args, **kwargs)
            except RetryAfter as error:
                raise _Wait(_seconds(error)) from None

        chat = data["chat_id"]
        for _ in range(FLOOD_RETRIES + 1):
            if until := self._paused_until.get(chat):
                await asyncio.sleep(until - time.monotonic())
            try:
                return await super().process_request(attempt, args, kwargs, endpoint, data, rate_limit_args)
            except _Wait as wait:
                self._paused_until[chat] = time.monotonic() + wait.seconds
        raise Throttled("Flood control exceeded")


def _seconds(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore", category=PTBDeprecationWarning):
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


class _Request(HTTPXRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        """The library would log a proxy's error page whole, with a traceback."""
        try:
            parsed = json.loads(payload.decode(errors="replace"))
        except ValueError:
            parsed = None
        if not isinstance(parsed, dict):
            raise TelegramError("The response is not from a Bot API server")
        return parsed


def make_bot(token: str, origin: str | None) -> ExtBot[int]:
    return ExtBot(
        token,
        base_url=f"{origin or ORIGIN}/bot",
        base_file_url=f"{origin or ORIGIN}/file/bot",
        request=_Request(read_timeout=READ_SECONDS),
        get_updates_request=_Request(),
        rate_limiter=_Limiter(),
    )


def describe(error: Exception, token: str) -> str:
    return shortened(" ".join(f"{type(error).__name__}: {error}".replace(token, "[token]").split()), 200)
