"""The commands, as the platforms' menus and `help` list them."""

from dataclasses import dataclass
from enum import StrEnum

from bot.chat.buttons import command_button, parse
from bot.chat.events import Action, Command, Press
from bot.chat.replies import Reply, Rows, Tone, bold, lines, paragraphs, quiet, rows, text
from engine.boards import Kind, Period
from engine.difficulty import Difficulty


class Source(StrEnum):
    """What a platform may offer as an option is typed."""

    THINGS = "things"
    ZONES = "zones"
    MEMBERS = "members"


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    required: bool = False
    choices: tuple[str, ...] = ()
    completes: Source | None = None


@dataclass(frozen=True, slots=True)
class Spec:
    """A command's text is its options' values, in any order, with spaces between."""

    name: str
    description: str
    options: tuple[Option, ...] = ()
    needs_group: bool = False


_DIFFICULTY = (Option("difficulty", "As in your settings unless you choose", choices=tuple(Difficulty)),)
_TOP = (
    Option("period", "Today unless you choose", choices=tuple(Period)),
    Option("board", "The daily unless you choose", choices=tuple(Kind)),
    Option("among", "This group unless you choose", choices=("group", "world")),
)
_SETUP = (
    Option("hour", "The hour of the daily post, such as 9 or 6pm"),
    Option("zone", "Your time zone, such as Europe/Berlin", completes=Source.ZONES),
    Option("cards", "Whether to post each player's card when they finish", choices=("cards", "nocards")),
    Option("post", "Whether to make the daily post at all", choices=("on", "off")),
)

COMMANDS = (
    Spec("daily", "Today's duel: one secret for everybody"),
    Spec("duel", "A practice duel: I read you, then you read me", _DIFFICULTY),
    Spec("think", "Think of something, and I will guess it", _DIFFICULTY),
    Spec("secret", "I hide something, and you ask", _DIFFICULTY),
    Spec("party", "The whole channel questions one secret", _DIFFICULTY, needs_group=True),
    Spec("ask", "Ask a yes-or-no question", (Option("text", "Your question", required=True),)),
    Spec("guess", "Name the secret", (Option("name", "What you think it is", True, completes=Source.THINGS),)),
    Spec("resume", "Show your game again"),
    Spec("quit", "Give up the round"),
    Spec("top", "The rankings", _TOP),
    Spec("versus", "You against a friend", (Option("friend", "Who", completes=Source.MEMBERS),)),
    Spec("me", "Your scores, streak and achievements"),
    Spec("review", "Go over your last secret round"),
    Spec("codex", "Look up what I know", (Option("text", "A thing's name", completes=Source.THINGS),)),
    Spec("taught", "Things taught to me by you, or in this group"),
    Spec("settings", "Your name, difficulty and reminder", (Option("change", "Such as: name Ann"),)),
    Spec("link", "Join your Discord and Telegram accounts", (Option("code", "The code from your other account"),)),
    Spec("setup", "For admins: the daily post in this channel", _SETUP, needs_group=True),
    Spec("privacy", "What I store, and how to export or delete it"),
    Spec("help", "How to play"),
)
SPECS = {spec.name: spec for spec in COMMANDS}
# What these show is for the player alone. Where a group would see it, they lead to the private chat instead.
PRIVATE = ("review", "settings", "link", "privacy", "flag", "forget")
# An unsigned link may open these, so none may harm its player when it comes alone.
LINKED = ("review", "settings", "link", "privacy", "taught")
_FOR_ADMINS = ("setup", "taught", "judge")


def private_command(button_id: str) -> Command | None:
    """The command that this button runs, if a group that would see its reply should link to the private chat."""
    command = parse(button_id)
    return command if isinstance(command, Command) and command.name in LINKED else None


def needs_admin(action: Action) -> bool:
    command = parse(action.button) if isinstance(action, Press) else action
    return isinstance(command, Command) and command.name in _FOR_ADMINS


DAILY_BUTTON = command_button("🧞 Daily", "daily", tone=Tone.MAIN)
START_BUTTONS: Rows = rows(
    [DAILY_BUTTON, command_button("⚡ Duel", "duel")],
    [command_button("💭 Think", "think"), command_button("🔮 Secret", "secret")],
)


_GREETING = text("🧞 ", bold("I am Hunch."), " I play 20 Questions both ways.")
_RULES = lines(
    text("💭 ", bold("Think"), " of anything, and I guess it."),
    text("🔮 Then you guess my ", bold("Secret"), ". I may lie, but only once."),
    text("⚡ A ", bold("Duel"), " is both. Fewer turns wins, and a tie is yours."),
)
# The platforms' own menus describe each, so `help` need only say where to look.
_MENU = {
    "Play": ("daily", "duel", "think", "secret", "party"),
    "In a game": ("ask", "guess", "resume", "quit"),
    "Results": ("top", "me", "versus", "review"),
    "What I know": ("codex", "taught"),
    "You": ("settings", "link", "privacy"),
    "Admins": ("setup",),
}


def welcome_reply() -> Reply:
    daily = text("The ", bold("Daily"), " is one duel a day, with the same secret for everybody. Begin there.")
    return Reply(paragraphs(_GREETING, _RULES, daily), START_BUTTONS)


def help_reply() -> Reply:
    menu = (text(bold(f"{heading}:"), *(f" /{name}" for name in names)) for heading, names in _MENU.items())
    key = quiet("Cards: 🟩 🔸 ▫️ narrowed it a lot, some, little · 🔥 🧊 near or far guess · 💡 hint")
    return Reply(paragraphs(_GREETING, _RULES, lines(*menu), key), START_BUTTONS)
