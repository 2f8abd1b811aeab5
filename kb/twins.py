"""Find things that few questions tell apart."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import Knowledge

_BLOCK = 256
# Nearly every pair is told apart by the traits that split the base best, so only the rest is compared in full.
_SIEVE = 192


def find_twins(knowledge: Knowledge, most: int = 0) -> Iterator[tuple[int, int, int]]:
    """Yield (rows, separators) for pairs with at most `most` askable traits that are a sure yes and a sure no.

    A thing and its own class are no twins: every poodle is a dog.
    """
    facts = knowledge.facts[:, : knowledge.askable]
    yes, no = facts == Fact.YES.value, facts == Fact.NO.value
    best = np.argsort(-yes.sum(axis=0) * no.sum(axis=0))[:_SIEVE]
    sieve = np.hstack([yes[:, best], no[:, best]]).astype(np.float32)
    opposed = np.roll(sieve, len(best), axis=1)
    bits, opposed_bits = _packed(yes, no), _packed(no, yes)
    for start in range(0, len(facts), _BLOCK):
        close = np.triu(sieve[start : start + _BLOCK] @ opposed[start:].T <= most, 1)
        for row in np.flatnonzero(close.any(axis=1)) + start:
            others = np.flatnonzero(close[row - start]) + start
            apart = np.bitwise_count(opposed_bits[others] & bits[row]).sum(axis=1)
            for other, count in zip(others[apart <= most].tolist(), apart[apart <= most].tolist(), strict=True):
                first, second = knowledge.things[row], knowledge.things[other]
                if first.id not in second.lineage and second.id not in first.lineage:
                    yield int(row), other, count


def _packed(left: NDArray[np.bool_], right: NDArray[np.bool_]) -> NDArray[np.uint64]:
    octets = np.packbits(np.hstack([left, right]), axis=1)
    return np.ascontiguousarray(np.pad(octets, ((0, 0), (0, -octets.shape[1] % 8)))).view(np.uint64)
