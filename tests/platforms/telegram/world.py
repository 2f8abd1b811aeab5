"""The chats, people and messages of the fake Telegram."""

import asyncio
import re
from dataclasses import dataclass, field
from itertools import count

BOT = {"id": 4242, "is_bot": True, "first_name": "Hunch", "username": "HunchTestBot", "supports_inline_queries": True}
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
# Seconds. Only a failing test waits this long.
PATIENCE = 20


@dataclass(frozen=True)
class Message:
    """One version of a message. An old version's buttons can be pressed, as on a screen that has not caught up."""

    chat: "Chat" = field(repr=False)
    id: int
    sender: dict = field(repr=False)
    text: str
    topic: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    html: str = field(default="", repr=False)
    markup: dict = field(default_factory=dict)
    file: bytes | None = field(default=None, repr=False)

    @property
    def buttons(self):
        return [button for row in self.markup.get("inline_keyboard", []) for button in row]

    def find(self, label):
        """An emoji may decorate a label."""
        return next((one for one in self.buttons if label in (one["text"], re.sub(r"^\W+", "", one["text"]))), None)

    def button(self, label):
        assert self.find(label), f"no {label} button in {self}"
        return self.find(label)

    @property
    def pings(self):
        return re.findall(r"(?<!\w)@(\w{3,})", self.text) + re.findall(r'href="tg://user\?id=(\d+)"', self.html)

    def json(self, nested=False):
        data = {"message_id": self.id, "date": 1798804800, "chat": self.chat.json(), "from": self.sender}
        data["text"] = self.text
        if command := re.match(r"/\w+(@\w+)?", self.text, re.ASCII):
            data["entities"] = [{"type": "bot_command", "offset": 0, "length": command.end()}]
        if self.sender == ANONYMOUS_ADMIN:
            data["sender_chat"] = self.chat.json()
        if self.buttons:
            data["reply_markup"] = self.markup
        if self.topic:
            data |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.reply_to and self.chat.type == "supergroup":
            data["message_thread_id"] = self.reply_to.id
        if not nested and self.reply_to and self.reply_to.id in self.chat.messages:
            data["reply_to_message"] = self.reply_to.json(nested=True)
        elif not nested and self.topic:
            opened = {"name": "Games", "icon_color": 0x6FB9F0}
            data["reply_to_message"] = {
                "message_id": self.topic,
                "date": data["date"],
                "chat": data["chat"],
                "from": self.chat.topics[self.topic],
                "forum_topic_created": opened,
            }
        return data


class Chat:
    def __init__(self, chat_id, kind, bot_is_admin=False):
        self.id, self.type, self.bot_is_admin = chat_id, kind, bot_is_admin
        # A bot cannot write first in a private chat, nor in a group that has removed it.
        self.open = kind != "private"
        self.migrated_to = None
        self.admins, self.muted = set(), False
        # A bare command reaches only the last bot to have posted.
        self.other_bot_spoke_last = False
        self.topics = {}
        self.messages = {}
        # Every message that the bot sent, and every edit, in order.
        self.shown = []
        self.ids = count(1)
        self._unread = asyncio.Queue()

    def json(self):
        return {"id": self.id, "type": self.type} | ({"is_forum": True} if self.topics else {})

    def topic(self, creator=ANONYMOUS_ADMIN):
        number = next(self.ids)
        self.topics[number] = creator
        return number

    def delete(self, message):
        del self.messages[message.id]

    def show(self, message):
        self.messages[message.id] = message
        self.shown.append(message)
        self._unread.put_nowait(message)

    async def next(self, button=None):
        """The bot's next message or edit, or the next with this button."""
        async with asyncio.timeout(PATIENCE):
            while True:
                message = await self._unread.get()
                if button is None or message.find(button):
                    return message

    def skip_unread(self):
        self._unread = asyncio.Queue()

    def bot_sees(self, message):
        """Privacy mode is on."""
        if self.type == "private" or self.bot_is_admin or (message.reply_to and message.reply_to.sender == BOT):
            return True
        command = re.match(r"/\w+(?:@(\w+))?", message.text)
        if command and command[1]:
            return command[1].lower() == BOT["username"].lower()
        return bool(command) and not self.other_bot_spoke_last


class Click:
    def __init__(self):
        self.answered = asyncio.get_running_loop().create_future()
        self.expired = False

    async def alert(self):
        """Wait for the bot's answer. Its text, if it has any, is seen by the presser alone."""
        return await asyncio.wait_for(asyncio.shield(self.answered), PATIENCE)


class User:
    def __init__(self, telegram, profile, chat):
        self._telegram, self.profile, self.chat = telegram, profile, chat
        self.id = profile["id"]

    def say(self, text, chat=None, topic=None, reply_to=None):
        chat = reply_to.chat if reply_to else chat or self.chat
        message = Message(chat, next(chat.ids), self.profile, text, reply_to.topic if reply_to else topic, reply_to)
        chat.messages[message.id] = message
        chat.open = chat.open or chat is self.chat
        if chat.bot_sees(message):
            self._telegram.push("message", message.json())
        return message

    async def ask(self, text, chat=None, topic=None, reply_to=None):
        """Say something, and wait for the bot's next message there."""
        return await self.say(text, chat, topic, reply_to).chat.next()

    def edit(self, message, text):
        edited = Message(message.chat, message.id, self.profile, text, message.topic)
        self._telegram.push("edited_message", edited.json() | {"edit_date": 1798804860})

    def press(self, message, label=None, data=None, inaccessible=False):
        query = {
            "id": str(len(self._telegram.clicks) + 1),
            "from": self.profile,
            "chat_instance": str(message.chat.id),
            "data": data or message.button(label)["callback_data"],
            "message": message.json(),
        }
        if inaccessible:
            query["message"] = {"message_id": message.id, "date": 0, "chat": message.chat.json()}
        click = self._telegram.clicks[query["id"]] = Click()
        self._telegram.push("callback_query", query)
        return click

    async def tap(self, message, label):
        """Press a button, and wait for the answer and for the bot's next message or edit there."""
        await self.press(message, label).alert()
        return await message.chat.next()

    async def query_inline(self):
        number = str(len(self._telegram.updates))
        self._telegram.push("inline_query", {"id": number, "from": self.profile, "query": "", "offset": ""})
        await self._telegram.until(lambda: number in self._telegram.inline_answers)
        return self._telegram.inline_answers[number]

    async def follow(self, message, label):
        """Open a link button, which starts the private chat."""
        bot, _, payload = message.button(label)["url"].removeprefix("https://t.me/").partition("?start=")
        assert bot == BOT["username"]
        return await self.ask(f"/start {payload}")
