"""Run the real `hunch` command."""

import json
import os
import subprocess
import sys

HUNCH = [sys.executable, "-m", "bot"]
KEPT = ("HUNCH_KNOWLEDGE_DIR",)


def environment(**settings):
    """None of the developer's own settings, so that no test can reach a live service."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("HUNCH_") or name in KEPT}
    settings = {"encoder": "off", "monitor_address": "off"} | settings
    return inherited | {f"HUNCH_{name.upper()}": value for name, value in settings.items()}


def hunch(folder, *arguments, stdin=b"", **settings):
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*HUNCH, *arguments], input=stdin, capture_output=True, cwd=folder, env=environment(**settings), timeout=120
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


class Bridge(subprocess.Popen):
    def __init__(self, folder, **settings):
        pipe = subprocess.PIPE
        super().__init__([*HUNCH, "play", "--json"], stdin=pipe, stdout=pipe, cwd=folder, env=environment(**settings))
        self.last = None

    def send(self, **event):
        self.stdin.write(json.dumps(event).encode() + b"\n")
        self.stdin.flush()
        self.last = json.loads(self.stdout.readline())
        return "\n".join(reply["text"] for reply in self.last["replies"])

    def button(self, label):
        return next(b["id"] for reply in self.last["replies"] for b in reply["buttons"] if b["label"] == label)
