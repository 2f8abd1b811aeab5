"""What a player did, in terms that no platform owns."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Surface:
    """A platform, and what it can do. `name` is stored with accounts and groups."""

    name: str
    # In a group, it can show a reply to one member alone.
    whispers: bool
    # It can redraw the message whose button was pressed.
    edits: bool
    # It can write without being spoken to, as the daily post and reminders need.
    posts: bool = False
    # A player can pick any chat to send their card to.
    inline: bool = False
    # Strangers use it, so each is held to the flood limit.
    public: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """A Discord server or a Telegram group, and the channel or forum topic in it, if any."""

    id: str
    topic: str | None = None


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Press:
    """`text` is what was typed into the form of a button that has one."""

    button: str
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Typed:
    text: str


Action = Command | Press | Typed


@dataclass(frozen=True, slots=True)
class Event:
    surface: Surface
    user: str
    name: str
    action: Action
    at: datetime
    # None in a private chat.
    group: Group | None = None
    # The group whose link led to this private chat. The adapter has verified the link.
    invited_from: Group | None = None
    # The platform says that they manage the group. An adapter need only ask where `commands.needs_admin`.
    admin: bool = False
    # The permissions that the bot lacks for posting here, by the platform's names for them.
    lacking: tuple[str, ...] = ()
    # Others are in this chat, though it is no group of the bot's.
    onlookers: bool = False
    # The platform's own id for it, if it may be delivered again. Of events with one id, only the first is applied.
    id: str | None = None
