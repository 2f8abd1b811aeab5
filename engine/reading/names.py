"""Find things by whole name, alias, plural or plain typo. Never by a part of a name."""

import re
from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.knowledge import Knowledge, Thing
from engine.words import fold, plurals, unqualified

# In a shorter word, one slip is too much of it.
MIN_TYPO_LENGTH = 4
SHORT_NAME, SHORT_ALIAS = 5, 6
_ARTICLE = re.compile(r"^(?:an?|the|some) (?:pair of )?")


def _squeezed(text: str) -> str:
    """Spider-Man, spider man and spiderman are one name."""
    return text.replace(" ", "")


def _is_slip(typed: str, name: str, thing: Thing) -> bool:
    """Many strange words lie one letter from a short name (Banksy, bank), so there only swapping or doubling counts."""
    long_enough = len(name) >= (SHORT_NAME if name == _squeezed(fold(thing.name)) else SHORT_ALIAS)
    # Apollo 12 is no typo of Apollo 11.
    return (long_enough or set(typed) == set(name)) and re.findall(r"\d+", typed) == re.findall(r"\d+", name)


class Names:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._displayed = {thing.name.casefold(): thing for thing in knowledge.things}
        senses: dict[str, list[Thing]] = defaultdict(list)
        plural_senses: dict[str, list[Thing]] = defaultdict(list)
        self._spellings: list[tuple[str, Thing]] = []
        for thing in knowledge.things:
            for name in dict.fromkeys((thing.name, unqualified(thing.name), *thing.aliases)):
                folded = fold(name)
                self._spellings.append((f" {folded}", thing))
                for form in (folded, _ARTICLE.sub("", folded)):
                    senses[_squeezed(form)].append(thing)
                if not name[:1].isupper() or thing.phrase.startswith(("a ", "an ")):
                    for plural in plurals(folded):
                        plural_senses[_squeezed(plural)].append(thing)
        # "Glasses" are spectacles before they are more than one glass.
        self._senses = {
            key: tuple({t.id: t for t in found}.values()) for key, found in (plural_senses | senses).items()
        }
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for key in senses:
            self._by_length[len(key)].append(key)
        self.words = frozenset(word for spelling, _ in self._spellings for word in spelling.split())

    def displayed(self, text: str) -> Thing | None:
        return self._displayed.get(" ".join(text.split()).casefold())

    def find(self, text: str) -> Thing | None:
        """A display name finds itself; any other name, its most familiar sense."""
        return self.displayed(text) or next(iter(self.senses(text)), None)

    def senses(self, text: str, *, typos: bool = True) -> tuple[Thing, ...]:
        """All that the text names: first a thing that is called just that, then the most familiar."""
        folded = fold(text)
        forms = list(dict.fromkeys((folded, _ARTICLE.sub("", folded))))
        for form in forms:
            if found := self._senses.get(_squeezed(form)):
                if form.startswith("the "):
                    found += tuple(thing for thing in self._senses.get(_squeezed(forms[-1]), ()) if thing not in found)
                return tuple(sorted(found, key=lambda thing: fold(thing.name) != form))
        return self._mistyped(forms[-1]) if typos else ()

    def complete(self, text: str, limit: int = 25) -> list[Thing]:
        """Things with a word that starts like the text, from the whole base, the most familiar first."""
        start = f" {fold(text[:100])}"
        hits = [(not spelling.startswith(start), thing) for spelling, thing in self._spellings if start in spelling]
        named = self.senses(text[:100], typos=not hits)
        things = [*named, *(thing for _, thing in sorted(hits, key=lambda hit: hit[0]))]
        return list({thing.id: thing for thing in things}.values())[:limit]

    def near(self, text: str, limit: int = 3) -> list[Thing]:
        """Things a slip away from a short name, or two from a long one."""
        key = _squeezed(_ARTICLE.sub("", fold(text)))
        names = self._within(key, 2 if len(key) > SHORT_ALIAS else 1) if len(key) > 2 else []
        return list({thing.id: thing for name in names for thing in self._senses[name]}.values())[:limit]

    def _within(self, key: str, slips: int) -> list[str]:
        lengths = range(len(key) - slips, len(key) + slips + 1)
        names = [name for length in lengths for name in self._by_length.get(length, ())]
        return [name for name, _, _ in process.extract(key, names, scorer=OSA.distance, score_cutoff=slips, limit=None)]

    def _mistyped(self, text: str) -> tuple[Thing, ...]:
        key, words = _squeezed(text), text.split()
        strange = [word for word in words if word not in self._knowledge.words and word not in self.words]
        if len(key) < MIN_TYPO_LENGTH or len(strange) != 1:
            return ()
        found = {t.id: t for name in self._within(key, 1) for t in self._senses[name] if _is_slip(key, name, t)}
        return tuple(sorted(found.values(), key=lambda thing: self._knowledge.thing_index[thing.id]))
