"""`hunch run`, again and again: each byte of input forks a process that has the base loaded already.

It prints the process's id, and then its exit code.
"""

import os
import sys

import bot.monitoring.server
import bot.platforms.telegram  # noqa: F401
from bot import cli, runner
from engine import daily
from engine.game import Hidden


def main():
    knowledge = runner.load()
    reader = runner.load_reader(knowledge, "off")
    runner.load, runner.load_reader = lambda: knowledge, lambda *_: reader
    # A hint that is declined costs no turn, so the secret must be one that has hints.
    daily.draw_practice = lambda *_: Hidden("giraffe", None)
    sys.argv[1:] = ["run"]
    while os.read(0, 1):
        if (child := os.fork()) == 0:
            os.dup2(2, 1)
            os._exit(cli.main())
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
