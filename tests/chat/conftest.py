import pytest

from bot.chat.events import Command, Event, Group, Press, Surface, Typed
from bot.chat.replies import plain

WHISPERING = Surface("whispering", whispers=True, edits=True)
OPEN = Surface("open", whispers=False, edits=True)
CLUB = Group("club")


class Player:
    """One person at a chat, who remembers the last replies."""

    def __init__(self, conversation, clock, user, group=CLUB, surface=WHISPERING, name=None):
        self.conversation, self.clock, self.user, self.group, self.surface = conversation, clock, user, group, surface
        self.name = name or user
        self.replies = []

    async def do(self, action, **more):
        event = Event(self.surface, self.user, self.name, action, self.clock(), self.group, **more)
        self.replies = await self.conversation.handle(event)
        return self.text

    async def command(self, name, text=""):
        return await self.do(Command(name, text))

    async def type(self, text):
        return await self.do(Typed(text))

    async def press(self, label):
        return await self.do(Press(self.button(label)))

    async def view(self):
        return await self.conversation.view(self.surface.name, self.user)

    @property
    def text(self):
        return "\n".join(plain(reply.text) for reply in self.replies)

    @property
    def buttons(self):
        return [button for reply in self.replies for row in reply.buttons for button in row]

    def button(self, label):
        return next(b.id for b in self.buttons if b.label == label or b.label.partition(" ")[2] == label)

    async def stump(self):
        """Answer until the genie concedes."""
        while not (await self.view()).over:
            await self.press("No" if "Guess" in self.text else "Don't know")


@pytest.fixture(autouse=True)
def _quiet(no_errors_logged):
    pass


@pytest.fixture
def player(conversation, clock):
    return lambda user, **more: Player(conversation, clock, user, **more)


@pytest.fixture
def ann(player):
    return player("ann")
