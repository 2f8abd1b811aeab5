"""Time the engine's turn (weigh every answer, rank the things, choose the next question) against a dense baseline.

python -m bench.engine_turn [GAMES]

The baseline holds every chance and its entropy as float32, values every question on every thing, asks the best 20, and
guesses its three leaders. It needs about 1.5 GB.
"""

import platform
import sys
import tracemalloc
from random import Random
from time import perf_counter

import numpy as np

from engine import belief, guesser
from engine.caching import facts_changed
from engine.difficulty import Difficulty
from engine.guesser import GUESSES, LEANING, Ending, Prompt
from engine.knowledge import ODDS_SCALE, UNSURE_BIT, Floats, Knowledge
from engine.packing import Packed
from engine.values import replace
from kb import selfplay
from kb.cache import load

QUESTIONS = Difficulty.NORMAL.genie_questions
TIMED_BASELINE_TURNS, SCALED_GAMES = 40, 40


class Dense:
    def __init__(self, knowledge: Knowledge) -> None:
        odds, self.knowledge = np.asarray(knowledge.odds), knowledge
        self.yes = np.float32(belief.NOISE) + np.float32((1 - 2 * belief.NOISE) / ODDS_SCALE) * odds
        self.doubt = np.where(odds & UNSURE_BIT, np.float32(1), entropy(self.yes))

    def turn(self, weights: Floats, asked: np.ndarray, columns: np.ndarray, leanings: Floats) -> np.ndarray:
        """For a row of games at once: take in their last answers, and return their next questions."""
        weights *= 1 + leanings[:, None] * (2 * self.yes[:, columns].T - 1)
        weights /= weights.sum(axis=1, keepdims=True)
        gains = np.where(asked, -1, entropy(weights @ self.yes) - weights @ self.doubt)
        return np.asarray(gains.argmax(axis=1))

    def play(self, secrets: list[str], seconds: list[float]) -> float:
        knowledge, games, randoms = self.knowledge, len(secrets), [Random(game) for game in range(len(secrets))]
        weights, asked = np.tile(knowledge.prior, (games, 1)), np.zeros((games, knowledge.askable), bool)
        columns, leanings = np.zeros(games, np.intp), np.zeros(games, np.float32)
        for _ in range(QUESTIONS + 1):
            started = perf_counter()
            columns = self.turn(weights, asked, columns, leanings)
            seconds.append(perf_counter() - started)
            asked[np.arange(games), columns] = True
            for game, column in enumerate(columns):
                prompt = Prompt(knowledge.traits[column].id, False, 0, "")
                leanings[game] = LEANING[selfplay.REALISTIC.respond(knowledge, secrets[game], prompt, randoms[game])]
        theirs = weights[np.arange(games), [knowledge.thing_index[secret] for secret in secrets]]
        return float(((weights >= theirs[:, None]).sum(axis=1) <= GUESSES).mean())


def entropy(chance: Floats) -> Floats:
    return np.asarray(-(chance * np.log2(chance) + (1 - chance) * np.log2(1 - chance)))


def play(knowledge: Knowledge, secrets: list[str], seconds: list[float]) -> float:
    won = 0
    for game, secret in enumerate(secrets):
        # No turn may be answered from the cache of openings.
        facts_changed()
        round_, random = guesser.start(knowledge, QUESTIONS), Random(game)
        while round_.prompt:
            response = selfplay.REALISTIC.respond(knowledge, secret, round_.prompt, random)
            started = perf_counter()
            round_ = guesser.respond(knowledge, round_, response)
            # The winning answer needs no thought, so it would flatter the figure.
            if round_.ending is not Ending.GUESSED:
                seconds.append(perf_counter() - started)
        won += round_.ending is Ending.GUESSED
    return won / len(secrets)


def tenfold(knowledge: Knowledge) -> Knowledge:
    """Ten copies of each thing. A byte holds a thing from each half of the base, so the odd one out is dropped."""
    assert isinstance(knowledge.facts, Packed) and isinstance(knowledge.odds, Packed)
    grid = knowledge.grid
    places = np.arange(grid.things // 2).repeat(10)
    rows = np.concatenate([places, places + grid.cells.shape[1]])
    grid = replace(grid, things=len(rows), cells=grid.cells.take(places, axis=1), sides=grid.sides[rows])
    return replace(
        knowledge,
        things=tuple(replace(knowledge.things[row], id=f"t{number}") for number, row in enumerate(rows)),
        facts=replace(knowledge.facts, grid=grid, shape=(len(rows), len(knowledge.traits))),
        odds=replace(knowledge.odds, grid=grid, shape=(len(rows), knowledge.askable)),
        in_scope=knowledge.in_scope[rows],
    )


def cost(knowledge: Knowledge) -> tuple[float, float]:
    """The median seconds of a turn, and the bytes of the arrays and of one game's work."""
    secrets, seconds = selfplay.draw_secrets(knowledge, SCALED_GAMES, Random(0)), list[float]()
    play(knowledge, secrets, seconds)
    tracemalloc.start()
    play(knowledge, secrets[:1], [])
    _, work = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    arrays = knowledge.grid.cells, knowledge.grid.sides, knowledge.in_scope
    return float(np.median(seconds)), sum(array.nbytes for array in arrays) + work


def main(games: int) -> None:
    knowledge, ours, theirs = load(), list[float](), list[float]()
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    print(f"{len(knowledge.things):,} things by {knowledge.askable:,} questions, {games} games of the realistic player")
    secrets = selfplay.draw_secrets(knowledge, games, Random(0))
    won = play(knowledge, secrets, ours)
    median, slow = np.percentile(ours, [50, 95]) * 1000
    print(f"Engine: median {median:.2f} ms, 95th percentile {slow:.2f} ms, {won:.1%} won", flush=True)
    dense = Dense(knowledge)
    for secret in secrets[: TIMED_BASELINE_TURNS // QUESTIONS]:
        dense.play([secret], theirs)
    dense_median, won = np.median(theirs) * 1000, dense.play(secrets, [])
    print(f"Dense: median {dense_median:.1f} ms, {dense_median / median:.0f} times slower, {won:.1%} won", flush=True)
    del dense
    (time, memory), (more_time, more_memory) = cost(knowledge), cost(tenfold(knowledge))
    print(f"Ten times the things: {more_time / time:.1f} times the time, {more_memory / memory:.1f} times the memory")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
