"""A turn loads the game, applies one action, commits, then replies. Nothing waits in memory for a player."""

import asyncio
import logging
import unicodedata
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.chat import buttons, notices
from bot.chat.buttons import GamePress, Keypad, Verb
from bot.chat.card import card
from bot.chat.commands import DAILY_BUTTON, SPECS, help_reply
from bot.chat.dealer import Dealer
from bot.chat.events import Command, Event, Group, Press, Typed
from bot.chat.play import play
from bot.chat.rankings import ranking_reply
from bot.chat.replies import Reply, bold, lines, quiet, shortened, text
from bot.chat.screens import Scene, draw
from bot.chat.turn import Turn
from bot.chat.view import View, view_of
from bot.store.records import Conflict, Home, Session
from bot.store.store import Store
from engine import daily
from engine.daily import Calendar
from engine.difficulty import Difficulty
from engine.game import Mode
from engine.reading import Reader

log = logging.getLogger(__name__)
ATTEMPTS = 3
NAME_LENGTH = 32
_NEED_NO_GAME = SPECS.keys() - {"ask", "guess", "quit"}
_SYNONYMS = {"start": "help", "all time": "all", "alltime": "all", "all-time": "all"}


@dataclass(frozen=True, slots=True)
class Visit:
    """An event, and the player behind it."""

    event: Event
    player: int

    @property
    def home(self) -> Home | None:
        group = self.event.group or self.event.invited_from
        return Home(self.event.surface.name, group.id, group.topic) if group else None

    @property
    def exposed(self) -> bool:
        """Whatever is said back, the whole group will see."""
        return self.event.group is not None and not self.event.surface.whispers


class Conversation:
    def __init__(
        self, reader: Reader, store: Store, calendar: Calendar, salt: str | None = None, random: Random | None = None
    ) -> None:
        self._reader, self._store, self._calendar = reader, store, calendar
        self._dealer = Dealer(reader.knowledge, store, calendar, salt, random or SystemRandom())
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def handle(self, event: Event) -> list[Reply]:
        """Return at least one reply, once all that they report is committed. Never raises."""
        # The lock keeps one player's events in order. The revision check is what keeps other processes out.
        async with self._locks.setdefault((event.surface.name, event.user), asyncio.Lock()):
            for _ in range(ATTEMPTS):
                try:
                    player = await self._store.player(
                        event.surface.name, event.user, _display_name(event.name), event.at
                    )
                    return await self._route(Visit(event, player))
                except Conflict:
                    continue
                except Exception:
                    log.exception("A turn failed")
                    break
        return [notices.FAULT]

    async def view(self, platform: str, user: str) -> View | None:
        player = await self._store.find_player(platform, user)
        session = None if player is None else await self._store.latest(player)
        return view_of(self._reader.knowledge, session.game, session.last) if session else None

    async def complete(self, typed: str) -> list[str]:
        """Up to 25 display names for a half-typed guess, from the whole base."""
        return [thing.name for thing in await asyncio.to_thread(self._reader.names.complete, typed)]

    async def _route(self, visit: Visit) -> list[Reply]:
        match visit.event.action:
            case Command() as command:
                return await self._command(visit, command)
            case Typed(words):
                name, _, rest = words.strip().partition(" ")
                if name.startswith("/"):
                    return await self._command(visit, Command(name, rest))
                return await self._move(visit, Command("ask", words))
            case Press(button_id, words):
                match buttons.parse(button_id):
                    case Command() as command:
                        return await self._command(visit, command)
                    case GamePress() as press:
                        return await self._press(visit, press, words)
                return [notices.GAME_GONE]

    async def _command(self, visit: Visit, command: Command) -> list[Reply]:
        name, choice = command.name.strip().removeprefix("/").lower(), command.text.strip().lower()
        spec, choice = SPECS.get(_SYNONYMS.get(name, name)), _SYNONYMS.get(choice, choice)
        if spec is None:
            return [notices.UNKNOWN_COMMAND]
        if spec.option and not spec.option.accepts(choice):
            return [notices.needs(spec)]
        match spec.name:
            case "help":
                return [help_reply()]
            case "top":
                return [await self._top(visit, choice)]
            case "daily":
                return await self._daily(visit)
            case "resume":
                return await self._resume(visit)
            case "duel" | "think" | "secret":
                difficulty = Difficulty(choice or Difficulty.NORMAL)
                game = await self._dealer.practice(visit.player, Mode(spec.name), difficulty, visit.event.at)
                return await self._show(visit, await self._store.begin(visit.player, game, visit.home, visit.event.at))
        return await self._move(visit, Command(spec.name, command.text))

    async def _daily(self, visit: Visit) -> list[Reply]:
        if visit.exposed:
            return [notices.DAILY_IS_PRIVATE]
        puzzle = self._calendar.puzzle_at(visit.event.at)
        if session := await self._store.daily(visit.player, puzzle):
            return await self._show(visit, await self._commit(visit, session))
        game = await self._dealer.daily(puzzle)
        return await self._show(visit, await self._store.begin(visit.player, game, visit.home, visit.event.at))

    async def _resume(self, visit: Visit) -> list[Reply]:
        store, player = self._store, visit.player
        session = await store.latest(player, running=True, practice=True) if visit.exposed else None
        session = session or await store.latest(player, running=True) or await store.latest(player)
        if session is None:
            return [notices.NO_GAME]
        if visit.exposed and session.game.puzzle:
            return [notices.DAILY_IS_PRIVATE]
        return await self._show(visit, await self._commit(visit, session))

    async def _move(self, visit: Visit, command: Command) -> list[Reply]:
        """Typing goes to the game last played, and never falls through to an older one by surprise."""
        session = await self._store.latest(visit.player, practice=visit.exposed)
        if session and not session.game.result:
            return await self._apply(visit, session, command)
        if isinstance(visit.event.action, Typed) and command.text.strip().lower() in _NEED_NO_GAME:
            return await self._command(visit, Command(command.text))
        if await self._store.latest(visit.player, running=True):
            return [notices.DAILY_IS_PRIVATE if visit.exposed else notices.GAME_WAITING]
        return [notices.NO_GAME]

    async def _press(self, visit: Visit, press: GamePress, words: str | None) -> list[Reply]:
        session = await self._store.session(press.game)
        if session is None:
            return [notices.GAME_GONE]
        if session.player != visit.player:
            return [notices.NOT_YOURS]
        if visit.exposed and session.game.puzzle:
            return [notices.DAILY_IS_PRIVATE]
        form = buttons.FORMS.get(press.verb)
        if form and session.game.result is None and words is None:
            await self._commit(visit, session)
            return [
                Reply(text(f"{form.label}: type it now." if press.verb is Verb.ASK else form.label), wants_text=True)
            ]
        # A typed question is still meant if the board has moved on, and asking it twice is free.
        if press.revision != session.revision and not (press.verb is Verb.ASK and session.game.result is None):
            if press.verb is Verb.SHARE:
                return [notices.ALREADY_SHARED]
            return await self._show(visit, session, Turn(session.game, text(quiet("That button was out of date."))))
        if press.verb is Verb.SHARE and session.game.puzzle and session.game.result:
            return await self._share(visit, session)
        return await self._apply(visit, session, Command("ask", words) if form and words is not None else press)

    async def _apply(self, visit: Visit, session: Session, action: GamePress | Command) -> list[Reply]:
        before = session.game
        turn = await asyncio.to_thread(play, self._reader, before, action)
        session = replace(session, game=turn.game, last=turn.last or session.last)
        session = await self._commit(visit, session, changed=turn.game != before)
        return await self._show(visit, session, turn, changed_round=type(before.round) is not type(turn.game.round))

    async def _share(self, visit: Visit, session: Session) -> list[Reply]:
        """Sharing spends the revision, so that a doubled press posts one card."""
        home, event = visit.home or session.home, visit.event
        words = card(session.game, await self._streak(session))
        if home is None or home.platform != event.surface.name:
            return [Reply(text(words))]
        session = await self._commit(visit, session, changed=True)
        post = Reply(lines(bold(_display_name(event.name)), words), ((DAILY_BUTTON,),), private=False)
        board = await self._show(visit, session) if event.surface.edits else []
        if event.group:
            return [post, *board]
        return [replace(post, to=Group(home.group, home.topic)), *board, notices.SHARED]

    async def _top(self, visit: Visit, period: str) -> Reply:
        event = visit.event
        puzzle = None if period == "all" else self._calendar.puzzle_at(event.at)
        # In a private chat, the board is that of the group that the player last played in.
        home = visit.home or await self._store.last_home(visit.player, event.surface.name)
        standings = await self._store.standings(home, visit.player, puzzle)
        reply = ranking_reply(standings, puzzle, alone=home is None)
        switched = isinstance(event.action, Press) and bool(period) and event.surface.edits
        return replace(reply, private=event.group is None, replaces=switched)

    async def _commit(self, visit: Visit, session: Session, *, changed: bool = False) -> Session:
        at, puzzle = visit.event.at, session.game.puzzle
        ranked = puzzle is not None and self._calendar.is_open(puzzle, at)
        return await self._store.save(session, visit.home, at, changed=changed, ranked=ranked)

    async def _show(
        self, visit: Visit, session: Session, turn: Turn | None = None, changed_round: bool = False
    ) -> list[Reply]:
        event, game = visit.event, session.game
        pressed = isinstance(event.action, Press) and isinstance(buttons.parse(event.action.button), GamePress)
        replaces = pressed and event.surface.edits
        scene = Scene(
            Keypad(session.id, session.revision),
            private=game.puzzle is not None or event.group is None,
            replaces=replaces,
            whole=replaces or turn is None,
            changed_round=changed_round,
            streak=await self._streak(session),
            next_puzzle_in=self._calendar.ends(game.puzzle or 0) - event.at,
        )
        return await asyncio.to_thread(draw, self._reader.knowledge, turn or Turn(game), scene)

    async def _streak(self, session: Session) -> int:
        game = session.game
        if game.puzzle is None or game.result is None:
            return 0
        return daily.streak(await self._store.ranked_puzzles(session.player), game.puzzle)


def _display_name(name: str) -> str:
    """One short line. Control and direction characters could forge or garble a leaderboard's rows."""
    kept = (
        letter
        for letter in " ".join(name.split())
        if letter == "\u200d" or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return shortened("".join(kept).strip(), NAME_LENGTH) or "Someone"
