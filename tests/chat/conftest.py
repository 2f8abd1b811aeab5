from random import Random

import pytest

from bot.chat.events import Command, Event, Group, Press, Surface, Typed
from bot.chat.replies import plain
from engine.game import Hidden
from kb.selfplay import TRUTHFUL

WHISPERING = Surface("whispering", whispers=True, edits=True, posts=True)
OPEN = Surface("open", whispers=False, edits=True)
CLUB = Group("club")
QUESTIONS = ["is it alive", "can it fly", "is it a mammal", "does it have hooves", "is it found in a zoo"]


class Player:
    """One person at a chat, who remembers the last replies."""

    def __init__(self, conversation, clock, user, group=CLUB, surface=WHISPERING, name=None, admin=False):
        self.conversation, self.clock, self.user, self.group, self.surface = conversation, clock, user, group, surface
        self.name, self.admin = name or user, admin
        self.replies = []

    async def do(self, action, **more):
        event = Event(self.surface, self.user, self.name, action, self.clock(), self.group, admin=self.admin, **more)
        self.replies = await self.conversation.handle(event)
        return self.text

    async def command(self, name, text=""):
        return await self.do(Command(name, text))

    async def type(self, text):
        return await self.do(Typed(text))

    async def press(self, label):
        return await self.do(Press(self.button(label)))

    async def view(self):
        return await self.conversation.view(self.surface.name, self.user, self.group)

    @property
    def text(self):
        return "\n".join(plain(reply.text) for reply in self.replies)

    @property
    def buttons(self):
        return [button for reply in self.replies for row in reply.buttons for button in row]

    def button(self, label):
        return next(b.id for b in self.buttons if b.label == label or b.label.partition(" ")[2] == label)

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    async def solve(self, questions=0, catch=False):
        """Play a daily whose secret is a giraffe, in one turn more than the questions."""
        await self.command("daily")
        await self.press("Skip")
        for question in QUESTIONS[:questions]:
            await self.type(question)
        if catch:
            await self.press("Call the lie")
            await self.press("Can it fly? Yes")
        return await self.type("giraffe")

    async def fail(self):
        for command in ("daily", "quit", "quit"):
            await self.command(command)

    async def think_of(self, thing, guess=None, start=True):
        """Answer truly for a thing of the base, and say yes only to the guess of that name."""
        if start:
            await self.command("think")
        genie, random = self.conversation.genie, Random(0)
        player = await genie.store.players.find(self.surface.name, self.user)
        while prompt := (await genie.store.games.latest(player.id)).game.think.prompt:
            response = TRUTHFUL.respond(genie.reader.knowledge, thing, prompt, random)
            if prompt.is_guess:
                response = "yes" if guess and guess in self.text else "no"
            await self.type(response.replace("_", " "))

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


@pytest.fixture
async def giraffes(store):
    for number in range(7, 50):
        await store.puzzles.keep(number, Hidden("giraffe", 2))


@pytest.fixture
def hide(monkeypatch):
    return lambda secret, lie_at=None: monkeypatch.setattr(
        "engine.daily.draw_practice", lambda *_: Hidden(secret, lie_at)
    )
