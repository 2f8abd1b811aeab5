"""Find things by whole name, alias, plural or plain typo. Never by a part of a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.knowledge import Knowledge, Thing
from engine.reading.lexicon import FUNCTION_WORDS
from engine.reading.morphology import singular, without_suffix
from engine.words import fold, plurals, unqualified

# In a shorter word, one slip is too much of it.
MIN_TYPO_LENGTH = 4
SHORT_NAME, SHORT_ALIAS = 5, 6
_ARTICLE = re.compile(r"^(?:an?|the|some) (?:pair of )?")
_ENDINGS = ("y", "less", "ful", "ed", "ing", "ish", "able", "ous")
_INDEFINITE = ("a ", "an ")


def _key(text: str) -> str:
    """Spider-Man, spider man and spiderman are one name. An article stays apart, or "a corn" would be an acorn."""
    article, _, rest = text.partition(" ")
    return f"{article} {rest.replace(' ', '')}" if rest and article in ("a", "an") else text.replace(" ", "")


def _is_slip(typed: str, name: str, thing: Thing) -> bool:
    """Many strange words lie one letter from a short name (Banksy, bank), so there only swapping or doubling counts."""
    long_enough = len(name) >= (SHORT_NAME if name == _key(fold(thing.name)) else SHORT_ALIAS)
    # Apollo 12 is no typo of Apollo 11.
    return (long_enough or set(typed) == set(name)) and re.findall(r"\d+", typed) == re.findall(r"\d+", name)


def is_proper(thing: Thing) -> bool:
    return not thing.name[:1].islower() and not thing.phrase.startswith(_INDEFINITE)


class Names:
    """Things are held by their rows, so that the index can be stored apart from the base."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._displayed = {thing.name.casefold(): row for row, thing in enumerate(knowledge.things)}
        senses: dict[str, list[int]] = defaultdict(list)
        plural_senses: dict[str, list[int]] = defaultdict(list)
        self._spellings: list[str] = []
        self._spelled: list[int] = []
        for row, thing in enumerate(knowledge.things):
            for name in dict.fromkeys((thing.name, unqualified(thing.name), *thing.aliases)):
                folded = fold(name)
                self._spellings.append(f" {folded}")
                self._spelled.append(row)
                for form in (folded, _ARTICLE.sub("", folded)):
                    senses[_key(form)].append(row)
                if not name[:1].isupper() or thing.phrase.startswith(_INDEFINITE):
                    for plural in plurals(folded):
                        plural_senses[_key(plural)].append(row)
        self._senses = {key: tuple(dict.fromkeys(rows)) for key, rows in plural_senses.items()}
        for key, rows in senses.items():
            # "Glasses" are spectacles and not more than one glass, but "cars" are cars as well as a film.
            are_proper = all(is_proper(knowledge.things[row]) for row in rows)
            self._senses[key] = tuple(sorted({*rows, *(plural_senses.get(key, ()) if are_proper else ())}))
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for key in senses:
            self._by_length[len(key)].append(key)
        words = {word for spelling in self._spellings for word in spelling.split()}
        self._words = frozenset(word for word in words if word not in knowledge.words)
        self._everyday = _everyday_words(knowledge)

    def knows(self, word: str) -> bool:
        """Whether it is English, or a word of some name."""
        return word in self._knowledge.words or word in self._words

    def is_everyday(self, text: str) -> bool:
        """Whether folded text could be plain English, as "frozen" and "inside out" could, and "Shrek" could not."""
        return all(word in FUNCTION_WORDS or singular(word) in self._everyday for word in text.split())

    def is_adjective(self, word: str) -> bool:
        """Whether it is an everyday word with an ending, as "Sleepy" and "Toothless" are."""
        roots = (root for ending in _ENDINGS for root in without_suffix(word, ending))
        return any(len(root) > 3 and root in self._everyday for root in roots)

    def displayed(self, text: str) -> Thing | None:
        row = self._displayed.get(" ".join(text.split()).casefold())
        return None if row is None else self._knowledge.things[row]

    def find(self, text: str) -> Thing | None:
        """A display name finds itself; any other name, its most familiar sense."""
        shown, senses = self.displayed(text), self.senses(text)
        # Without its capital, "cars" is no longer the film's display name.
        if shown and senses and is_proper(shown) and text.islower() and fold(text) in plurals(fold(senses[0].name)):
            return senses[0]
        return shown or next(iter(senses), None)

    def senses(self, text: str, *, typos: bool = True) -> tuple[Thing, ...]:
        """All that the text names: first a common noun that is called just that, then the most familiar."""
        folded = fold(text)
        forms = list(dict.fromkeys((folded, _ARTICLE.sub("", folded))))
        for form in forms:
            if rows := self._senses.get(_key(form)):
                if form != forms[-1]:
                    rows = tuple(dict.fromkeys((*rows, *self._senses.get(_key(forms[-1]), ()))))
                found = self._things(rows)
                if folded.startswith(_INDEFINITE):
                    # "A queen" is no band, and "a friend" no sitcom.
                    found = [t for t in found if not is_proper(t) or fold(t.name) == folded] or found
                return tuple(sorted(found, key=lambda thing: not any(_is_called(thing, each) for each in forms)))
        return self._mistyped(forms[-1]) if typos else ()

    def complete(self, text: str, limit: int = 25) -> list[Thing]:
        """Things with a word that starts like the text, from the whole base, the most familiar first."""
        start = f" {fold(text[:100])}"
        pairs = zip(self._spellings, self._spelled, strict=True)
        hits = sorted((not spelling.startswith(start), row) for spelling, row in pairs if start in spelling)
        things = [*self.senses(text[:100], typos=not hits), *self._things(row for _, row in hits[: 8 * limit])]
        return list({thing.id: thing for thing in things}.values())[:limit]

    def near(self, text: str, limit: int = 3) -> list[Thing]:
        """Things a slip away from a short name, or two from a long one."""
        key = _key(_ARTICLE.sub("", fold(text)))
        names = self._within(key, 2 if len(key) > SHORT_ALIAS else 1) if len(key) > 2 else []
        return self._things(dict.fromkeys(row for name in names for row in self._senses[name]))[:limit]

    def _things(self, rows: Iterable[int]) -> list[Thing]:
        return [self._knowledge.things[row] for row in rows]

    def _within(self, key: str, slips: int) -> list[str]:
        lengths = range(len(key) - slips, len(key) + slips + 1)
        names = [name for length in lengths for name in self._by_length.get(length, ())]
        return [name for name, _, _ in process.extract(key, names, scorer=OSA.distance, score_cutoff=slips, limit=None)]

    def _mistyped(self, text: str) -> tuple[Thing, ...]:
        key, things = _key(text), self._knowledge.things
        if len(key) < MIN_TYPO_LENGTH or sum(not self.knows(word) for word in text.split()) != 1:
            return ()
        rows = {row for name in self._within(key, 1) for row in self._senses[name] if _is_slip(key, name, things[row])}
        return tuple(self._things(sorted(rows)))


def _is_called(thing: Thing, form: str) -> bool:
    name = fold(thing.name)
    return name == form or (not is_proper(thing) and form in plurals(name))


def _everyday_words(knowledge: Knowledge) -> frozenset[str]:
    """The words that the base itself writes in lower case, more than once. A dictionary would hold surnames too."""
    texts = [text for thing in knowledge.things for text in (thing.about, thing.name, *thing.aliases)]
    counts = Counter(word for text in texts for word in re.findall(r"(?<![\w'’])[a-z]+\b", text))
    asked = [text for trait in knowledge.traits if "." not in trait.id for text in (trait.question, *trait.wordings)]
    words = {word for text in asked for word in re.findall(r"(?<![\w'’])[a-z]+\b", text)}
    return frozenset(map(singular, words | {word for word, count in counts.items() if count > 1}))
