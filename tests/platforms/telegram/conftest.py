import asyncio
from dataclasses import replace

import pytest

from bot.config import Settings
from bot.platforms.telegram import serve, service
from tests.platforms.telegram.fake import FakeTelegram
from tests.platforms.telegram.world import PATIENCE


class Bot:
    """The adapter, running against the fake."""

    def __init__(self, host, telegram):
        self._host, self._telegram = host, telegram
        self.task = None

    def start(self, token=None, webhook=None, **changes):
        settings = Settings(telegram_token=token or self._telegram.token, telegram_api_url=self._telegram.url)
        settings = replace(settings, **webhook or {})
        self.host = replace(self._host, settings=settings, stop=asyncio.Event(), **changes)
        self.task = asyncio.create_task(serve(self.host))

    async def stop(self):
        """Once this returns, all that the bot was going to say has been said."""
        self.host.stop.set()
        await self.ended()

    async def ended(self):
        task, self.task = self.task, None
        await asyncio.wait_for(task, PATIENCE)


@pytest.fixture
async def telegram():
    async with FakeTelegram() as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
async def idle_bot(host, telegram, no_errors_logged, monkeypatch):
    monkeypatch.setattr(service, "FIRST_DELAY", 0.01)
    # On a busy machine the last poll may outlast the wait for it.
    monkeypatch.setattr(service, "CONFIRM_WAIT", PATIENCE / 2)
    bot = Bot(host, telegram)
    yield bot
    if bot.task:
        await bot.stop()


@pytest.fixture
async def bot(idle_bot, telegram):
    idle_bot.start()
    await telegram.polling()
    return idle_bot


@pytest.fixture
def patient_answers(monkeypatch):
    """On a busy machine a turn may outlast the wait for its alert."""
    monkeypatch.setattr("bot.platforms.telegram.dispatch.ANSWER_WAIT", PATIENCE)


@pytest.fixture
def ann(telegram):
    return telegram.user("Ann")


@pytest.fixture
def bob(telegram):
    return telegram.user("Bob")


@pytest.fixture
def club(telegram):
    return telegram.group()


@pytest.fixture
def view(conversation):
    return lambda user: conversation.view("telegram", str(user.id))


@pytest.fixture
def gate(conversation, monkeypatch):
    """Holds the turns of the users in `gate.users` until `gate.opened` is set."""

    class Gate:
        def __init__(self):
            self.users, self.reached, self.opened = [], asyncio.Event(), asyncio.Event()

    gate, handle = Gate(), conversation.handle

    async def held(event):
        if event.user in [str(user.id) for user in gate.users]:
            gate.reached.set()
            await gate.opened.wait()
        return await handle(event)

    monkeypatch.setattr(conversation, "handle", held)
    return gate
