"""The `hunch` command."""

import argparse
import asyncio
import getpass
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from importlib.metadata import version
from io import TextIOWrapper

from bot.config import Settings, load_settings
from bot.env_file import SettingsError
from bot.logs import start_logging
from bot.operator import avatar, backups, forgiving, reviewing
from bot.operator.errors import OperatorError
from bot.platforms import bridge, terminal
from bot.platforms.hosting import Host
from bot.runner import open_host, run
from bot.store.addresses import DatabaseError
from kb import commands as kb_commands
from kb.cache import KnowledgeError

NO_TOKEN = """\
No bot token is set. To put Hunch on a server, write either or both into a file named .env here:

  HUNCH_DISCORD_TOKEN=...    https://discord.com/developers/applications: New Application, Bot, Reset Token
  HUNCH_TELEGRAM_TOKEN=...   send /newbot to @BotFather on Telegram
"""


def main(argv: list[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if options.command == "kb" and options.action != "review":
            start_logging("WARNING", ())
            return kb_commands.run(options)
        if options.command == "avatar":
            return avatar.write(options)
        if options.command == "doctor":
            # It loads both platforms' libraries, which no other command should wait for.
            from bot.operator.doctor import examine

            return asyncio.run(examine())
        settings = load_settings()
        start_logging(settings.log_level, settings.secrets)
        for doubt in settings.doubts:
            logging.getLogger(__name__).warning("%s", doubt)
        match options.command:
            case "run":
                return _run(settings, options.or_play)
            case "play":
                return _play(settings, options.json)
            case "kb":
                asyncio.run(reviewing.review(settings, options))
            case "db":
                asyncio.run(backups.run(settings, options))
            case "forgive":
                asyncio.run(forgiving.forgive(settings, options.days))
        return 0
    except (SettingsError, DatabaseError, KnowledgeError, OperatorError) as error:
        print(f"hunch: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. This keeps Python from complaining as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hunch", description="A genie that plays 20 Questions both ways.")
    parser.add_argument("--version", action="version", version=f"hunch {version('hunch')}")
    commands = parser.add_subparsers(dest="command", required=True)
    run_parser = commands.add_parser("run", help="run every platform that has a token")
    run_parser.add_argument("--or-play", action="store_true", help="with no token, open the terminal game")
    play_parser = commands.add_parser("play", help="play in the terminal")
    play_parser.add_argument("--json", action="store_true", help="read JSON events and print JSON replies, one a line")
    actions = commands.add_parser("kb", help="look into the knowledge base").add_subparsers(
        dest="action", required=True
    )
    kb_commands.describe(actions)
    reviewing.describe(actions.add_parser("review", help="judge what players have flagged, taught and contradicted"))
    commands.add_parser("doctor", help="check the settings, tokens, database and model")
    backups.describe(commands.add_parser("db", help="back up, restore or move the database"))
    avatar.describe(commands.add_parser("avatar", help="draw the genie's face, for the bot's profile picture"))
    forgive_parser = commands.add_parser("forgive", help="let streaks survive a day on which the bot was down")
    forgive_parser.add_argument("days", nargs="+", metavar="DAY", help="a puzzle's number, or its date")
    return parser


def _run(settings: Settings, or_play: bool) -> int:
    if settings.discord_token or settings.telegram_token:
        return asyncio.run(run(settings))
    print(
        NO_TOKEN, "Until then, play here." if or_play else "Or play here, with: hunch play", sep="\n", file=sys.stderr
    )
    return _play(settings, as_json=False) if or_play else 2


def _play(settings: Settings, as_json: bool) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _local_host(settings) as (host, loop):
        if as_json:
            bridge.serve(host, loop, sys.stdin.buffer, sys.stdout.buffer)
        else:
            terminal.serve(host, loop, _login_name())
    return 0


@contextmanager
def _local_host(settings: Settings) -> Iterator[tuple[Host, asyncio.Runner]]:
    """The loop runs only during a turn, so that waiting for a line is plain blocking input that Ctrl-C can end."""
    with asyncio.Runner() as loop:
        stack = AsyncExitStack()
        try:
            yield loop.run(stack.enter_async_context(open_host(settings))), loop
        finally:
            loop.run(stack.aclose())


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"
