"""Questions about the secret's name."""

import re
from string import ascii_lowercase

from engine.queries import Clause, Query, Test
from engine.reading.numerals import NUMBER, number

_NAME = r"(?:(?:is|does) (?:its|his|her|their|the) (?:name|word) )?"
_LETTER = r"(?:the letter |a letter |letter |an? )?([a-z])"
_STARTS = r"(?:(?:start|begin)s? with|(?:is )?(?:its |the )?first letter(?: of its name)?(?: is)?)"
_LETTERS = {
    "starts": (rf"{_STARTS} {_LETTER}", "start with"),
    "ends": (rf"(?:ends? (?:with|in)|(?:is )?(?:its |the )?last letter(?: is)?) {_LETTER}", "end with"),
    "contains": (rf"(?:contains?|have|has|is there) {_LETTER}(?: in (?:it|its name|the name))?", "contain"),
}
_AMONG = re.compile(
    rf"{_NAME}{_STARTS} (?:an? )?(?:(vowel|consonant)|(?:letter )?(?:(?:from |between )?([a-z]) (?:to |and |through )?"
    r"([a-z])|(before|after) ([a-z]))(?: in the alphabet)?)"
)
_LENGTH = re.compile(
    rf"{_NAME}(?:have |has |an? )?(?:just |only )?(more than |longer than |over |fewer than |less than |shorter than )?"
    rf"{NUMBER} (word|letter)s?(?: long| word| name| in its name)?"
)
_VOWELS = "aeiou"


def read_spelling(body: str) -> Query | None:
    for subject, (pattern, verb) in _LETTERS.items():
        if match := re.fullmatch(_NAME + pattern, body):
            return Query(
                (Clause(Test.SPELLING, subject, letters=match[1]),), f"Does its name {verb} {match[1].upper()}?"
            )
    if match := _AMONG.fullmatch(body):
        return _among(match)
    if match := _LENGTH.fullmatch(body.replace("a single", "one")):
        relation = "=" if not match[1] else ">" if match[1].startswith(("more", "longer", "over")) else "<"
        count, limit = number(match[2]), {"=": "", ">": "more than ", "<": "fewer than "}[relation]
        clause = Clause(Test.SPELLING, "words" if match[3] == "word" else "length", relation, count)
        return Query((clause,), f"Does its name have {limit}{count:g} {match[3]}{'s' * (count != 1)}?")
    return None


def _among(match: re.Match[str]) -> Query | None:
    kind, first, last, side, middle = match.groups()
    if kind:
        letters = "".join(letter for letter in ascii_lowercase if (letter in _VOWELS) == (kind == "vowel"))
    elif side:
        letters = ascii_lowercase.split(middle)[side == "after"]
    else:
        letters = "".join(letter for letter in ascii_lowercase if first <= letter <= last)
    if not letters:
        return None
    shown = f"a {kind}" if kind else f"a letter from {letters[0].upper()} to {letters[-1].upper()}"
    return Query((Clause(Test.SPELLING, "starts_among", letters=letters),), f"Does its name start with {shown}?")
