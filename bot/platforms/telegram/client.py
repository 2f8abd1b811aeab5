"""The Bot API client: its flood limits, and errors that fit one log line."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from telegram.error import RetryAfter, TelegramError
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest

from bot.chat.replies import shortened

ORIGIN = "https://api.telegram.org"
FLOOD_RETRIES = 2
Json = dict[str, Any]
Result = bool | Json | list[Json]


class _Limiter(AIORateLimiter):
    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Result]],
        args: Any,
        kwargs: Json,
        endpoint: str,
        data: Json,
        rate_limit_args: int | None,
    ) -> Result:
        # A 429 pauses all that passes through the limiter. Only messages need to; callback answers cannot wait.
        if "chat_id" not in data:
            return await callback(*args, **kwargs)
        retries = FLOOD_RETRIES

        async def attempt(*args: Any, **kwargs: Any) -> Result:
            nonlocal retries
            try:
                return await callback(*args, **kwargs)
            except RetryAfter as error:
                retries -= 1
                if retries < 0:
                    # The library would log the last one with a traceback.
                    raise TelegramError(error.message) from None
                raise

        return await super().process_request(attempt, args, kwargs, endpoint, data, rate_limit_args)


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
        request=_Request(read_timeout=15),
        get_updates_request=_Request(),
        rate_limiter=_Limiter(max_retries=FLOOD_RETRIES),
    )


def describe(error: Exception, token: str) -> str:
    return shortened(" ".join(f"{type(error).__name__}: {error}".replace(token, "[token]").split()), 200)
