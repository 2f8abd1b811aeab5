"""Links from a group to the private chat. Signed, since players can alter them and they say where a card goes."""

import hmac
import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field

from bot.chat.commands import LINKED
from bot.chat.events import Command, Group

# Chat id, and topic or 0. With the signature that is 30 bytes: 40 characters, with no padding and no spare bits.
_PLACE = struct.Struct(">qI")
_SIGNATURE_BYTES = 18
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{40}")


@dataclass(frozen=True, slots=True)
class Links:
    username: str
    key: str = field(repr=False)

    def url(self, group: Group) -> str:
        place = _PLACE.pack(int(group.id), int(group.topic or 0))
        return f"https://t.me/{self.username}?start={urlsafe_b64encode(place + self._signature(place)).decode()}"

    def private_url(self, command: Command) -> str:
        return f"https://t.me/{self.username}?start={command.name}-{command.text}".removesuffix("-")

    def verify(self, payload: str) -> Group | None:
        if not _PAYLOAD.fullmatch(payload):
            return None
        signed = urlsafe_b64decode(payload)
        place, signature = signed[: _PLACE.size], signed[_PLACE.size :]
        if not hmac.compare_digest(signature, self._signature(place)):
            return None
        chat, topic = _PLACE.unpack(place)
        return Group(str(chat), str(topic) if topic else None)

    def _signature(self, place: bytes) -> bytes:
        return hmac.digest(self.key.encode(), b"telegram daily " + place, "sha256")[:_SIGNATURE_BYTES]


def linked_command(payload: str) -> Command | None:
    """These need no signature, since they only show players their own things."""
    match = re.fullmatch(r"([a-z]+)(?:-([0-9]{1,15}))?", payload)
    if match is None or match[1] not in (*LINKED, "daily"):
        return None
    # After `link`, a number could be a code, which would hand the account to whoever made the link.
    return None if match[1] == "link" and match[2] else Command(match[1], match[2] or "")
