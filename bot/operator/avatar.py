"""`hunch avatar`: the genie's face as a file, for the bot's profile."""

import argparse
from pathlib import Path

from bot.chat.character.face import face_png
from bot.chat.replies import Mood
from bot.operator.errors import OperatorError

SIZE = 1024


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new PNG file")
    parser.add_argument("--mood", choices=[mood.value for mood in Mood], default=Mood.CURIOUS)


def write(options: argparse.Namespace) -> int:
    picture = face_png(Mood(options.mood), SIZE, square=True)
    try:
        with options.file.open("xb") as file:
            file.write(picture)
    except OSError as error:
        raise OperatorError(f"Cannot write {options.file}: {error.strerror}") from None
    print(
        f"Wrote {options.file}. To make it the bot's picture:",
        "  Discord    https://discord.com/developers/applications: your application, Bot, Icon",
        "  Telegram   send /setuserpic to @BotFather",
        sep="\n",
    )
    return 0
