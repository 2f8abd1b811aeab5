"""Mend the spelling of a question's words, and notice when it is not English at all."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.reading.lexicon import FUNCTION_WORDS, SYNONYMS, VERBS
from engine.reading.morphology import singular
from engine.reading.names import MIN_TYPO_LENGTH, SHORT_NAME, Names

# From this length, a word may hold two slips.
LONG_WORD = 9
MOST_MENDED = 3
_GRAMMAR = (
    "than bigger smaller larger heavier lighter taller longer shorter wider faster slower older younger before after "
    "character usually something start starts letter century weigh invented"
)
_FOREIGN = re.compile(
    r"^(?:es (?:un|una|de|el|la)|est (?:ce|il|elle)|cest|ist (?:es|er|sie|das)|kann (?:man|es)|hat (?:es|er)"
    r"|e (?:un|um|uma|una)|is het|tiene|puede|se puede|esta|peut|czy|ar det|er det|apakah)\b"
)


class Typos:
    def __init__(self, names: Names, words: Iterable[str]) -> None:
        self._names = names
        listed = {word for phrase in (*SYNONYMS, *VERBS, _GRAMMAR) for word in phrase.split()}
        self._known = frozenset({*words, *listed, *FUNCTION_WORDS})
        self._vocabulary = sorted(self._known)

    def mend(self, text: str) -> str:
        """Correct words that are no words, where just one word of the questions lies nearest."""
        words = text.split()
        strange = [position for position, word in enumerate(words) if self._is_strange(word)]
        for position in strange[:MOST_MENDED]:
            words[position] = self._mended(words[position])
        return " ".join(words)

    def is_foreign(self, text: str) -> bool:
        words = [word for word in text.split() if word.isalpha()]
        strange = sum(map(self._is_strange, words))
        return bool(_FOREIGN.match(text)) or (strange > len(words) / 2 and (strange > 1 or not text.isascii()))

    def _is_strange(self, word: str) -> bool:
        return word.isalpha() and word not in self._known and not self._names.knows(word)

    def _mended(self, word: str) -> str:
        if len(word) < MIN_TYPO_LENGTH:
            return word
        slips = 2 if len(word) >= LONG_WORD else 1
        near = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
        # In a short word, a wrong letter could as well make a name that the base lacks.
        best = [
            match
            for match, distance, _ in near
            if distance == near[0][1] and (len(word) >= SHORT_NAME or set(word) <= set(match))
        ]
        # "Unbreakable" is two letters from "breakable", and no slip.
        best = [
            match
            for match in best
            if len(word) - len(match) < 2 and not (slips > 1 and match[:2] != word[:2] and near[0][1] > 1)
        ]
        return best[0] if len({singular(match) for match in best}) == 1 else word
