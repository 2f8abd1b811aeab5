"""Which handler takes each command, press and line of text."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import buttons, games, notices, review
from bot.chat.account import linking, privacy, profile, settings
from bot.chat.buttons import GamePress
from bot.chat.commands import PRIVATE, SPECS, help_reply, welcome_reply
from bot.chat.community import party, rankings, setup, versus
from bot.chat.events import Action, Command, Press, Typed
from bot.chat.learning import codex, flags, taught, teaching
from bot.chat.replies import Reply
from bot.chat.visit import Visit
from engine.difficulty import Difficulty
from engine.game import Mode

Handler = Callable[[Visit, str], Awaitable[list[Reply]]]
_MOVES = ("ask", "guess", "quit")
_STARTS = ("duel", "think", "secret", "party")


async def route(visit: Visit) -> list[Reply]:
    match visit.event.action:
        case Command() as command:
            return await _command(visit, command)
        case Typed(words):
            name, _, rest = words.strip().partition(" ")
            return await (_command(visit, Command(name, rest)) if name.startswith("/") else _move("ask", visit, words))
        case Press(button_id, words):
            match buttons.parse(button_id):
                case Command(name, arguments):
                    return await _command(visit, Command(name, f"{arguments} {words or ''}".strip()))
                case GamePress() as press:
                    return await (party.press if press.party else games.press)(visit, press, words)
            return [notices.GAME_GONE]


def is_play(action: Action) -> bool:
    """Whether it is a move, or starts or shows a game."""
    meant = buttons.parse(action.button) if isinstance(action, Press) else action
    if isinstance(meant, Typed) and meant.text.lstrip().startswith("/"):
        meant = Command(meant.text.split()[0])
    return _name(meant) in (*_MOVES, *_STARTS, "daily", "resume") if isinstance(meant, Command) else meant is not None


async def again(visit: Visit) -> list[Reply]:
    """Answer an event that has been applied. A crash may have come before its reply, so the board is shown."""
    if not is_play(visit.event.action):
        return [notices.ALREADY_DONE]
    session = await visit.store.games.latest(visit.player.id, daily=False if visit.exposed else None)
    if await party.is_current(visit, session):
        return await party.redraw(visit)
    return await games.redraw(visit, session) if session else [notices.NO_GAME]


def _name(command: Command) -> str:
    return command.name.strip().removeprefix("/").lower()


async def _command(visit: Visit, command: Command) -> list[Reply]:
    name, words = _name(command), command.text.strip()
    spec, is_press = SPECS.get(name), isinstance(visit.event.action, Press)
    handler = _HANDLERS.get(name) or (_BUTTONS_ONLY.get(name) if is_press else None)
    if handler is None:
        return [notices.UNKNOWN_COMMAND]
    if spec and not words and any(option.required for option in spec.options):
        return [notices.needs(spec)]
    if spec and spec.needs_group and visit.here is None:
        return [notices.NEEDS_GROUP]
    if name in PRIVATE and visit.exposed:
        return [notices.in_private(name if spec else "help")]
    return await handler(visit, words)


async def _move(name: str, visit: Visit, words: str) -> list[Reply]:
    """Typing goes to the game last played, and never falls through to an older one by surprise."""
    command, store, player = Command(name, words), visit.store, visit.player.id
    session = await store.games.latest(player, daily=False if visit.exposed else None)
    if await party.is_current(visit, session):
        return await party.move(visit, command)
    if session and not session.game.result:
        return await games.move(visit, session, command)
    if isinstance(visit.event.action, Typed) and words.strip().lower() in SPECS.keys() - _MOVES:
        return await _command(visit, Command(words))
    if await store.games.latest(player, running=True):
        return [notices.DAILY_IS_PRIVATE if visit.exposed else notices.GAME_WAITING]
    return [notices.NO_GAME]


async def _start(name: str, visit: Visit, words: str) -> list[Reply]:
    choice = words.lower()
    if choice and choice not in tuple(Difficulty):
        return [notices.needs(SPECS[name])]
    if name == "party":
        return await party.start(visit, Difficulty(choice or Difficulty.NORMAL))
    return await games.practice(visit, Mode(name), Difficulty(choice or visit.player.difficulty))


async def _help(visit: Visit, words: str) -> list[Reply]:
    return [help_reply()]


async def _welcome(visit: Visit, words: str) -> list[Reply]:
    return [welcome_reply()]


_HANDLERS: dict[str, Handler] = {
    **{name: partial(_move, name) for name in _MOVES},
    **{name: partial(_start, name) for name in _STARTS},
    "daily": games.daily,
    "resume": games.resume,
    "top": rankings.top,
    "versus": versus.versus,
    "me": profile.me,
    "review": review.review,
    "codex": codex.search,
    "taught": taught.listing,
    "settings": settings.settings,
    "link": linking.link,
    "setup": setup.setup,
    "privacy": privacy.privacy,
    "help": _help,
    "start": _welcome,
}
# Sent messages hold these names too, so they never change.
_BUTTONS_ONLY: dict[str, Handler] = {
    "rival": versus.rival,
    "entry": codex.entry,
    "browse": codex.browse,
    "refine": teaching.refine,
    "forget": taught.forget,
    "judge": taught.judge,
    "flag": flags.flag_answer,
    "dispute": flags.dispute,
    "misread": flags.misread,
}
