"""The wider question inside one that is too particular: a tail for "a blue tail", mammals for "does it eat rats"."""

import re
from collections.abc import Iterator

from engine.knowledge import Knowledge
from engine.reading.keys import DO
from engine.reading.lexicon import KINDS_OF
from engine.reading.names import Names
from engine.reading.sentence import Sentence

LONGEST_NAME = 3
_PART = re.compile(
    r"(?:have|has) (?:an? )?(?:(?!no |or |fake |toy )\w+ ){0,2}?(\w+)(?: (?:on|in|around) (?:its|his|her|their) .+)?"
)


def widened(knowledge: Knowledge, names: Names, sentence: Sentence) -> Iterator[Sentence]:
    """Sentences that must be true if this one is, the nearest first."""
    if sentence.negated:
        return
    if sentence.frame is DO and (part := _PART.fullmatch(sentence.body)):
        yield sentence.saying(DO, f"have {part[1]}")
    words = sentence.body.split()
    for cut in range(max(1, len(words) - LONGEST_NAME), len(words)):
        start, name = " ".join(words[:cut]), " ".join(words[cut:])
        # "Bigger than a rat" does not make it bigger than a mammal.
        if re.fullmatch(r"(?:eats?|(?:(?:found|lives?) )?in|made (?:out of|of|from|with)|contains?)", start):
            lineages = (reversed(thing.lineage) for thing in names.senses(name, typos=False)[:1])
            above = [knowledge.thing(id_).name for line in lineages for id_ in line if id_ in knowledge.thing_index]
            for kind in filter(None, (KINDS_OF.get(name), *above)):
                yield sentence.saying(sentence.frame, f"{start} {kind.lower()}")
