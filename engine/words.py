"""Plain-text helpers for names and questions."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

_SPELLED_OUT = str.maketrans(
    {"<": " less than ", ">": " more than ", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "&": " and "}
)
_PLAIN = re.compile(r"[A-Za-z0-9 ]*")
IRREGULAR_PLURALS = {
    "child": "children",
    "foot": "feet",
    "goose": "geese",
    "louse": "lice",
    "mouse": "mice",
    "ox": "oxen",
    "person": "people",
    "tooth": "teeth",
}


class WordList:
    """A set of words, in a few long strings. As a frozenset, a dictionary would take eight times the memory."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        buckets = defaultdict(list)
        for word in sorted(set(words)):
            buckets[word[:2], len(word)].append(word)
        self._buckets = {key: "\n".join(["", *alike, ""]) for key, alike in buckets.items()}

    def __contains__(self, word: str) -> bool:
        return f"\n{word}\n" in self._buckets.get((word[:2], len(word)), "")

    def __len__(self) -> int:
        return sum(bucket.count("\n") - 1 for bucket in self._buckets.values())


def fold(text: str) -> str:
    """Lower-case words without accents, apostrophes, punctuation or emoji. A number keeps its decimal point."""
    if _PLAIN.fullmatch(text):
        return " ".join(text.lower().split())
    text = unicodedata.normalize("NFKD", re.sub(r"['’‘`´ʼ™]", "", text)).casefold().translate(_SPELLED_OUT)
    if not text.isascii():
        text = "".join(letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    text = re.sub(r"(?<!\S)\.(?=\d)", "0.", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    return " ".join(re.findall(r"\d+\.\d+|[^\W_]+", text))


def unqualified(name: str) -> str:
    """`Mercury (planet)` is called Mercury."""
    return re.sub(r" \(.*\)$", "", name)


def mentions(text: str, name: str) -> bool:
    """Nearly every question says "it", and none means the film."""
    bare = fold(unqualified(name))
    return bare != "it" and any(f" {form} " in f" {fold(text)} " for form in (bare, *plurals(bare)))


def plurals(name: str) -> list[str]:
    """Every likely plural. A wrong one is harmless, since nobody types it for anything else."""
    if match := re.fullmatch(r"(\w+)( of .+)", name):
        return [plural + match[2] for plural in plurals(match[1])]
    start, _, last = name.rpartition(" ")
    forms = [f"{start} {IRREGULAR_PLURALS[last]}".strip()] if last in IRREGULAR_PLURALS else []
    for ending, plural in (("(?<=[^aeiou])y", "ies"), ("(?<=[^f])fe?", "ves"), ("man", "men"), ("us", "i")):
        if re.search(f"{ending}$", name):
            forms.append(re.sub(f"{ending}$", plural, name))
    if re.search("(s|x|z|ch|sh|o)$", name):
        forms.append(name + "es")
    return forms if name.endswith("s") else [*forms, name + "s"]
