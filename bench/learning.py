"""Show that learning works, and that one liar cannot spoil it.

python -m bench.learning FILE

FILE holds recorded answers, as for `hunch kb replay`. Half of its subjects are played several times, each time by
another player with realistic noise, and the rounds go through the store. All subjects are replayed before and after.
"""

import argparse
import asyncio
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from bot.store.database import open_database
from bot.store.reports import keep_testimony
from bot.store.store import Store
from engine.experience import learn
from engine.guesser import Ending, ThinkRound
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory
from engine.values import replace
from kb import selfplay
from kb.cache import load
from kb.reading import load_reader
from kb.replay import Recording, read_ratings

PLAYS, LIES, SELF_PLAY_GAMES = 5, 1000, 500
LIAR = selfplay.Player("liar", flips=1)


async def remember(knowledge: Knowledge, store: Store, rounds: Iterable[tuple[str, str, ThinkRound]]) -> Memory:
    """Each round is a player, their thing and what they answered. A stumped genie is told the thing."""
    for user, thing, round_ in rounds:
        player = await store.players.find("bench", user) or await store.players.add(
            "bench", user, user, datetime.now(UTC)
        )
        await store.database.write(partial(keep_testimony, player=player.id, round_=replace(round_, thing=thing)))
    return Memory(learn(knowledge, await store.reports.testimonies()))


def self_play(knowledge: Knowledge, memory: Memory) -> float:
    secrets = selfplay.draw_secrets(knowledge, SELF_PLAY_GAMES, Random(1))
    rounds = (
        selfplay.play(knowledge, selfplay.TRUTHFUL, secret, Random(n), memory) for n, secret in enumerate(secrets)
    )
    return mean(round_.ending is Ending.GUESSED for round_ in rounds)


async def main(path: Path, folder: Path) -> None:
    knowledge, random = load(), Random(0)
    recording = Recording(load_reader(knowledge), read_ratings(path))
    subjects = list(recording.ratings)
    random.shuffle(subjects)
    halves = {"played": subjects[::2], "others": subjects[1::2]}
    known = [(subject, thing.id) for subject in halves["played"] if (thing := recording.thing(subject))]

    def report(title: str, memory: Memory) -> None:
        rates = (f"{name} {mean(recording.play(one, memory).won for one in half):.1%}" for name, half in halves.items())
        print(f"{title}: {', '.join(rates)}", flush=True)

    memory = BLANK
    report("Won before", memory)
    async with open_database(f"sqlite:///{folder / 'honest.db'}") as database:
        for play in range(PLAYS):
            rounds = [
                (f"{play} {subject}", thing, recording.round(subject, memory, selfplay.REALISTIC, random))
                for subject, thing in known
            ]
            memory = await remember(knowledge, Store(database), rounds)
        report(f"Won after {PLAYS} plays of each", memory)
        lies = [
            ("liar", thing, recording.round(subject, memory, LIAR, random))
            for subject, thing in random.choices(known, k=LIES)
        ]
        report(f"And after {LIES} false rounds by one player", await remember(knowledge, Store(database), lies))

    async with open_database(f"sqlite:///{folder / 'liar.db'}") as database:
        targets = selfplay.draw_secrets(knowledge, LIES, random)
        lies = [("liar", thing, selfplay.play(knowledge, LIAR, thing, random)) for thing in targets]
        spoiled = await remember(knowledge, Store(database), lies)
    print(f"Self-play with no other teacher than the liar: {self_play(knowledge, BLANK):.1%} before, ", end="")
    print(f"{self_play(knowledge, spoiled):.1%} after")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    with TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args().file, Path(scratch)))
