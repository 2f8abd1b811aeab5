"""The long tail of paraphrase: a sentence encoder proposes traits, and guards decide whether one may be taken.

An encoder is blind to just what matters most here. "Can it eat you" lies close to "can you eat it", "smaller" to
"bigger", and "a blue tail" to "a tail". So nearness alone only ever earns an offer.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import Floats
from engine.queries import Clause
from engine.reading.keys import broad_key, normalised
from engine.reading.lexicon import OPPOSITES, PREPOSITIONS
from engine.reading.morphology import stem
from engine.reading.offers import Offers, telling_words
from engine.reading.phrases import Meant, Wording
from engine.reading.sentence import Frame, Sentence
from engine.reading.vectors import Levels, Vectors

# Unit vectors, one row for each sentence.
Encode = Callable[[Sequence[str]], Floats]

# Set with bench/paraphrases.py. To be taken, a trait is this near, and this much nearer than any other.
TAKEN, MARGIN = 0.9, 0.05
# To be offered, it is this near, and not far behind the nearest.
OFFERED, RUNNER_UP = 0.66, 0.08
_CONSIDERED = 30
_STARTS = {Frame.BE: "is it ", Frame.DO: "does it ", Frame.YOU: "do you ", Frame.FRAGMENT: ""}
_DELICATE = re.compile(
    r"\b(?:no|not|never|non|without|cant|cannot|doesnt|isnt|only|all|always|than|or|and|but|\d+\w*)\b"
)
_NEGATIVE = re.compile(r"^(?:un|in|im|ir|il|dis|non|anti)\w{3}|\wless$")
_OPPOSED = [{stem(word) for word in pair} for pair in OPPOSITES]


@dataclass(frozen=True, slots=True)
class Proposal:
    wording: Wording
    nearness: float


def as_text(sentence: Sentence) -> str:
    """Without its negation, which is known exactly and which the encoder would blur."""
    return f"{_STARTS[sentence.frame]}{sentence.body}?"


class Paraphrases:
    def __init__(self, wordings: Sequence[Wording], vectors: Levels, encode: Encode, offers: Offers) -> None:
        self._wordings, self._vectors, self._encode, self._offers = wordings, Vectors(vectors), encode, offers

    def propose(self, sentence: Sentence) -> list[Proposal]:
        return self.ranked(self._encode([as_text(sentence)])[0])

    def ranked(self, vector: Floats, hidden: NDArray[np.bool_] | None = None) -> list[Proposal]:
        """The nearest wording of each of the nearest traits."""
        best: dict[str, Proposal] = {}
        for row, nearness in zip(*self._vectors.nearest(vector, _CONSIDERED, hidden), strict=True):
            best.setdefault(self._wordings[row].clause.subject, Proposal(self._wordings[row], float(nearness)))
        return list(best.values())

    @staticmethod
    def offered(proposals: list[Proposal], meant: Meant = bool) -> list[str]:
        proposals = [each for each in proposals if each.nearness >= OFFERED and meant(each.wording.clause.subject)]
        return [each.wording.clause.subject for each in proposals if each.nearness >= proposals[0].nearness - RUNNER_UP]

    def taken(self, sentence: Sentence, proposals: list[Proposal], least: float = TAKEN) -> Clause | None:
        best, *others = proposals
        if best.nearness < least or any(best.nearness - other.nearness < MARGIN for other in others):
            return None
        if not _same_grammar(sentence, best.wording.sentence) or not self._same_words(sentence, best.wording):
            return None
        return ~best.wording.clause if sentence.negated else best.wording.clause

    def _same_words(self, sentence: Sentence, wording: Wording) -> bool:
        """At most one word is swapped for another, and none is added or lost, since that would be a qualifier."""
        asked, said = telling_words(sentence), telling_words(wording.sentence)
        new, lost = asked - said, said - asked
        if len(new) != len(lost) or len(new) > 1 or any(new | lost == pair for pair in _OPPOSED):
            return False
        # A word that only other traits use has a meaning of its own: a bathroom is no bedroom.
        users = [self._offers.traits_with(word) for word in new]
        return all(not traits or wording.clause.subject in traits for traits in users) and not any(
            _NEGATIVE.search(word) for word in new | lost
        )


def _same_grammar(first: Sentence, second: Sentence) -> bool:
    """The same doer, kind of verb, numbers and links, and the words that both have in the same order."""
    frames = {normalised(each.frame, each.body)[0] for each in (first, second)}
    one, other = (broad_key(each.frame, each.body).split()[1:] for each in (first, second))
    shared = set(one) & set(other)
    return (
        len(frames) == 1
        and all((mark in one) == (mark in other) for mark in ("a", "have", "you"))
        and _DELICATE.findall(first.body) == _DELICATE.findall(second.body)
        and PREPOSITIONS.intersection(one) == PREPOSITIONS.intersection(other)
        and [word for word in one if word in shared] == [word for word in other if word in shared]
    )
