"""The forms of English words."""

import re
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from engine.reading.lexicon import SPELLINGS
from engine.words import IRREGULAR_PLURALS

_SINGULARS = {plural: word for word, plural in IRREGULAR_PLURALS.items()} | {
    "antennae": "antenna",
    "hooves": "hoof",
    "knives": "knife",
    "leaves": "leaf",
    "men": "man",
    "potatoes": "potato",
    "shelves": "shelf",
    "tomatoes": "tomato",
    "volcanoes": "volcano",
    "wolves": "wolf",
    "women": "woman",
    "has": "have",
    "goes": "go",
}
# Their singulars mean something else.
_ALWAYS_PLURAL = frozenset({"glasses", "woods", "clothes", "news", "series", "species", "shorts", "yes", "its", "gas"})
_ENDS_IN_IE = ("movies", "zombies", "cookies", "calories", "veggies")
_IRREGULAR = """
beaten:beat bent:bend bitten:bite blown:blow bought:buy broken:break brought:bring built:build burnt:burn caught:catch
cut:cut done:do drawn:draw driven:drive drunk:drink dug:dig eaten:eat fed:feed flown:fly fought:fight found:find
frozen:freeze given:give gone:go grown:grow had:have heard:hear held:hold hidden:hide hit:hit hung:hang kept:keep
laid:lay led:lead lit:light lost:lose made:make met:meet put:put read:read ridden:ride run:run sat:sit seen:see
sent:send shaken:shake shot:shoot sold:sell spoken:speak spun:spin stood:stand sung:sing swum:swim taken:take
taught:teach thrown:throw won:win worn:wear written:write
"""
_PARTICIPLES = dict(pair.split(":") for pair in _IRREGULAR.split())
_PAST = {"ate": "eat", "flew": "fly", "ran": "run", "sang": "sing", "wore": "wear", "wrote": "write"}


@lru_cache(maxsize=16384)
def singular(word: str) -> str:
    """Also in one spelling, where there are two."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) and word not in _ALWAYS_PLURAL:
        word = word if word.endswith(_ENDS_IN_IE) else re.sub(r"(?<=..)ies$", "y", word)
        word = re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", word) if word != "moustaches" else word[:-1]
    return SPELLINGS.get(word, word)


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """One form for cut, cuts and cutting, or protect and protection.

    It is only for where the grammar expects a verb: elsewhere it would make "animal" and "animated" one word.
    """
    # A stemmer keeps state while it works, and readers run in threads.
    return str(EnglishStemmer().stemWord(_PARTICIPLES.get(word) or _PAST.get(word) or singular(word)))


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


def without_suffix(word: str, suffix: str) -> list[str]:
    """What it may have been made from: striped is from stripe, and legged from leg."""
    if not word.endswith(suffix) or len(word) < len(suffix) + 2:
        return []
    root = word.removesuffix(suffix)
    return [root, f"{root}e", *([root[:-1]] if root[-1] == root[-2] else [])]
