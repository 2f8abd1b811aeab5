"""Match a sentence to a trait, when it says just what one of the trait's wordings says.

Every word of the sentence must be accounted for: "does it have a blue tail" is not "does it have a tail".
"""

import math
import re
from collections import Counter, defaultdict

from engine.knowledge import KIND, BiggerThan, Knowledge, Trait
from engine.queries import Clause, Test
from engine.reading.sentence import Frame, Sentence, parse, tidy

Key = tuple[Frame, str]

_SAME_WORDS = {
    "color": "colour",
    "colored": "coloured",
    "colorful": "colourful",
    "gray": "grey",
    "jewelry": "jewellery",
    "mustache": "moustache",
    "savory": "savoury",
    "blonde": "blond",
    "movie": "film",
    "television": "tv",
    "has": "have",
    "goes": "go",
    "flies": "fly",
    "me": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "him": "it",
    "them": "it",
    "his": "its",
    "their": "its",
    "within": "in",
    "manmade": "man made",
}
_PLACED = r"(in|on|at|near|under|inside|outside|indoors|outdoors|underground|underwater|around)\b"
_REWRITES = [
    (frame, re.compile(pattern), new_frame, replacement)
    for frame, pattern, new_frame, replacement in (
        (Frame.YOU, rf"^(?:find|see|keep|have) (?:it |one |this |them |him |her )?{_PLACED}", Frame.BE, r"\1"),
        (Frame.BE, r"^(?:something|a thing) (?=\w)", Frame.BE, ""),
        (Frame.BE, rf"^(?:found|located|seen|kept|situated) {_PLACED}", Frame.BE, r"\1"),
        (Frame.DO, rf"^(?:lives?|belongs?) {_PLACED}", Frame.BE, r"\1"),
        (Frame.DO, r"^(?:comes?|originates?) from\b", Frame.BE, "from"),
        (Frame.DO, r"^(?:(?:have|has) (?:something |anything )?to do with|involves?|relates? to)\b", Frame.BE, "about"),
        (Frame.BE, r"^(?:to do with|(?:related|linked|connected|associated) (?:to|with))\b", Frame.BE, "about"),
        (Frame.BE, r"^made (?:out of|from|up of)\b", Frame.BE, "made of"),
        (Frame.BE, r"^(?:an?|some) (?:kind|type|sort|form|species|breed|piece) of (?:an? )?", Frame.BE, "a "),
        (Frame.BE, r"^(?:in|at|inside) (?:your|my|someones|peoples) ", Frame.BE, "in "),
        (Frame.BE, r"^at ", Frame.BE, "in "),
        (Frame.YOU, r"^(\w+) (?:one|this|that|her)\b", Frame.YOU, r"\1 it"),
        # "Can you eat it" and "is it something you eat" ask the same.
        (Frame.YOU, r" (?:it|them|him)\b", Frame.YOU, ""),
    )
]
_ARTICLES = {"a", "an", "the", "any", "some"}
# To be offered, a trait shares this much of the words, and comes this close to the best one.
MIN_OVERLAP, RUNNER_UP = 0.36, 0.75


def _stem(word: str) -> str:
    if word in _SAME_WORDS:
        return _SAME_WORDS[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = re.sub(r"(?<=..)ies$", "y", word) if not word.endswith(("movies", "zombies")) else word
        word = re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", word)
    return _SAME_WORDS.get(word, word)


def key_of(sentence: Sentence, *, proper: bool = False) -> Key:
    """`proper` keeps the endings after the verb, for a family's values: America is not the Americas."""
    frame, body = sentence.frame, sentence.body
    for wanted, pattern, new_frame, replacement in _REWRITES:
        if frame is wanted:
            body, count = pattern.subn(replacement, body)
            frame = new_frame if count else frame
    words = body.split()
    # A leading article is kept, since "orange" is not "an orange".
    noun = ["a"] if frame is Frame.BE and words[:1] in (["a"], ["an"], ["the"]) else []
    stems = [
        _SAME_WORDS.get(word, word) if proper and (position or frame is Frame.BE) else _stem(word)
        for position, word in enumerate(words)
        if word not in _ARTICLES
    ]
    return frame, " ".join(noun + stems)


def _as_question(tidied: str) -> Sentence:
    """Wordings may leave out the subject, as in "has tusks" or "tuskless"."""
    sentence = parse(tidied)
    return Sentence(Frame.BE, sentence.body, sentence.negated) if sentence.frame is Frame.FRAGMENT else sentence


def _is_about_size(trait: Trait) -> bool:
    return isinstance(trait.rule, BiggerThan) or (trait.rule is not None and trait.rule.quantity in ("size", "weight"))


class Phrases:
    def __init__(self, knowledge: Knowledge) -> None:
        self._clauses: dict[Key, Clause] = {}
        self._values: dict[Key, Clause] = {}
        # Wordings that two traits claim: (the wording, the trait that lost it, the trait that has it).
        self.clashes: list[tuple[str, str, str]] = []
        # Traits' own questions go first. Classes are found by name instead.
        traits = [trait for trait in knowledge.traits if trait.group != KIND]
        wordings = [(trait.question, trait.id, False) for trait in traits]
        wordings += [(wording, trait.id, False) for trait in traits for wording in trait.wordings]
        wordings += [(wording, trait.id, True) for trait in traits for wording in trait.opposites]
        self.words: set[str] = set()
        for wording, trait_id, opposite in wordings:
            tidied = tidy(wording)
            self.words.update(tidied.split())
            sentence = _as_question(tidied)
            clause = Clause(Test.TRAIT, trait_id)
            if opposite:
                clause = clause.lesser() if _is_about_size(knowledge.trait(trait_id)) else ~clause
            clause = ~clause if sentence.negated else clause
            is_value = "." in trait_id
            holder = (self._values if is_value else self._clauses).setdefault(key_of(sentence, proper=is_value), clause)
            if holder != clause:
                self.clashes.append((wording, trait_id, holder.subject))
        # A written trait outranks a value: "is it in the office" is not about the TV show.
        self._all = self._values | self._clauses
        self._keys_with: dict[str, list[Key]] = defaultdict(list)
        for key in self._all:
            for word in set(key[1].split()):
                self._keys_with[word].append(key)
        traits_with = {word: {self._all[key].subject for key in keys} for word, keys in self._keys_with.items()}
        self._weight = {word: math.log(1 + len(traits) / len(found)) for word, found in traits_with.items()}
        self._rare = math.log(1 + len(traits))

    def match(self, sentence: Sentence, *, loosely: bool = False) -> Clause | None:
        """Loosely, an article may be missing or spare, and a fragment may be something that it does or has."""
        for frame, body in self._variants(sentence, loosely):
            variant = Sentence(frame, body)
            if clause := self._clauses.get(key_of(variant)) or self._values.get(key_of(variant, proper=True)):
                return ~clause if sentence.negated else clause
        return None

    @staticmethod
    def _variants(sentence: Sentence, loosely: bool) -> list[Key]:
        body, fragment = sentence.body, sentence.frame is Frame.FRAGMENT
        frame = Frame.BE if fragment else sentence.frame
        if not loosely:
            return [(frame, body)]
        bare = re.sub(r"^an? ", "", body)
        variants = [(frame, f"a {body}" if bare == body else bare)] if frame is Frame.BE else []
        return variants + ([(Frame.DO, body), (Frame.DO, f"have {body}")] if fragment else [])

    def nearest(self, sentence: Sentence, count: int = 3) -> tuple[str, ...]:
        """Traits that share telling words with the sentence. They are only ever offered, never answered."""
        words = set(key_of(sentence)[1].split())
        shared: Counter[Key] = Counter()
        for word in sorted(words & self._weight.keys()):
            for key in self._keys_with[word]:
                shared[key] += round(100 * self._weight[word])
        scores: dict[str, float] = {}
        for key, weight in shared.most_common(200):
            score = weight / 100 / sum(self._weight.get(word, self._rare) for word in words | set(key[1].split()))
            trait = self._all[key].subject
            scores[trait] = max(score, scores.get(trait, 0))
        least = max(MIN_OVERLAP, RUNNER_UP * max(scores.values(), default=0))
        return tuple(trait for trait in sorted(scores, key=lambda t: -scores[t])[:count] if scores[trait] >= least)
