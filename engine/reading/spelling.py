"""Questions about the secret's name."""

import re

from engine.queries import Clause, Test
from engine.reading.amounts import NUMBER, Part, number
from engine.reading.sentence import Frame, Sentence

_NAME = r"(?:(?:is|does) (?:its|his|her|their|the) name )?"
_LETTER = r"(?:the letter |letter |an? )?([a-z])"
_LETTERS = {
    "starts": (rf"(?:(?:start|begin)s? with|(?:is )?(?:its |the )?first letter(?: is)?) {_LETTER}", "start with"),
    "ends": (rf"(?:ends? (?:with|in)|(?:is )?(?:its |the )?last letter(?: is)?) {_LETTER}", "end with"),
    "contains": (rf"(?:contains?|have|has) {_LETTER}(?: in (?:it|its name|the name))?", "contain"),
}
_LENGTH = re.compile(
    rf"{_NAME}(?:have |has |an? )?(more than |longer than |over |fewer than |less than |shorter than )?"
    rf"{NUMBER} (word|letter)s?(?: long| word| name| in its name)?"
)


def read_spelling(sentence: Sentence) -> Part | None:
    if sentence.frame is Frame.YOU:
        return None
    for subject, (pattern, verb) in _LETTERS.items():
        if match := re.fullmatch(_NAME + pattern, sentence.body):
            return Clause(Test.SPELLING, subject, letters=match[1]), f"Does its name {verb} {match[1].upper()}?"
    if match := _LENGTH.fullmatch(sentence.body):
        relation = "=" if not match[1] else ">" if match[1].startswith(("more", "longer", "over")) else "<"
        count, limit = number(match[2]), {"=": "", ">": "more than ", "<": "fewer than "}[relation]
        clause = Clause(Test.SPELLING, "words" if match[3] == "word" else "length", relation, count)
        return clause, f"Does its name have {limit}{count:g} {match[3]}{'s' * (count != 1)}?"
    return None
