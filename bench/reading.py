"""Time the reader's start and its readings: python -m bench.reading

Run it twice, since the first run may fill the cache. HUNCH_ENCODER=off measures it without the encoder.
"""

import resource
from collections.abc import Callable
from random import Random
from time import perf_counter, thread_time

import numpy as np

from engine.knowledge import Knowledge
from kb.cache import load
from kb.reading import load_reader

SAMPLES = 500


def _texts(knowledge: Knowledge, random: Random) -> dict[str, Callable[[], str]]:
    wordings = [text for trait in knowledge.traits if "." not in trait.id for text in (trait.question, *trait.wordings)]

    def wording() -> str:
        return random.choice(wordings).rstrip("?")

    def thing() -> str:
        return random.choice(knowledge.things).phrase

    def slip(text: str) -> str:
        cut = random.randrange(len(text))
        return text[:cut] + text[cut + 1 :]

    return {
        "a wording": wording,
        "with a typo": lambda: slip(wording()),
        "a guess": lambda: f"is it {thing()}",
        "a mistyped guess": lambda: f"is it {slip(thing())}",
        "a comparison": lambda: f"is it bigger than {thing()}",
        "two parts": lambda: f"{wording()} or {wording()}",
        "unreadable": lambda: f"{wording()} because of {thing()}",
    }


def main() -> None:
    started = perf_counter()
    knowledge = load()
    loaded = perf_counter()
    reader, random = load_reader(knowledge), Random(0)
    print(f"{len(knowledge.things)} things, {len(knowledge.traits)} traits")
    print(f"start: {loaded - started:.2f} s for the base, {perf_counter() - loaded:.2f} s for the reader")
    print(f"{'processor time, ms':<20}{'median':>8}{'95%':>8}")
    everything = []
    for kind, make in _texts(knowledge, random).items():
        times = []
        for _ in range(SAMPLES):
            text, realm = make(), random.choice(list(knowledge.realms))
            before = thread_time()
            reader.read(text, realm)
            times.append(1000 * (thread_time() - before))
        everything += times
        print(f"{kind:<20}{np.median(times):>8.2f}{np.percentile(times, 95):>8.2f}")
    print(f"{'all':<20}{np.median(everything):>8.2f}{np.percentile(everything, 95):>8.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
