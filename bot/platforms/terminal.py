"""The game in a terminal. Buttons become numbered choices."""

from asyncio import Runner
from contextlib import suppress

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.chat.buttons import only_types
from bot.chat.events import Action, Command, Event, Group, Press, Surface, Typed
from bot.chat.replies import Button, Reply, Style, Tone
from bot.platforms.hosting import Host

SURFACE = Surface("terminal", whispers=True, edits=False)
# Everybody who plays on one database in a terminal shares a ranking.
GROUP = Group("terminal")
_STYLES = {
    Style.PLAIN: "",
    Style.BOLD: "bold",
    Style.QUIET: "dim",
    Style.YES: "bold green",
    Style.NO: "bold red",
    Style.SPOILER: "reverse",
}
_TONES = {Tone.PLAIN: "", Tone.MAIN: "magenta", Tone.YES: "green", Tone.NO: "red"}
_LEAVING = ("exit", "/exit")


def serve(host: Host, loop: Runner, user: str) -> None:
    # Importing it gives the prompt line editing and history, where the platform has it.
    with suppress(ImportError):
        import readline  # noqa: F401
    console = Console(highlight=False)
    console.print(
        "Type a choice's number, your own words, or a /command (see /help). Type exit to leave; games are kept.",
        style="dim",
    )
    view = loop.run(host.conversation.view(SURFACE.name, user))
    action: Action | None = Command("resume" if view and not view.over else "start")
    choices: list[Button] = []
    while action:
        replies = loop.run(host.conversation.handle(Event(SURFACE, user, user, action, host.clock(), GROUP)))
        for reply in replies:
            choices = _show(console, reply) or choices
        action = _prompt(console, choices)


def _show(console: Console, reply: Reply) -> list[Button]:
    console.print(
        Padding(Text.assemble(*((span.text, _STYLES[span.style]) for span in reply.text)), (1, 2), expand=False)
    )
    if reply.attachment:
        console.print(Padding(Text(reply.attachment.alt), (0, 2, 1, 2), expand=False))
    choices: list[Button] = []
    for row in reply.buttons:
        line = Text(" ")
        # A button that only opens a text box has no use at a prompt.
        for button in (button for button in row if not only_types(button.id)):
            choices.append(button)
            line.append(f" {len(choices)} ", "bold cyan").append(f"{button.label}  ", _TONES[button.tone])
        console.print(line)
    return choices


def _prompt(console: Console, choices: list[Button]) -> Action | None:
    while True:
        try:
            typed = input("› ").strip()
        except EOFError:
            console.print()
            return None
        if typed.lower() in _LEAVING:
            return None
        for number, button in enumerate(choices, 1):
            if typed == str(number):
                return Press(button.id)
        if typed:
            return Typed(typed)
