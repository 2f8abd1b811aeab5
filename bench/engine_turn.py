"""Time the engine's turn: weigh every answer so far, rank the things, choose the next question.

python -m bench.engine_turn
"""

import platform
from random import Random
from time import perf_counter

import numpy as np

from engine import guesser
from engine.difficulty import Difficulty
from engine.guesser import Ending
from engine.knowledge import Knowledge, Thing, Trait
from kb import selfplay
from kb.cache import load

GAMES, SCOPES = 300, 60


def synthetic(things: int, traits: int) -> Knowledge:
    """Random facts of the size that the engine is built for, with broad and rare traits."""
    random = np.random.default_rng(0)
    has = random.random((things, traits), np.float32) < np.geomspace(0.5, 0.005, traits)
    fames = np.sort(np.minimum(random.geometric(0.45, things), 9))[::-1]
    return Knowledge(
        things=tuple(Thing(f"t{row}", "", "", "", "", int(fame)) for row, fame in enumerate(fames)),
        traits=tuple(Trait(f"q{column}", "") for column in range(traits)),
        realms={},
        facts=has.astype(np.int8),
        odds=np.where(has, 250, 2).astype(np.uint8),
        in_scope=np.ones((things, SCOPES), bool),
        scope_of=np.arange(traits) % SCOPES,
    )


def measure(name: str, knowledge: Knowledge) -> None:
    random, seconds, won = Random(0), [], 0
    for secret in selfplay.draw_secrets(knowledge, GAMES, random):
        round_ = guesser.start(knowledge, Difficulty.NORMAL.genie_questions)
        while round_.prompt:
            response = selfplay.REALISTIC.respond(knowledge, secret, round_.prompt, random)
            started = perf_counter()
            round_ = guesser.respond(knowledge, round_, response)
            # The winning answer needs no thought, so it would flatter the figure.
            if round_.ending is not Ending.GUESSED:
                seconds.append(perf_counter() - started)
        won += round_.ending is Ending.GUESSED
    median, slow = np.percentile(seconds, [50, 95]) * 1000
    size = f"{len(knowledge.things):,} things by {knowledge.askable:,} questions"
    print(f"{name}, {size}: median {median:.2f} ms, 95th percentile {slow:.2f} ms, {won / GAMES:.0%} won")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    measure("shipped", load())
    measure("synthetic", synthetic(20_000, 1_000))
