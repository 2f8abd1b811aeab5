"""Find things that few questions tell apart."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import Knowledge

_BLOCK = 256
# Nearly every pair is told apart by the traits that split the base best, so only the rest is compared in full.
_SIEVE = 192


def find_twins(knowledge: Knowledge, most: int = 0, first: int | None = None) -> Iterator[tuple[int, int, int]]:
    """Yield (rows, separators) for pairs with at most `most` askable traits that are a sure yes and a sure no.

    A thing and its own class are no twins: every poodle is a dog.
    `first` limits it to pairs with one of the first rows.
    """
    facts = knowledge.facts[:, : knowledge.askable]
    yes, no = (np.packbits(facts == fact.value, axis=1) for fact in (Fact.YES, Fact.NO))
    sample = facts[::8]
    best = np.argsort(-(sample == Fact.YES.value).sum(axis=0) * (sample == Fact.NO.value).sum(axis=0))[:_SIEVE]
    sieve = np.hstack([facts[:, best] == fact.value for fact in (Fact.YES, Fact.NO)]).astype(np.float32)
    opposed = np.roll(sieve, len(best), axis=1)
    bits, opposed_bits = _packed(yes, no), _packed(no, yes)
    for start in range(0, len(facts) if first is None else first, _BLOCK):
        close = np.triu(sieve[start : start + _BLOCK] @ opposed[start:].T <= most, 1)
        for row in (np.flatnonzero(close.any(axis=1)) + start).tolist():
            others = np.flatnonzero(close[row - start]) + start
            apart = np.bitwise_count(opposed_bits[others] & bits[row]).sum(axis=1)
            for other, count in zip(others[apart <= most].tolist(), apart[apart <= most].tolist(), strict=True):
                if not _is_kind(knowledge, row, other) and not _is_kind(knowledge, other, row):
                    yield row, other, count


def _is_kind(knowledge: Knowledge, row: int, of: int) -> bool:
    """Under it, or a sure yes to "Is it a ...?" of it."""
    broader = knowledge.things[of]
    column = knowledge.trait_index.get(broader.kind_trait or "")
    is_one = column is not None and knowledge.facts[row, column] == Fact.YES
    return is_one or broader.id in knowledge.things[row].lineage


def _packed(left: NDArray[np.uint8], right: NDArray[np.uint8]) -> NDArray[np.uint64]:
    octets = np.hstack([left, right])
    return np.ascontiguousarray(np.pad(octets, ((0, 0), (0, -octets.shape[1] % 8)))).view(np.uint64)
