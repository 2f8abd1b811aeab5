"""Traits that may have been meant by a sentence that could not be read. They are only offered, never answered."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from engine.knowledge import Knowledge
from engine.reading.keys import DO, YOU, broad_key, normalised
from engine.reading.lexicon import FUNCTION_WORDS
from engine.reading.morphology import stem
from engine.reading.phrases import Meant, Wording
from engine.reading.sentence import Frame, Sentence

MOST_OFFERS = 3
# To be offered, a trait shares this much of the words, and comes this close to the best one.
MIN_OVERLAP, RUNNER_UP = 0.36, 0.75
# Two questions that share this much of their words are one offer.
ALIKE = 0.6


def telling_words(sentence: Sentence) -> frozenset[str]:
    words = broad_key(sentence.frame, sentence.body).split()[1:]
    return frozenset(stem(word) for word in words if word not in FUNCTION_WORDS and word != "thing")


def _doer(sentence: Sentence) -> Frame:
    return normalised(sentence.frame, sentence.body)[0]


class Offers:
    def __init__(self, knowledge: Knowledge, wordings: Iterable[Wording]) -> None:
        self._knowledge = knowledge
        self._wordings = list(
            dict.fromkeys(
                (each.clause.subject, _doer(each.sentence), telling_words(each.sentence)) for each in wordings
            )
        )
        self._with_word: dict[str, list[int]] = defaultdict(list)
        self._own: dict[str, frozenset[str]] = {}
        for position, (trait, _, words) in enumerate(self._wordings):
            self._own.setdefault(trait, words)
            for word in words:
                self._with_word[word].append(position)
        self._rare = math.log(1 + len(self._own))
        self._weight = {word: math.log(1 + len(self._own) / len(self.traits_with(word))) for word in self._with_word}

    def traits_with(self, word: str) -> set[str]:
        return {self._wordings[position][0] for position in self._with_word.get(word, ())}

    def nearest(self, sentence: Sentence, meant: Meant = bool) -> list[str]:
        words = telling_words(sentence)
        shared: Counter[int] = Counter()
        for word in sorted(words & self._weight.keys()):
            shared.update(dict.fromkeys(self._with_word[word], round(100 * self._weight[word])))
        scores: dict[str, float] = {}
        for position, weight in shared.most_common(200):
            trait, _, its_words = self._wordings[position]
            score = weight / 100 / sum(self._weight.get(word, self._rare) for word in words | its_words)
            scores[trait] = max(score, scores.get(trait, 0))
        scores = {trait: score for trait, score in scores.items() if score >= MIN_OVERLAP and meant(trait)}
        least = RUNNER_UP * max(scores.values(), default=0)
        return [trait for trait in sorted(scores, key=lambda trait: -scores[trait]) if scores[trait] >= least]

    def best(
        self, sentence: Sentence, surest: list[str], paraphrased: list[str], meant: Meant = bool
    ) -> tuple[str, ...]:
        """The first few that are not one question over again, as "before 1900" and "before 1950" nearly are."""
        words, doer = telling_words(sentence), _doer(sentence)
        sharing = (self._wordings[position] for word in words for position in self._with_word.get(word, ()))
        # "Can you eat it" is no answer to "can it eat you".
        reversed_roles = {trait for trait, its, said in sharing if said == words and {its, doer} == {DO, YOU}}
        guessed = [*paraphrased[:2], *self.nearest(sentence, meant), *paraphrased[2:]]
        chosen: list[str] = []
        for trait in (*surest, *(trait for trait in guessed if trait not in reversed_roles)):
            if len(chosen) < MOST_OFFERS and not any(self._are_alike(trait, other) for other in chosen):
                chosen.append(trait)
        return tuple(chosen)

    def _are_alike(self, first: str, second: str) -> bool:
        one, other = (
            {word for word in self._own.get(trait, {trait}) if not word.isdecimal()} for trait in (first, second)
        )
        return first == second or len(one & other) >= ALIKE * len(one | other)
