"""Take a typed question apart: its verb, its polarity and the words that say what is asked."""

import re
from dataclasses import dataclass
from enum import StrEnum

from engine.words import fold


class Frame(StrEnum):
    """ "Is it a fly?" and "does it fly?" differ only in this."""

    BE = "be"
    DO = "do"
    # Somebody else is the subject: "can you eat it?"
    YOU = "you"
    FRAGMENT = "fragment"


@dataclass(frozen=True, slots=True)
class Sentence:
    frame: Frame
    body: str
    negated: bool = False


_NOUNS = "character|animal|thing|object|item|person|place|creature|food|secret|one|word|answer|guy|celebrity"
_IT = (
    rf"(?:(?:your|the|this|that|ur) (?:secret )?(?:{_NOUNS})(?: (?:that )?(?:you are|youre) thinking of)?"
    r"|it|he she|he or she|s?he|they|this|that|these|those)"
)
_YOU = r"(?:you|u|i|we|(?:most |many )?(?:people|humans)|an? (?:person|human)|one|someone|somebody|anyone)"
_BE = r"(?:is|are|was|were|isnt|arent|wasnt|werent)"
_DO = r"(?:does|do|did|can|could|would|will|might|may|doesnt|dont|didnt|cant|couldnt|wouldnt|wont|dose)"
_HAS = r"(?:has|have|hasnt|havent)"
_HEDGE = (
    r"(?:usually|typically|commonly|generally|normally|often|mostly|mainly|primarily|really|actually|"
    r"considered|naturally|perhaps|maybe|possibly|currently|still|by any chance)"
)
_OPENERS = re.compile(
    r"^(?:(?:ok|okay|so|well|h+m+|u+m+|u+h+|oh|hey|hi|genie|hunch|and|but|then|now|alright|please|wait|lol|maybe|"
    r"i think|i guess|i bet|i wonder if|i want to know if|my guess is|tell me if|tell me|would you say|do you think|"
    r"is it true that) )+"
)
_CLOSERS = re.compile(
    r"(?<! a)(?<! the)(?: (?:please|pls|then|lol|perhaps|maybe|or not|at all|right|though|genie|by any chance|too))+$"
)
_NEGATION = re.compile(r"\b(?:not|non|never) ")
# In a statement ("it isn't alive"), unlike a question ("isn't it alive?"), the contraction negates.
_STATED = {
    r"(?:i (?:meant|thought of|picked|chose)|mine (?:was|is))": "is it",
    r"(?:its|hes|shes|theyre|thats)": "is it",
    rf"{_IT} (?:isnt|arent|wasnt)": "is it not",
    rf"{_IT} (?:is|are|was|were)": "is it",
    rf"{_IT} (?:doesnt|dont|cant|cannot)": "does it not",
    rf"{_IT} (?:does|do|can)": "does it",
    r"(?:it|he|she|they)": "does it",
    r"(?:you|i) (?:cant|cannot|dont)": "do you not",
    r"(?:you|i) can": "do you",
    r"(?:is ?it|is ti|si it|i it|is is|is its)": "is it",
    r"(?:are you|were you|i was|i am|im) thinking (?:of|about)": "is it",
    r"(?:has|have|has got|got)(?! (?:it|he|she|they|your|the|this|you)\b)": "does it have",
    rf"is(?! {_IT}\b| there\b| its\b| his\b| her\b| the name\b)": "is it",
    rf"(?:can|does)(?! (?:{_IT}|{_YOU}|its|his|her|the name)\b)": "does it",
}
_STATEMENTS = [(re.compile(rf"^{pattern} "), f"{question} ") for pattern, question in _STATED.items()]
_FRAMES = [
    (re.compile(rf"^{pattern} (.+)"), frame, start)
    for pattern, frame, start in (
        (rf"{_BE} {_IT} (?:able to|capable of|known to)", Frame.DO, ""),
        (rf"{_BE} {_IT} possible to", Frame.YOU, ""),
        (
            rf"{_BE} {_IT} (?:something|a thing|an item|an object) (?:that |which )?{_YOU}(?: {_DO}(?<!nt))?",
            Frame.YOU,
            "",
        ),
        (rf"{_BE} {_IT} (?:something|a thing|someone|somebody) (?:that|which|who) {_BE}(?<!nt)", Frame.BE, ""),
        (rf"{_BE} {_IT} (?:something|a thing|someone|somebody) (?:that|which|who)(?: can)?", Frame.DO, ""),
        (rf"{_BE} {_IT}", Frame.BE, ""),
        (rf"{_DO} {_IT} (?:be|get(?= \w+(?:ed|en)\b))", Frame.BE, ""),
        (rf"{_DO} {_IT}", Frame.DO, ""),
        (rf"{_DO} {_YOU}", Frame.YOU, ""),
        (rf"{_HAS} {_IT} been", Frame.BE, ""),
        (rf"{_HAS} {_IT}(?: got)?", Frame.DO, "have "),
    )
]


def tidy(text: str) -> str:
    """Folded text without the chatter around it."""
    return _CLOSERS.sub("", _OPENERS.sub("", fold(text)))


def parse(text: str) -> Sentence:
    """Parse tidied text."""
    for pattern, question in _STATEMENTS:
        text, count = pattern.subn(question, text)
        if count:
            break
    text = re.sub(rf"\b{_HEDGE} ", "", re.sub(rf" {_HEDGE}$", "", text))
    text, negations = _without_negation(text)
    for pattern, frame, start in _FRAMES:
        if match := pattern.fullmatch(text):
            return Sentence(frame, start + match[1], negations % 2 == 1)
    return Sentence(Frame.FRAGMENT, text, negations % 2 == 1)


def _without_negation(text: str) -> tuple[str, int]:
    """Only a negation of the whole question is lifted out; "a bird that does not fly" keeps its own."""
    head = re.match(rf"(?:(?:{_BE}|{_DO}|{_HAS}) (?:{_IT}|{_YOU}) )?(?:(?:not|non|never) )*", text)
    assert head is not None
    start, negations = _NEGATION.subn("", head[0])
    rest, lacking = re.subn(r"^(?:(?:have|has|got) no|lacks?) ", "have ", text[head.end() :])
    rest, unable = re.subn(r"^(?:unable to|incapable of) ", "able to ", rest)
    return start + rest, negations + lacking + unable
