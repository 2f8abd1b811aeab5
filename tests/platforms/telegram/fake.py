"""A Bot API server on the loopback interface, which enforces the platform's limits.

It needs no fixture, and knows the bot only over HTTP, so the bot may be another process:

    async with FakeTelegram() as telegram:
        process = await asyncio.create_subprocess_exec("hunch", "run", env=os.environ | telegram.environment)
        ann = telegram.user("Ann")
        board = await ann.ask("/think")
        board = await ann.tap(board, "Yes")
        assert telegram.violations == []
"""

import asyncio
import inspect
import json
import re
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count, cycle

from aiohttp import ClientSession, web
from telegram import ChatMemberRestricted

from tests.platforms.telegram.markup import Refusal, Violation, check_markup, units, visible_text
from tests.platforms.telegram.world import ANONYMOUS_ADMIN, BOT, PATIENCE, Chat, Message, User

TOKEN = "4242:fake-token-for-tests_AAAAAAAAAAAAAAAAA"
_TEXT_FIELDS = ("text", "parse_mode", "callback_query_id", "caption", "inline_query_id", "url", "secret_token")


class FakeTelegram:
    def __init__(self, token=TOKEN):
        self.token = token
        self.url = None
        self.chats, self.clicks, self.menus, self.inline_answers = {}, {}, {}, {}
        # Every request as (method, parameters), and those that broke a limit.
        self.calls, self.violations = [], []
        # Updates that no poll has confirmed yet, and all that there have been.
        self.pending, self.updates = [], []
        self.update_ids = count(5000)
        # As another program may have left them.
        self.allowed_updates, self.webhook = ["poll"], True
        self.webhook_url, self.webhook_secret = "", None
        self._ids = count(101)
        self._faults = defaultdict(deque)
        self._news = asyncio.Event()
        self._repeats = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def environment(self):
        return {"HUNCH_TELEGRAM_TOKEN": self.token, "HUNCH_TELEGRAM_API_URL": self.url}

    def user(self, name):
        number = next(self._ids)
        self.chats[number] = Chat(number, "private")
        return User(self, {"id": number, "is_bot": False, "first_name": name}, self.chats[number])

    def anonymous_admin(self):
        return User(self, ANONYMOUS_ADMIN, None)

    def group(self, kind="supergroup", bot_is_admin=False):
        chat = Chat(-next(self._ids) - (1002000000000 if kind == "supergroup" else 0), kind, bot_is_admin)
        self.chats[chat.id] = chat
        return chat

    def migrate(self, chat, announced=False):
        new = chat.migrated_to = self.group()
        new.admins = chat.admins
        if announced:
            for where, field in ((chat, {"migrate_to_chat_id": new.id}), (new, {"migrate_from_chat_id": chat.id})):
                self.push("message", {"message_id": next(where.ids), "date": 1, "chat": where.json(), **field})
        return new

    def set_membership(self, chat, is_member):
        """An admin removes the bot, or adds it again."""
        chat.open = is_member
        old, new = ({"status": "member" if one else "left", "user": BOT} for one in (not is_member, is_member))
        change = {"chat": chat.json(), "from": ANONYMOUS_ADMIN, "date": 1, "old_chat_member": old}
        self.push("my_chat_member", change | {"new_chat_member": new})

    def push(self, kind, content):
        self.updates.append({"update_id": next(self.update_ids), kind: content})
        self.pending.append(self.updates[-1])
        self._news.set()

    def redeliver(self, update):
        self._repeats.append(update)
        self._news.set()

    def fail(self, method, description="Bad Gateway", status=502, times=1, **parameters):
        """Refuse the next calls of a method. With no description, answer with a proxy's HTML page."""
        self._faults[method] += [Refusal(description or "", status, **parameters)] * times

    def called(self, method):
        return [parameters for name, parameters in self.calls if name == method]

    async def until(self, condition, seconds=PATIENCE):
        for _ in range(seconds * 100):
            if condition():
                return
            await asyncio.sleep(0.01)
        raise TimeoutError

    async def polling(self):
        await self.until(lambda: self.called("getUpdates"))

    async def confirmed(self):
        """The bot has committed every update so far, and none will be sent again."""
        await self.until(lambda: not self.pending)

    @asynccontextmanager
    async def proxying(self, *origins):
        """Stand in for the proxy at the webhook's public address, giving updates to each of these in turn."""

        async def forward(session):
            for origin in cycle(origins):
                await self.until(lambda: self.pending)
                headers = {"X-Telegram-Bot-Api-Secret-Token": self.webhook_secret}
                await session.post(origin, json=self.pending.pop(0), headers=headers)

        async with ClientSession(raise_for_status=True) as session, asyncio.TaskGroup() as tasks:
            forwarding = tasks.create_task(forward(session))
            yield
            forwarding.cancel()

    async def _handle(self, request):
        method, form = request.match_info["method"], await request.post()
        parameters = {name: _parsed(name, value) for name, value in form.items()}
        self.calls.append((method, parameters))
        try:
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401)
            if self._faults[method]:
                raise self._faults[method].popleft()
            handler = getattr(self, "_" + re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), method), None)
            if handler is None:
                raise Violation(f"the fake has no {method}")
            return web.json_response({"ok": True, "result": await handler(**parameters)})
        except Refusal as refusal:
            if isinstance(refusal, Violation):
                self.violations.append(f"{method}: {refusal}")
            if not str(refusal):
                return web.Response(
                    status=refusal.status, text=f"<html>\n<h1>Cannot serve {request.path}</h1>\n</html>"
                )
            body = {"ok": False, "error_code": refusal.status, "description": str(refusal)}
            extra = {"parameters": refusal.parameters} if refusal.parameters else {}
            return web.json_response(body | extra, status=refusal.status)

    async def _get_me(self):
        return BOT | {"can_join_groups": True}

    async def _delete_webhook(self, drop_pending_updates=False):
        self.webhook, self.webhook_url = False, ""
        if drop_pending_updates:
            self.pending.clear()
        return True

    async def _set_webhook(self, url, secret_token, allowed_updates, max_connections=40):
        if not url.startswith("https://"):
            raise Refusal("Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
        if not re.fullmatch("[A-Za-z0-9_-]{1,256}", secret_token) or not 1 <= max_connections <= 100:
            raise Violation("bad webhook options")
        self.webhook, self.webhook_url, self.webhook_secret = True, url, secret_token
        self.allowed_updates = allowed_updates
        return True

    async def _get_webhook_info(self):
        return {"url": self.webhook_url, "has_custom_certificate": False, "pending_update_count": len(self.pending)}

    async def _set_my_commands(self, commands, scope=None):
        for one in commands:
            if not re.fullmatch("[a-z0-9_]{1,32}", one["command"]) or not 1 <= len(one["description"]) <= 256:
                raise Violation("BOT_COMMAND_INVALID")
        self.menus[scope["type"] if scope else "default"] = [one["command"] for one in commands]
        return True

    async def _get_updates(self, offset=0, limit=100, allowed_updates=None, **options):
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409)
        self.allowed_updates = allowed_updates or self.allowed_updates
        with suppress(TimeoutError):
            async with asyncio.timeout(options.get("timeout", 0)):
                while not self._due(offset):
                    self._news.clear()
                    await self._news.wait()
        batch, self._repeats = self._due(offset)[:limit], []
        return batch

    def _due(self, offset):
        wanted = set(self.allowed_updates)
        self.pending = [one for one in self.pending if one["update_id"] >= offset and wanted & one.keys()]
        return self._repeats + self.pending

    async def _send_message(self, chat_id, text, message_thread_id=None, reply_parameters=None, **options):
        chat, reply_to = self._writable(chat_id), None
        if message_thread_id is not None and message_thread_id not in chat.topics:
            raise Refusal("Bad Request: message thread not found")
        if reply_parameters:
            reply_to = chat.messages.get(reply_parameters["message_id"])
            if reply_to is None and not reply_parameters.get("allow_sending_without_reply"):
                raise Refusal("Bad Request: message to be replied not found")
        message = _written(Message(chat, next(chat.ids), BOT, "", message_thread_id, reply_to), text, **options)
        chat.other_bot_spoke_last = False
        chat.show(message)
        return message.json()

    async def _send_photo(self, chat_id, photo, **options):
        if not photo.startswith(b"\x89PNG"):
            raise Violation("IMAGE_PROCESS_FAILED")
        return await self._send_document(chat_id, photo, **options)

    async def _send_document(self, chat_id, document, caption="(no caption)", **options):
        if units(visible_text(caption, options.get("parse_mode"))) > 1024:
            raise Violation("message caption is too long")
        return await self._send_message(chat_id, caption, file=document, **options)

    async def _get_chat_member(self, chat_id, user_id):
        chat, user = self._writable(chat_id, muted_too=False), {"id": user_id, "is_bot": False, "first_name": "x"}
        if user_id == BOT["id"] and chat.muted:
            rights = inspect.signature(ChatMemberRestricted).parameters.keys() - {"user", "api_kwargs", "tag"}
            return dict.fromkeys(rights, False) | {"status": "restricted", "user": user, "is_member": True}
        return {"user": user} | (
            {"status": "creator", "is_anonymous": False} if user_id in chat.admins else {"status": "member"}
        )

    async def _answer_inline_query(self, inline_query_id, results, **options):
        self.inline_answers[inline_query_id] = {"results": results, **options}
        return True

    async def _edit_message_text(self, chat_id, message_id, text, **options):
        chat = self._writable(chat_id)
        before = chat.messages.get(message_id)
        if before is None:
            raise Refusal("Bad Request: message to edit not found")
        message = _written(before, text, **options)
        if before.sender != BOT or message.markup.get("force_reply"):
            raise Violation("message can't be edited")
        if message == before:
            raise Refusal("Bad Request: message is not modified: specified new message content is exactly the same")
        chat.show(message)
        return message.json()

    async def _answer_callback_query(self, callback_query_id, text=None, show_alert=False):
        click = self.clicks[callback_query_id]
        if click.expired:
            raise Refusal("Bad Request: query is too old and response timeout expired or query ID is invalid")
        if click.answered.done():
            raise Violation("query ID is invalid")
        if units(text or "") > 200:
            raise Violation("MESSAGE_TOO_LONG")
        click.answered.set_result(text)
        return True

    def _writable(self, chat_id, muted_too=True):
        chat = self.chats.get(chat_id)
        if chat is None:
            raise Refusal("Bad Request: chat not found")
        if chat.migrated_to:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(upgraded, migrate_to_chat_id=chat.migrated_to.id)
        if not chat.open:
            why = "can't initiate conversation with a user" if chat.type == "private" else "was kicked from the chat"
            raise Refusal(f"Forbidden: bot {why}", 403)
        if chat.muted and muted_too:
            raise Refusal("Bad Request: not enough rights to send text messages to the chat")
        return chat


def _parsed(name, value):
    if isinstance(value, web.FileField):
        return value.file.read()
    return value if name in _TEXT_FIELDS else json.loads(value)


def _written(message, source, parse_mode=None, reply_markup=None, file=None, **_):
    check_markup(reply_markup or {})
    return replace(message, text=visible_text(source, parse_mode), html=source, markup=reply_markup or {}, file=file)
