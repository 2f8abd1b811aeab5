"""Short replies that change nothing."""

from bot.chat.buttons import command_button
from bot.chat.commands import DAILY_BUTTON, START_BUTTONS, Spec
from bot.chat.replies import Reply, Tone, bold, rows, text
from engine.reading import MAX_LENGTH

NO_GAME = Reply(text("You have no game running. Start one: /daily, /duel, /think or /secret."), START_BUTTONS)
GAME_WAITING = Reply(
    text("That game is over, but another is waiting for you: /resume."),
    rows([command_button("Resume", "resume", tone=Tone.MAIN)]),
)
NOT_YOURS = Reply(
    text("That is somebody else's game. Start your own: /daily, /duel, /think or /secret."), START_BUTTONS
)
GAME_GONE = Reply(text("That game is gone. Use /resume for your latest, or start another."), START_BUTTONS)
UNKNOWN_COMMAND = Reply(text("I don't know that command. /help lists mine."))
DAILY_IS_PRIVATE = Reply(
    text("🧞 ", bold("Today's duel"), " is played in private, so that nobody is spoiled. Your card comes back here."),
    rows([DAILY_BUTTON]),
    private=False,
)
ALREADY_SHARED = Reply(text("That card has been shared. Use /daily to share it again."))
SHARED = Reply(text("Shared with your group."))
FAULT = Reply(text("Something went wrong on my side. Your game is safe: try again, or use /resume."))
TOO_FAST = Reply(text("That is too fast for me, so I skipped it. Wait a few seconds, and try again."))
TOO_LONG = Reply(text(f"That is too long. Keep it within {MAX_LENGTH} characters."))
BUSY = Reply(text("I am too busy just now, so I skipped that. Your game is safe: try again in a moment."))
ALREADY_DONE = Reply(text("That reached me twice, and I did it the first time."))
NEEDS_GROUP = Reply(text("That needs a group that I have been added to."), START_BUTTONS)
ADMINS_ONLY = Reply(text("Only this group's admins can do that."))
DAILY_SPENT = Reply(
    text("You began today's puzzle before your games were erased, so your next daily is tomorrow's. Try a /duel."),
    rows([command_button("⚡ Duel", "duel")]),
)
# For adapters.
ANONYMOUS = Reply(text("I can't tell anonymous senders apart. Send that from your own account."))
BAD_LINK = Reply(
    text("That link is not one of mine. Send /daily in your group for a new one, or play here."), START_BUTTONS
)
NOT_DELIVERED = Reply(text("I could not post in that group. Copy your card, and paste it there."))


def needs(spec: Spec) -> Reply:
    if choices := [choice for option in spec.options for choice in option.choices]:
        return Reply(text(f"Use /{spec.name} alone, or with one of: {', '.join(choices)}."))
    return Reply(text(f"Add {spec.options[0].description.lower()} after /{spec.name}."))


def in_private(name: str) -> Reply:
    """The adapter turns the button into a link to the private chat."""
    return Reply(text("That is between us."), rows([command_button("Open in private", name)]), private=False)
