"""Simulated players who read only what is shown to them, and a bot for them to play with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.chat import notices
from bot.chat.buttons import GamePress, Verb, parse
from bot.chat.conversation import Conversation
from bot.chat.events import Action, Command, Event, Group, Press, Surface, Typed
from bot.chat.replies import plain
from bot.collector import calm_collector
from bot.store.database import open_database
from bot.store.store import Store
from engine.daily import Calendar
from engine.guesser import Prompt, Response
from engine.knowledge import Knowledge, Pool
from engine.reading import Reader
from kb.selfplay import REALISTIC

SURFACE = Surface("bench", whispers=True, edits=True)
GROUPS = 50
# Typed questions are drawn from this many of the base's own, and from comparisons.
COMMON_QUESTIONS = 600
_events = count()


@asynccontextmanager
async def fresh_conversation(reader: Reader) -> AsyncIterator[Conversation]:
    calm_collector()
    with TemporaryDirectory() as folder:
        async with open_database(f"sqlite:///{Path(folder) / 'hunch.db'}") as database:
            yield Conversation(reader, Store(database), Calendar(), "bench", Random(0))


class Mind:
    """Chooses a player's next action from the last message's words and buttons."""

    def __init__(self, knowledge: Knowledge, number: int, modes: tuple[str, ...]) -> None:
        self._knowledge, self._random, self._modes = knowledge, Random(number), modes
        self._thought = self._any_thing()

    def act(self, words: str, buttons: list[str]) -> Action:
        pressable = [(press, one) for one in buttons if isinstance(press := parse(one), GamePress)]
        keys = {(press.verb, press.argument): Press(one) for press, one in pressable}
        if (Verb.ANSWER, Response.YES) in keys:
            return keys[Verb.ANSWER, self._response(words, is_guess=(Verb.ANSWER, Response.PROBABLY) not in keys)]
        if (Verb.WITHHOLD, "") in keys:
            return keys[Verb.WITHHOLD, ""]
        if suggested := [press for (verb, _), press in keys.items() if verb is Verb.QUESTION]:
            return self._question(suggested)
        if (Verb.HINT, "") in keys or (Verb.ASK, "") in keys or (Verb.GUESS in {verb for verb, _ in keys}):
            return Command("guess", self._knowledge.thing(self._any_thing()).name)
        self._thought = self._any_thing()
        return Command(self._random.choice(self._modes))

    def _response(self, words: str, is_guess: bool) -> Response:
        if is_guess:
            return Response.YES if self._knowledge.thing(self._thought).phrase in words else Response.NO
        questions = _questions(self._knowledge)
        trait = next((questions[line] for line in words.splitlines() if line in questions), None)
        if trait is None:
            return Response.DONT_KNOW
        return REALISTIC.respond(self._knowledge, self._thought, Prompt(trait, False, 0, ""), self._random)

    def _question(self, suggested: list[Press]) -> Action:
        """Half are suggestions, 30% typed questions, 10% comparisons of size or date, and 10% guesses."""
        random, luck = self._random, self._random.random()
        if luck < 0.5:
            return random.choice(suggested)
        if luck < 0.8:
            return Typed(random.choice(self._knowledge.traits[:COMMON_QUESTIONS]).question.lower())
        if luck < 0.87:
            return Typed(f"is it bigger than a {random.choice(('cat', 'dog', 'car', 'house', 'phone', 'fridge'))}")
        if luck < 0.9:
            return Typed(f"did it exist before {random.randrange(1800, 2020, 10)}")
        return Command("guess", self._knowledge.thing(self._any_thing()).name)

    def _any_thing(self) -> str:
        return self._random.choice(_familiar(self._knowledge))


class Player:
    """Every event has an id, as on a platform, so its receipt is part of the cost."""

    def __init__(self, conversation: Conversation, number: int, modes: tuple[str, ...]) -> None:
        self._conversation, self._user, self._group = conversation, str(number), self.group_of(number)
        self._mind = Mind(conversation.genie.reader.knowledge, number, modes)
        self._next = self._mind.act("", [])

    @staticmethod
    def group_of(number: int) -> Group:
        return Group(str(number % GROUPS))

    async def turn(self, action: Action | None = None) -> None:
        at, id_ = datetime.now(UTC), str(next(_events))
        event = Event(SURFACE, self._user, self._user, action or self._next, at, self._group, id=id_)
        reply = (await self._conversation.handle(event))[-1]
        if reply in (notices.FAULT, notices.BUSY, notices.NO_GAME):
            raise RuntimeError(f"A turn was refused: {plain(reply.text)}")
        self._next = self._mind.act(plain(reply.text), [button.id for row in reply.buttons for button in row])


@cache
def _questions(knowledge: Knowledge) -> dict[str, str]:
    return {trait.question: trait.id for trait in knowledge.traits}


@cache
def _familiar(knowledge: Knowledge) -> list[str]:
    return knowledge.pool(Pool.PRACTICE)
