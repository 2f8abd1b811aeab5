"""Start, take updates and stop, inside the caller's event loop."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats, Update
from telegram.error import BadRequest, Conflict, InvalidToken, TelegramError

from bot.chat.commands import COMMANDS
from bot.platforms.hosting import Host, PlatformError, until
from bot.platforms.telegram.client import describe, make_bot
from bot.platforms.telegram.dispatch import Dispatcher
from bot.platforms.telegram.webhook import receiving, secret_token

log = logging.getLogger(__name__)
T = TypeVar("T")
# Always sent, since the server remembers the last list that any program gave it.
ALLOWED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY, Update.MY_CHAT_MEMBER)
# The most that Telegram allows.
WEBHOOK_CONNECTIONS = 100
POLL = timedelta(seconds=30)
# In seconds. The last two fit within the 10 that Docker allows after SIGTERM.
FIRST_DELAY, LONGEST_DELAY = 1.0, 60.0
DRAIN_WAIT, CONFIRM_WAIT = 6.0, 1.5
# Seconds. While a turn is uncommitted a poll returns at once, so the next one waits this long for it.
COMMIT_WAIT = 0.05


async def serve(host: Host) -> None:
    token, origin = host.settings.telegram_token or "", host.settings.telegram_api_url
    # No request could be made with such a token, which would pass for a network fault.
    if not re.fullmatch(r"[!-~]+", token):
        raise PlatformError("HUNCH_TELEGRAM_TOKEN is not a Telegram token. Copy it again from @BotFather.")
    bot = make_bot(token, origin)
    try:
        await until(host.stop, _start(bot))
        if host.stop.is_set():
            return
        if url := host.settings.telegram_webhook_url:
            await _serve_webhook(host, bot, url)
        else:
            await _Poller(host, bot).run()
    except InvalidToken:
        # A wrong path gets the same 404 as a malformed token. The library's own message holds the token.
        also = ", and check that HUNCH_TELEGRAM_API_URL has no /bot" if origin else ""
        raise PlatformError(f"Telegram rejected HUNCH_TELEGRAM_TOKEN. Copy it again from @BotFather{also}.") from None
    finally:
        await bot.shutdown()


async def _start(bot: Bot) -> None:
    await _retried(bot, bot.initialize)
    menus = {
        BotCommandScopeAllPrivateChats(): [spec for spec in COMMANDS if not spec.needs_group],
        BotCommandScopeAllGroupChats(): list(COMMANDS),
    }
    for scope, specs in menus.items():
        try:
            await bot.set_my_commands([(spec.name, spec.description) for spec in specs], scope)
        except TelegramError as error:
            log.warning("Telegram did not take the command menu for %s (%s)", scope.type, describe(error, bot.token))


async def _serve_webhook(host: Host, bot: Bot, url: str) -> None:
    """The webhook stays set at a stop, since other processes may be serving it."""

    async def register() -> None:
        try:
            await bot.set_webhook(
                url,
                max_connections=WEBHOOK_CONNECTIONS,
                allowed_updates=ALLOWED_UPDATES,
                secret_token=secret_token(host),
            )
        except BadRequest as error:
            # A name that does not resolve yet may do so in a minute.
            if "resolve" in error.message:
                raise
            raise PlatformError(f"Telegram refused HUNCH_TELEGRAM_WEBHOOK_URL ({error.message})") from None

    async def stay() -> None:
        await _retried(bot, register)
        _announce(host, bot)
        dispatcher.start_posting()
        await host.stop.wait()

    dispatcher = Dispatcher(host, bot)
    try:
        async with receiving(host, bot, dispatcher):
            await until(host.stop, stay())
    finally:
        await dispatcher.drain(DRAIN_WAIT)


def _announce(host: Host, bot: Bot) -> None:
    host.connected["telegram"] = True
    log.info("Telegram is ready: %s", bot.link)


class _Poller:
    def __init__(self, host: Host, bot: Bot) -> None:
        self._host, self._bot = host, bot
        self._dispatcher = Dispatcher(host, bot)
        # The id after the last one fetched.
        self._next: int | None = None

    async def run(self) -> None:
        self._dispatcher.start_posting()
        try:
            await until(self._host.stop, self._poll())
        finally:
            await asyncio.gather(self._confirm(), self._dispatcher.drain(DRAIN_WAIT))

    async def _poll(self) -> None:
        # A webhook left by another program would shut polling out.
        await _retried(self._bot, self._bot.delete_webhook)
        _announce(self._host, self._bot)
        while True:
            updates = await _retried(self._bot, self._fetch)
            # An offset is dropped once it has done its work, since ids may restart below it.
            self._next = max(update.update_id for update in updates) + 1 if updates else None
            for update in sorted(updates, key=lambda update: update.update_id):
                self._dispatcher.accept(update)
            await self._commits(COMMIT_WAIT)

    @property
    def _offset(self) -> int | None:
        """A poll confirms all below its offset, so that never passes a turn which a crash could still lose."""
        return min(self._dispatcher.unapplied, default=self._next)

    async def _commits(self, seconds: float) -> None:
        if self._dispatcher.unapplied:
            await asyncio.wait(self._dispatcher.unapplied.values(), timeout=seconds)

    async def _fetch(self) -> tuple[Update, ...]:
        connected = self._host.connected
        # After a failure, an answer is wanted at once: it shows that the outage is over.
        wait = POLL if connected["telegram"] else timedelta()
        try:
            updates = await self._bot.get_updates(self._offset, timeout=wait, allowed_updates=ALLOWED_UPDATES)
        except Exception:
            connected["telegram"] = False
            raise
        connected["telegram"] = True
        return updates

    async def _confirm(self) -> None:
        """Only the next poll confirms a batch. Without one, the next start would be sent it again."""
        await self._commits(DRAIN_WAIT)
        if self._offset is not None:
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(CONFIRM_WAIT):
                    await self._bot.get_updates(self._offset, limit=1, allowed_updates=ALLOWED_UPDATES)


async def _retried(bot: Bot, request: Callable[[], Awaitable[T]]) -> T:
    delay = FIRST_DELAY
    while True:
        try:
            return await request()
        except (InvalidToken, PlatformError):
            raise
        except Conflict:
            log.warning("Telegram says that another program is using this token. Trying again in %g s", delay)
        except Exception as error:
            # The library lets other errors than its own out of a response that it cannot parse.
            log.warning("Cannot reach Telegram (%s). Trying again in %g s", describe(error, bot.token), delay)
        await asyncio.sleep(delay)
        delay = min(delay * 2, LONGEST_DELAY)
