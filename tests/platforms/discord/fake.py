"""Discord's REST API and gateway on a loopback port, with the limits that matter at start-up.

    async with FakeDiscord() as fake:
        process = await asyncio.create_subprocess_exec("hunch", "run", env=os.environ | fake.environment)
        await fake.until(lambda: fake.identifies)
        response = await fake.slash("help")

It serves from the test's event loop, so wait for a subprocess with asyncio, never with a blocking call.
"""

import asyncio
import itertools
import json
import re

import discord
from aiohttp import WSMsgType, web

from bot.config import Settings

TOKEN = "fake.discord.token"
APPLICATION_ID, GUILD_ID, CHANNEL_ID, USER_ID, DM_ID = 1001, 2002, 3003, 4004, 5005
# Members, presences and message content.
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
BOT = {"id": str(APPLICATION_ID), "username": "Hunch", "discriminator": "0", "avatar": None, "bot": True}
PLAYER = {"id": str(USER_ID), "username": "ann", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Hunch",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": PLAYER,
    "verify_key": "",
    "flags": 0,
}


class FakeDiscord:
    def __init__(self, token=TOKEN):
        self.token = token
        # What the bot did: "METHOD path" of each request, each list of commands, each IDENTIFY and RESUME,
        # and the first response to each interaction.
        self.requests, self.syncs, self.identifies, self.resumes, self.responses = [], [], [], [], {}
        # Faults to come: statuses for the next requests, and "refuse", "hang up" or a close code for the next sockets.
        self.rest_faults, self.gateway_faults = [], []
        # Clear it, and requests go unanswered.
        self.answering = asyncio.Event()
        self.answering.set()
        # For the next first responses: a status, or "hang" until `unhang` is set.
        self.reply_faults, self.unhang = [], asyncio.Event()
        self.sockets = []
        # Messages sent with no interaction, as (channel, body), and the channels that refuse them.
        self.posts, self.forbidden = [], set()
        # Laid over each interaction: a member's permissions, say, or a user's own install.
        self.context = {}
        # With fewer shards than this, the gateway refuses a bot.
        self.shards_needed = 1
        # The application's emojis by name, each with its picture. None makes Discord refuse them.
        self.emojis = {}
        self._late, self.follow_ups = {}, []
        self._numbers = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(middlewares=[_forgiving, self._gate])
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/api/v10/gateway/bot", self._gateway_advice)
        app.router.add_get("/api/v10/users/@me", self._me)
        app.router.add_get("/api/v10/oauth2/applications/@me", self._application)
        app.router.add_put(f"/api/v10/applications/{APPLICATION_ID}/commands", self._commands)
        app.router.add_route("*", f"/api/v10/applications/{APPLICATION_ID}/emojis", self._emojis)
        app.router.add_post("/api/v10/interactions/{id}/{token}/callback", self._callback)
        app.router.add_patch("/api/v10/webhooks/{application}/{token}/messages/@original", self._late_message)
        app.router.add_post("/api/v10/webhooks/{application}/{token}", self._late_message)
        app.router.add_delete("/api/v10/webhooks/{application}/{token}/messages/@original", self._deleted)
        app.router.add_post("/api/v10/channels/{channel}/messages", self._channel_message)
        app.router.add_post("/api/v10/users/@me/channels", self._dm_channel)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.answering.set()
        await self.hang_up()
        await self._runner.cleanup()

    @property
    def environment(self):
        return {
            "HUNCH_DISCORD_TOKEN": self.token,
            "HUNCH_DISCORD_API_URL": self.api_url,
            "HUNCH_DISCORD_GATEWAY_URL": self.gateway_url,
        }

    @property
    def settings(self):
        return Settings(discord_token=self.token, discord_api_url=self.api_url, discord_gateway_url=self.gateway_url)

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return result

    async def hang_up(self, code=4000):
        for socket in list(self.sockets):
            await socket.close(code=code)

    async def slash(self, name, /, **options):
        """Run a command in a server, and return the first message of the reply, even a deferred one."""
        given = [{"type": 3, "name": option, "value": value} for option, value in options.items()]
        return await self._interact(2, {"id": "1", "type": 1, "name": name, "options": given})

    async def press(self, message, label):
        buttons = [button for row in message["components"] for button in row["components"]]
        button = next(one for one in buttons if one["label"].endswith(label))
        return await self._interact(3, {"component_type": 2, "custom_id": button["custom_id"]})

    async def _interact(self, kind, data):
        await self.until(lambda: self.sockets)
        number = str(next(self._numbers))
        token = f"interaction-token-{number}"
        interaction = {
            "id": number,
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": token,
            "version": 1,
            "attachment_size_limit": 0,
            "context": 0,
            "guild_id": str(GUILD_ID),
            "channel": {"id": str(CHANNEL_ID), "type": 0, "name": "general", "position": 0},
            "member": member(),
            "app_permissions": str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value),
            "authorizing_integration_owners": {"0": str(GUILD_ID)},
            "data": data,
        } | self.context
        await self._dispatch(self.sockets[-1], "INTERACTION_CREATE", interaction)
        response = await self.until(lambda: self.responses.get(number))
        if response["type"] == 5:
            return response.get("data", {}) | await self.until(lambda: self._late.get(token))
        return response["data"]

    @web.middleware
    async def _gate(self, request, handler):
        if request.path == "/gateway":
            return await handler(request)
        self.requests.append(f"{request.method} {request.path}")
        await self.answering.wait()
        if self.rest_faults:
            return _json({"code": 0, "message": "Injected fault"}, self.rest_faults.pop(0))
        if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {self.token}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return await handler(request)

    async def _gateway_advice(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway_url, "shards": self.shards_needed, "session_start_limit": limit})

    async def _me(self, request):
        return _json(BOT)

    async def _application(self, request):
        return _json(APPLICATION)

    async def _commands(self, request):
        commands = await request.json()
        if not commands_are_valid(commands):
            return _invalid()
        self.syncs.append(commands)
        ids = {"application_id": str(APPLICATION_ID), "version": "1"}
        return _json([command | ids | {"id": str(next(self._numbers))} for command in commands])

    async def _emojis(self, request):
        if self.emojis is None:
            return _json({"code": 50001, "message": "Missing Access"}, 403)
        if request.method == "GET":
            return _json({"items": list(self.emojis.values())})
        body = await request.json()
        if body["name"] in self.emojis or not re.fullmatch(r"\w{2,32}", body["name"]) or len(body["image"]) > 256_000:
            return _invalid()
        self.emojis[body["name"]] = body | {"id": str(next(self._numbers))}
        return _json(self.emojis[body["name"]], 201)

    async def _callback(self, request):
        number, body = request.match_info["id"], await request.json()
        fault = self.reply_faults.pop(0) if self.reply_faults else None
        if fault == "hang":
            await self.unhang.wait()
        elif fault:
            refusal = _json({"code": 0, "message": "Injected fault", "retry_after": 0.01}, fault)
            # Without it, the library takes a 429 for a ban.
            refusal.headers["Via"] = "1.1 google"
            return refusal
        if number in self.responses:
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        if len(body.get("data", {}).get("content") or "") > 2000:
            return _invalid()
        self.responses[number] = body
        return _json({"interaction": {"id": number, "type": 2}})

    async def _late_message(self, request):
        body = await request.json()
        self.follow_ups += [body] * (request.method == "POST")
        self._late.setdefault(request.match_info["token"], body)
        message = {"id": str(next(self._numbers)), "channel_id": str(CHANNEL_ID), "author": BOT, "type": 0}
        return _json(message | {"content": body["content"]})

    async def _channel_message(self, request):
        channel, body = int(request.match_info["channel"]), await request.json()
        if channel in self.forbidden:
            return _json({"code": 50013, "message": "Missing Permissions"}, 403)
        if len(body["content"]) > 2000 or len(str(body.get("nonce", ""))) > 25:
            return _invalid()
        self.posts.append((channel, body))
        message = {"id": str(next(self._numbers)), "channel_id": str(channel), "author": BOT, "type": 0}
        return _json(message | {"content": body["content"]})

    async def _dm_channel(self, request):
        return _json({"id": str(DM_ID), "type": 1, "recipients": [PLAYER]})

    async def _deleted(self, request):
        return web.Response(status=204)

    async def _gateway(self, request):
        fault = self.gateway_faults.pop(0) if self.gateway_faults else None
        if fault == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fault == "hang up":
            await socket.close(code=4000)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json(), fault)
        finally:
            if socket in self.sockets:
                self.sockets.remove(socket)
        return socket

    async def _receive(self, socket, frame, close_code):
        op, data = frame["op"], frame["d"]
        if op == 1:
            await socket.send_json({"op": 11})
        elif close_code or data["token"] != self.token:
            await socket.close(code=close_code or 4004)
        elif op == 2 and data["intents"] & PRIVILEGED_INTENTS:
            await socket.close(code=4014)
        elif op == 2 and data.get("shard", [0, 1])[1] < self.shards_needed:
            await socket.close(code=4011)
        elif op == 2:
            session = {"session_id": "session", "resume_gateway_url": self.gateway_url}
            await self._dispatch(socket, "READY", {"user": BOT, "guilds": [], "application": APPLICATION} | session)
            self.sockets.append(socket)
            self.identifies.append(data)
        elif op == 6:
            await self._dispatch(socket, "RESUMED", {})
            self.sockets.append(socket)
            self.resumes.append(data)

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._numbers), "d": data})


@web.middleware
async def _forgiving(request, handler):
    """A bot that stops may leave in the middle of any request. That is no error of its own, nor of the fake."""
    try:
        return await handler(request)
    except ConnectionError:
        return web.Response(status=400)


def member(**permissions):
    return {"user": PLAYER, "roles": [], "flags": 0, "permissions": str(discord.Permissions(**permissions).value)}


def commands_are_valid(commands):
    return _list_is_valid(commands, 100) and all(_options_are_valid(one.get("options", [])) for one in commands)


def _list_is_valid(entries, most):
    names = [entry["name"] for entry in entries]
    return (
        len(set(names)) == len(names) <= most
        and all(re.fullmatch(r"[-_a-z0-9]{1,32}", name) for name in names)
        and all(1 <= len(entry["description"]) <= 100 for entry in entries)
    )


def _options_are_valid(options):
    required = [option.get("required", False) for option in options]
    return (
        _list_is_valid(options, 25)
        and required == sorted(required, reverse=True)
        and all(_choices_are_valid(option) for option in options)
    )


def _choices_are_valid(option):
    choices = option.get("choices", [])
    return (
        len(choices) <= 25
        and not (choices and option.get("autocomplete"))
        and all(1 <= len(choice[key]) <= 100 for choice in choices for key in ("name", "value"))
    )


def _invalid():
    return _json({"code": 50035, "message": "Invalid Form Body"}, 400)


def _json(body, status=200):
    # discord.py reads JSON only if the content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")
