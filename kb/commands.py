"""`hunch kb`: find, ask, agree, selfplay, replay and check."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from rich.console import Console
from rich.progress import track

from engine import keeper
from engine.knowledge import Knowledge
from engine.reading import MAX_LENGTH, Guess, Question, Reader
from kb import agree, replay, selfplay
from kb.cache import data_folder, load
from kb.check import check
from kb.encoder import OFF
from kb.entries import source_files
from kb.reading import load_reader


def describe(actions: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    actions.add_parser("find", help="read a name a line; print the thing that each names")
    actions.add_parser("ask", help="read secret<TAB>question lines; print each reading and its true answer")
    people = actions.add_parser("agree", help="measure the genie's answers against people's")
    people.add_argument("file", type=Path, help="lines of subject<TAB>question<TAB>yes, no or 0 to 1[<TAB>source]")
    people.add_argument("--failures", type=_positive, default=10, help="how many to list of each kind (default 10)")
    games = actions.add_parser("selfplay", help="measure the genie against simulated players")
    games.add_argument("--games", type=_positive, default=1000, help="games for each player (default 1000)")
    games.add_argument("--seed", type=int, default=0)
    games.add_argument("--uniform", action="store_true", help="draw secrets evenly, not by popularity")
    recorded = actions.add_parser("replay", help="measure the genie against people's recorded answers")
    recorded.add_argument("file", type=Path, help="lines of subject<TAB>question<TAB>a value from 0 (no) to 1 (yes)")
    recorded.add_argument("--json", action="store_true", help="print each game instead of the totals")
    report = actions.add_parser("check", help="report on the content; exit 1 on an error")
    report.add_argument("folder", nargs="?", type=_data_folder, default=data_folder(), help="another data folder")


def run(options: argparse.Namespace) -> int:
    if options.action == "check":
        report = check(options.folder)
        print(*report.notes, *report.errors, f"{len(report.errors)} errors", sep="\n")
        return min(len(report.errors), 1)
    knowledge = load()
    if options.action == "selfplay":
        _selfplay(knowledge, options.games, options.seed, options.uniform)
        return 0
    reader = load_reader(knowledge, OFF if options.action == "find" else None)
    if options.action == "agree":
        return _agree(reader, options.file, options.failures)
    if options.action == "replay":
        return _replay(reader, options.file, options.json)
    for line in _input_lines():
        print(json.dumps((find if options.action == "find" else ask)(reader, line), ensure_ascii=False), flush=True)
    return 0


def find(reader: Reader, name: str) -> dict[str, str | None]:
    thing = reader.names.find(name) if len(name) <= MAX_LENGTH else None
    return {"name": name, "thing": thing.name if thing else None}


def ask(reader: Reader, line: str) -> dict[str, str | None]:
    """Answer as the first turn of a round with no lie would."""
    knowledge, (name, _, words) = reader.knowledge, line.partition("\t")
    secret = reader.names.find(name) if len(name) <= MAX_LENGTH else None
    if secret is None:
        return {"secret": None, "reading": None, "answer": "unknown"}
    round_ = keeper.start(knowledge, secret.id, limit=1, lie_at=None)
    match agree.settled(reader, words.partition("\t")[0], secret.realm):
        case Guess(thing, names):
            answer = "yes" if keeper.guess(knowledge, round_, thing, names).round.solved else "no"
            return {"secret": secret.name, "reading": f"Is it {knowledge.thing(thing).phrase}?", "answer": answer}
        case Question(query, names):
            outcome = keeper.ask(knowledge, round_, query, names)
            answer = {"right": "yes", "wrong": "no"}.get(outcome.word, outcome.word)
            return {"secret": secret.name, "reading": query.reading, "answer": answer}
    return {"secret": secret.name, "reading": None, "answer": "unclear"}


def _input_lines() -> Iterator[str]:
    for raw in sys.stdin.buffer:
        yield raw.decode("utf-8-sig", "replace").rstrip("\r\n")


def _selfplay(knowledge: Knowledge, games: int, seed: int, uniform: bool) -> None:
    console = Console(stderr=True)
    for player in (selfplay.TRUTHFUL, selfplay.REALISTIC):
        random = Random(seed)
        secrets = selfplay.draw_secrets(knowledge, games, random, uniform=uniform)
        shown = track(secrets, player.name, console=console, transient=True, disable=not console.is_terminal)
        outcomes = [selfplay.judge(knowledge, player, secret, random) for secret in shown]
        print(*selfplay.report(knowledge, player, outcomes), sep="\n")


def _agree(reader: Reader, path: Path, failures: int) -> int:
    try:
        rows = agree.read_rows(path)
    except (OSError, ValueError) as error:
        print(f"hunch: {error}", file=sys.stderr)
        return 2
    print(*agree.report(reader, rows, failures), sep="\n")
    return 0


def _replay(reader: Reader, path: Path, as_json: bool) -> int:
    try:
        games = list(replay.replay(reader, replay.read_ratings(path)))
    except (OSError, ValueError) as error:
        print(f"hunch: {error}", file=sys.stderr)
        return 2
    if as_json:
        for game in games:
            print(
                json.dumps({"subject": game.subject, "asked": game.asked, "guesses": game.guesses}, ensure_ascii=False)
            )
    else:
        known, won = sum(game.known for game in games), sum(game.won for game in games)
        print(f"{len(games)} subjects, {known / len(games):.1%} known, {won / len(games):.1%} won")
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


def _data_folder(text: str) -> Path:
    if not source_files(Path(text)):
        raise argparse.ArgumentTypeError(f"{text} is no folder of .txt files")
    return Path(text)
