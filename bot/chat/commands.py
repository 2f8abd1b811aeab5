"""The commands, as the platforms' menus and `help` list them."""

from dataclasses import dataclass

from bot.chat.buttons import command_button
from bot.chat.replies import Reply, Rows, Tone, bold, lines, paragraphs, rows, text
from engine.difficulty import Difficulty


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    required: bool = False
    choices: tuple[str, ...] = ()
    # Offer things' names as it is typed.
    completes: bool = False

    def accepts(self, given: str) -> bool:
        if not given:
            return not self.required
        return not self.choices or given in self.choices


@dataclass(frozen=True, slots=True)
class Spec:
    name: str
    description: str
    option: Option | None = None


_DIFFICULTY = Option("difficulty", "Normal unless you choose", choices=tuple(Difficulty))

COMMANDS = (
    Spec("daily", "Today's duel: one secret for everybody"),
    Spec("duel", "A practice duel: I read you, then you read me", _DIFFICULTY),
    Spec("think", "Think of something, and I will guess it", _DIFFICULTY),
    Spec("secret", "I hide something, and you ask", _DIFFICULTY),
    Spec("ask", "Ask a yes-or-no question", Option("text", "Your question", required=True)),
    Spec("guess", "Name the secret", Option("name", "What you think it is", required=True, completes=True)),
    Spec("resume", "Show your game again"),
    Spec("quit", "Give up the round"),
    Spec("top", "This group's ranking", Option("period", "Today unless you choose", choices=("today", "all"))),
    Spec("help", "How to play"),
)
SPECS = {spec.name: spec for spec in COMMANDS}

DAILY_BUTTON = command_button("🧞 Daily", "daily", tone=Tone.MAIN)
START_BUTTONS: Rows = rows(
    [DAILY_BUTTON, command_button("⚡ Duel", "duel")],
    [command_button("💭 Think", "think"), command_button("🔮 Secret", "secret")],
)


def help_reply() -> Reply:
    return Reply(
        paragraphs(
            text("🧞 ", bold("I am Hunch."), " I play 20 Questions both ways."),
            lines(
                text(bold("I read you."), " Think of anything, and answer my questions."),
                text(bold("You read me."), " Ask yes-or-no questions, then name my secret. I may lie, but only once."),
                text(bold("The duel"), " is both. Need no more turns than I did, and you win."),
            ),
            lines(*(f"/{spec.name} · {spec.description}" for spec in COMMANDS if spec.name != "help")),
            "On a card: 🟩 🔸 ▫️ a question that narrowed it a lot, some, little. 🔥 🧊 a near or far guess. 💡 a hint.",
        ),
        START_BUTTONS,
    )
