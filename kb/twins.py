"""Find things that few questions tell apart."""

from collections.abc import Iterator

import numpy as np

from engine.facts import Fact
from engine.knowledge import Knowledge

_BLOCK = 1024


def find_twins(knowledge: Knowledge, most: int = 0) -> Iterator[tuple[int, int, int]]:
    """Yield (rows, separators) for pairs with at most `most` askable traits that are a sure yes and a sure no.

    A thing and its own class are no twins: every poodle is a dog.
    """
    facts = knowledge.facts[:, : knowledge.askable]
    yes, no = (facts == Fact.YES).astype(np.float32), (facts == Fact.NO).astype(np.float32)
    for start in range(0, len(facts), _BLOCK):
        block = slice(start, start + _BLOCK)
        apart = yes[block] @ no.T + no[block] @ yes.T
        for row, other in np.argwhere(apart <= most).tolist():
            first, second = knowledge.things[start + row], knowledge.things[other]
            if start + row < other and first.id not in second.lineage and second.id not in first.lineage:
                yield start + row, other, int(apart[row, other])
