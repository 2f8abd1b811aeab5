"""Replies as Discord messages."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.chat.replies import Attachment, Reply, Rows
from bot.platforms.discord.components import view_of
from bot.platforms.discord.markdown import pages
from bot.platforms.utf16 import trimmed

ALT_LIMIT = 1024


@dataclass(frozen=True, slots=True)
class Message:
    content: str
    buttons: Rows
    private: bool
    replaces: bool
    attachment: Attachment | None = None

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        """Made anew for each request, since the library uses up a file."""
        fields: dict[str, Any] = {"content": self.content, "view": view_of(self.buttons)}
        if file := self.attachment:
            alt = trimmed(file.alt, ALT_LIMIT) if file.is_picture else None
            fields["attachments" if editing else "files"] = [
                discord.File(BytesIO(file.data), file.name, description=alt)
            ]
        return fields


def messages_of(replies: list[Reply]) -> list[Message]:
    messages: list[Message] = []
    for reply in replies:
        parts = pages(reply.text)
        for number, content in enumerate(parts, 1):
            buttons, file = (reply.buttons, reply.attachment) if number == len(parts) else ((), None)
            messages.append(Message(content, buttons, reply.private, reply.replaces and number == 1, file))
    return messages
