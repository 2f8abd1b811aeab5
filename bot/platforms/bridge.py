"""The JSON bridge: one event a line in, one line out. Its caller is trusted."""

import logging
from asyncio import Runner
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, BinaryIO

import msgspec

from bot.chat.events import Action, Command, Event, Group, Press, Surface, Typed
from bot.chat.replies import Reply, plain
from bot.platforms.hosting import Host

log = logging.getLogger(__name__)
SURFACE = Surface("bridge", whispers=True, edits=False)
LONGEST_LINE = 2**20
YEARS = range(2000, 3000)
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]


class Line(msgspec.Struct):
    user: Name | int
    chat: Name | int | None = None
    name: str | None = None
    at: str | None = None
    command: str | None = None
    press: str | None = None
    text: str | None = None
    admin: bool = False


def serve(host: Host, loop: Runner, source: BinaryIO, sink: BinaryIO) -> None:
    while raw := source.readline(LONGEST_LINE + 1):
        answer = loop.run(_answer(host, raw))
        while len(raw) > LONGEST_LINE and not raw.endswith(b"\n"):
            raw = source.readline(LONGEST_LINE + 1)
        sink.write(msgspec.json.encode(answer) + b"\n")
        sink.flush()


async def _answer(host: Host, raw: bytes) -> dict[str, object]:
    try:
        if len(raw) > LONGEST_LINE:
            raise ValueError(f"A line may have at most {LONGEST_LINE} bytes")
        event = _event(msgspec.json.decode(raw.decode("utf-8-sig"), type=Line), host.clock())
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        return {"replies": [], "game": None, "error": str(error)}
    replies = await host.conversation.handle(event)
    try:
        view = await host.conversation.view(SURFACE.name, event.user, event.group)
    except Exception as error:
        log.error("The game could not be read back (%s)", type(error).__name__)
        view = None
    return {"replies": [_reply(reply) for reply in replies], "game": view and asdict(view)}


def _event(line: Line, now: datetime) -> Event:
    group = None if line.chat is None else Group(str(line.chat))
    user, at = str(line.user), _moment(line.at, now)
    return Event(SURFACE, user, line.name or user, _action(line), at, group, admin=line.admin)


def _action(line: Line) -> Action:
    match line:
        case Line(command=str(name), press=None):
            return Command(name, line.text or "")
        case Line(command=None, press=str(button)):
            return Press(button, line.text)
        case Line(command=None, press=None, text=str(words)):
            return Typed(words)
    raise ValueError("An event needs exactly one of `command`, `press` and `text`")


def _moment(text: str | None, now: datetime) -> datetime:
    if text is None:
        return now
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.year not in YEARS:
        raise ValueError("`at` must be an ISO time, such as 2027-01-31T09:00:00Z")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _reply(reply: Reply) -> dict[str, object]:
    buttons = [{"id": button.id, "label": button.label} for row in reply.buttons for button in row]
    elsewhere = {"chat": reply.to.id} if reply.to else {}
    attached = {"file": {"name": file.name, "base64": file.data}} if (file := reply.attachment) else {}
    return {"text": plain(reply.text), "private": reply.private, "buttons": buttons, **elsewhere, **attached}
