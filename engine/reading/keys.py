"""Reduce a sentence to a key, so that wordings which say the same have the same one.

The *plain* key ignores only grammar. The *broad* key also joins synonyms, the passive with the active, and the many
ways to say "used for".
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.reading.lexicon import PREPOSITIONS, SPELLINGS, SYNONYMS, VERBS
from engine.reading.morphology import is_participle, singular, stem
from engine.reading.sentence import Frame

BE, DO, YOU = Frame.BE, Frame.DO, Frame.YOU
Rewrites = list[tuple[Frame, re.Pattern[str], Frame, str]]


def rewrites(*rows: tuple[Frame, str, Frame, str]) -> Rewrites:
    return [(frame, re.compile(pattern), new_frame, replacement) for frame, pattern, new_frame, replacement in rows]


_PLACED = r"(in|on|at|near|under|inside|outside|indoors|outdoors|underground|underwater|around|above|below)\b"
_PLAIN = rewrites(
    (YOU, rf"^(?:find|see|keep|have|encounter) (?:it |one |this |them |him |her )?{_PLACED}", BE, r"\1"),
    (BE, r"^(?:something|a thing) (?=\w)", BE, ""),
    (BE, rf"^(?:found|located|seen|kept|situated) {_PLACED}", BE, r"\1"),
    (DO, rf"^(?:lives?|belongs?) {_PLACED}", BE, r"\1"),
    (DO, r"^(?:comes?|originates?) from\b", BE, "from"),
    (DO, r"^(?:(?:have|has) (?:something |anything )?to do with|involves?|relates? to)\b", BE, "about"),
    (BE, r"^(?:to do with|(?:related|linked|connected|associated) (?:to|with))\b", BE, "about"),
    (BE, r"^made (?:out of|from|up of)\b", BE, "made of"),
    (BE, r"^(?:an?|some) (?:kind|type|sort|form|species|breed|piece) of (?:an? )?", BE, "a "),
    (BE, r"^(?:in|at|inside) (?:your|my|someones|peoples) ", BE, "in "),
    (BE, r"^at ", BE, "in "),
    (YOU, r"^(\w+) (?:one|this|that|her)\b", YOU, r"\1 it"),
    # "Can you eat it" and "is it something you eat" ask the same.
    (YOU, r" (?:it|them|him)\b", YOU, ""),
)
_HEARER = r"(?:you|me|us|people|humans)"
_BROAD = rewrites(
    (BE, r" of (?:some|any) (?:kind|sort|type)$", BE, ""),
    (DO, r" of (?:some|any) (?:kind|sort|type)$|(?<=^have) (?:some|any|a) (?:kind|sort|type) of", DO, ""),
    (BE, r"^(?:classed|classified|regarded|described|counted) as ", BE, ""),
    (DO, r"^counts? as ", BE, ""),
    (YOU, r"^(?:consider|call|class as|describe as) (?=\w)", BE, ""),
    (
        DO,
        rf"^(?:dwells?|resides?|exists?|occurs?|stays?|spends? (?:most of )?(?:its )?(?:time|life)) {_PLACED}",
        BE,
        r"\1",
    ),
    (DO, r"^inhabits? ", BE, "in "),
    (BE, r"^(?:inside|within)(?: of)? (?=\w)", BE, "in "),
    (BE, r"^(?:in|on) (?:the |an? )?(farm|beach|street|road|land|mountain|plain|coast|internet)", BE, r"on \1"),
    (BE, r"^((?:\w+ )?\w+) (?:related|themed)$", BE, r"about \1"),
    (BE, r"^(?:involved|active) (?:in|with) ", BE, "about "),
    (DO, r"^works? in (?=.* (?:industry|business)$)", BE, "about "),
    (BE, r"^(?:about|in|part of) (?:the )?(.+) (?:industry|business|field)$", BE, r"about \1"),
    (BE, r"^(?:famous|well known|best known|renowned|noted) (for|from|as)\b", BE, r"known \1"),
    (BE, r"^(?:(?:constructed|composed|built|manufactured|formed) (?:out of|of|from))\b", BE, "made of"),
    (DO, r"^consists? of\b", BE, "made of"),
    (DO, r"^(?:contains?|includes?) (?=\w)", BE, "made with "),
    (DO, r"^(?:have|has) (.+) in(?:side)? (?:it|them)$", BE, r"made with \1"),
    (DO, r"^(?:have|has) (.+) on (?:it|them|him|her|its body)$", DO, r"have \1"),
    (BE, r"^(?:covered (?:in|with|by)|with|equipped with) ", DO, "have "),
    (DO, r"^comes? with ", DO, "have "),
    (BE, r"^(?:available|sold) in (?=\w+ (?:sizes|colou?rs|shapes))", DO, "come in "),
    (DO, r"^(?:needs?|has|have) to be (?=\w+(?:ed|en)\b)", YOU, ""),
    (YOU, r"^(?:need|have) to ", YOU, ""),
    (BE, r"^easy to (.+?)(?: it)?$", YOU, r"\1 easily"),
    (BE, r"^(?:hard|tough) to (?!the touch)", BE, "difficult to "),
    (BE, r"^easily (.+)", BE, r"\1 easily"),
    (YOU, r"^easily (.+)", YOU, r"\1 easily"),
    (DO, r"^easily (.+)", DO, r"\1 easily"),
    (BE, r"^(?:meant|designed|intended|made|supposed) to be (?=\w+)", BE, ""),
    (BE, r"^to (?!space\b|the\b)(?=\w+(?: on| in| with)?$)", YOU, ""),
    (BE, r"^(?:used|meant|designed|intended|made|utili[sz]ed|useful|needed) (?:for|to) ", BE, "for "),
    (YOU, r"^used? (?:for|to) ", BE, "for "),
    (YOU, r"^(\w+(?: things| stuff)?) with$", BE, r"for \1"),
    (DO, rf"^helps? (?:{_HEARER} )?(?:to |with )?(?=\w)", BE, "for "),
    (BE, r"^(for \w+) (?:things|stuff|something|items|objects|purposes)$", BE, r"\1"),
    (DO, r"^((?!have|has)\w+) (?:things|stuff|something|objects)$", DO, r"\1 thing"),
    (YOU, rf" by (?:{_HEARER}|a person|a human|someone|somebody|man)$", YOU, ""),
    (YOU, r" (?:one|these|those)$", YOU, ""),
)
_ARTICLES = frozenset({"a", "an", "the", "any", "some"})
_PRONOUNS = {
    "me": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "him": "it",
    "them": "it",
    "his": "its",
    "their": "its",
}
_POSSESSIVES = frozenset({"your", "its", "her", "ones", "someones", "peoples"})
_MANNERS = frozenset({"raw", "hot", "cold", "warm", "cooked", "daily", "every", "everyday", "indoors", "outdoors"})
_NOT_PASSIVE = ("made ", "shaped ", "known ")
_PEOPLE = re.compile(rf" by (?:{_HEARER}|a person|a human|someone|somebody|man)$")


def _alternatives(phrases: Iterable[str]) -> str:
    return "|".join(sorted((phrase for phrase in phrases if " " in phrase), key=len, reverse=True))


_SAME_PHRASE = re.compile(rf"\b({_alternatives(SYNONYMS)})s?\b")
_SAME_VERB_PHRASE = re.compile(rf"^({_alternatives(VERBS)})\b")
_SAME_VERB = {stem(word): " ".join(map(stem, first.split())) for word, first in VERBS.items() if " " not in word}


def _rewritten(frame: Frame, body: str, rules: Rewrites) -> tuple[Frame, str]:
    for wanted, pattern, new_frame, replacement in rules:
        # To search is much quicker than to substitute nothing.
        if frame is wanted and pattern.search(body):
            frame, body = new_frame, pattern.sub(replacement, body)
    return frame, body


@lru_cache(maxsize=2048)
def _plain(frame: Frame, body: str) -> tuple[Frame, str]:
    return _rewritten(frame, body, _PLAIN)


def _content(frame: Frame, body: str) -> list[str]:
    words = body.split()
    # A leading article is kept, since "orange" is not "an orange".
    noun = ["a"] if frame is BE and words[:1] in (["a"], ["an"], ["the"]) else []
    return noun + [_PRONOUNS.get(word, word) for word in words if word not in _ARTICLES]


@lru_cache(maxsize=2048)
def plain_key(frame: Frame, body: str) -> str:
    frame, body = _plain(frame, body)
    return " ".join([frame, *map(singular, _content(frame, body))])


@lru_cache(maxsize=2048)
def normalised(frame: Frame, body: str) -> tuple[Frame, str]:
    """The sentence in its one broad shape, still in ordinary words."""
    frame, body = _rewritten(*_plain(frame, body), _BROAD)
    verb, _, rest = body.partition(" ")
    follows = rest.partition(" ")[0]
    is_passive = is_participle(verb) and (follows in PREPOSITIONS or follows in _MANNERS or follows.endswith("ly"))
    if frame is BE and is_passive and not body.startswith(_NOT_PASSIVE):
        return YOU, _PEOPLE.sub("", body).replace(" at ", " in ")
    return frame, body.replace(" at ", " in ") if frame is YOU else body


@lru_cache(maxsize=2048)
def broad_key(frame: Frame, body: str, *, proper: bool = False) -> str:
    """`proper` leaves nouns as they are, for a family's values: America is not the Americas, nor Cars a car."""
    frame, body = normalised(frame, body)
    if frame in (DO, YOU):
        body = _SAME_VERB_PHRASE.sub(lambda match: VERBS[match[1]], body)
    if not proper:
        body = _SAME_PHRASE.sub(lambda match: SYNONYMS[match[1]], body)
    words = [word for word in _content(frame, body) if word not in _POSSESSIVES]
    verb = 0 if frame in (DO, YOU) else 1 if words[:1] == ["for"] or words[:1] == ["about"] else None
    verb = 2 if words[:2] == ["known", "for"] else verb
    lists_verbs = verb is not None and not proper and words[:1] not in (["have"], ["has"])
    key = [frame.value]
    for position, word in enumerate(words):
        if (position == verb and not (proper and verb)) or (lists_verbs and words[position - 1] in ("or", "and")):
            word = stem(SYNONYMS.get(singular(word), word) if verb else word)
            key.append(_SAME_VERB.get(word, word))
        elif proper or (frame is BE and len(words) - (words[0] == "a") == 1 and SYNONYMS.get(word) == "you"):
            key.append(SPELLINGS.get(word, word))
        else:
            key.append(SYNONYMS.get(word) or SYNONYMS.get(singular(word), singular(word)))
    return " ".join(key)
