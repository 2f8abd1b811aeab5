"""Decide which updates are meant for the bot, and what they mean."""

from dataclasses import dataclass

from telegram import CallbackQuery, Chat, Message, MessageEntity, User
from telegram.constants import ChatID

from bot.chat import notices
from bot.chat.commands import SPECS, help_reply
from bot.chat.events import Action, Command, Group, Press, Typed
from bot.chat.replies import Reply
from bot.platforms.telegram.links import Links, linked_command

_CHATS = (Chat.PRIVATE, Chat.GROUP, Chat.SUPERGROUP)
# Each of these accounts stands in for many people.
_PLACEHOLDERS = (ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT)


@dataclass(frozen=True, slots=True)
class Place:
    chat: int
    topic: int | None = None
    # The player's message to reply to, which shows a group whose board it is.
    anchor: int | None = None

    @classmethod
    def of(cls, group: Group) -> "Place":
        return cls(int(group.id), int(group.topic or 0) or None)

    @property
    def group(self) -> Group | None:
        """A private chat has its user's id, which is positive."""
        return Group(str(self.chat), str(self.topic) if self.topic else None) if self.chat < 0 else None


@dataclass(frozen=True, slots=True)
class Incoming:
    user: User
    place: Place
    # A Reply is sent as it is, and makes nobody a player.
    action: Action | Reply
    invited_from: Group | None = None
    # The message whose button was pressed, if it can still be edited.
    pressed: int | None = None


def from_message(message: Message, me: User, links: Links) -> Incoming | None:
    user, chat = message.from_user, message.chat
    if user is None or chat.type not in _CHATS or message.is_automatic_forward:
        return None
    private = chat.type == Chat.PRIVATE
    action = _action(message, me, private)
    if action is None:
        return None
    place = Place(chat.id, _topic(message), None if private else message.message_id)
    if message.sender_chat or user.id in _PLACEHOLDERS:
        return Incoming(user, place, _for_anonymous(action)) if isinstance(action, Command) else None
    if user.is_bot:
        return None
    if private and isinstance(action, Command) and action.name == "start" and action.text:
        if command := linked_command(action.text):
            return Incoming(user, place, command)
        group = links.verify(action.text)
        return Incoming(user, place, Command("daily") if group else notices.BAD_LINK, invited_from=group)
    return Incoming(user, place, action)


def from_press(query: CallbackQuery) -> Incoming | None:
    user, message = query.from_user, query.message
    if message is None or query.data is None or message.chat.type not in _CHATS:
        return None
    action = notices.ANONYMOUS if user.id in _PLACEHOLDERS else Press(query.data)
    if not isinstance(message, Message):
        return Incoming(user, Place(message.chat.id), action)
    asked = message.reply_to_message
    theirs = asked and asked.from_user == user and not asked.forum_topic_created
    place = Place(message.chat.id, _topic(message), asked.message_id if asked and theirs else None)
    return Incoming(user, place, action, pressed=message.message_id)


def _action(message: Message, me: User, private: bool) -> Command | Typed | None:
    words = message.text
    if not words:
        return None
    for entity in message.entities:
        if entity.type == MessageEntity.BOT_COMMAND and entity.offset == 0:
            name, _, addressee = words[1 : entity.length].lower().partition("@")
            mine = addressee == (me.username or "").lower() if addressee else private or name in (*SPECS, "start")
            return Command(name, words[entity.length :].strip()) if mine else None
    if private:
        return Typed(words)
    # An admin bot sees all that is said. In a topic, every message is a reply to the one that opened it.
    above = message.reply_to_message
    to_me = above and above.from_user == me and not above.forum_topic_created
    return Typed(words) if to_me and not words.startswith("/") else None


def _topic(message: Message) -> int | None:
    """A plain chain of replies has a thread id too, which cannot be posted to."""
    return message.message_thread_id if message.is_topic_message else None


def _for_anonymous(command: Command) -> Reply:
    if command.name in ("help", "start"):
        return help_reply()
    return notices.DAILY_IS_PRIVATE if command.name == "daily" else notices.ANONYMOUS
