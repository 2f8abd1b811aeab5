"""Take off what people type around a question. Nothing here may narrow or change what is asked."""

import re

from engine.reading.lexicon import SLIPS
from engine.words import fold

_FILLER = (
    r"ok|okay|so|well|h+m+|u+m+|u+h+|a+h+|oh|hey|hi|hello|yo|bro|bruh|dude|genie|hunch|and|but|then|now|alright|"
    r"all right|please|wait|lol|maybe|also|next|anyway|finally|ok so like|so like|thanks|thank you|sorry"
)
# These are chatter only before a comma: "right" and "cool" could be the question.
_REMARKS = re.compile(
    rf"(?:(?:{_FILLER}|right|great|good|cool|nice|fine|interesting|got it|i see|gotcha|yes|yeah|no|dear|mate|man|first|"
    r"firstly|in that case|to start|to begin|just to (?:check|confirm|be sure)|(?:quick|last|another) (?:one|question)|"
    r"as a rule|on the whole|for the most part|would you say|do you think|you know|i wonder|"
    r"(?:generally|broadly|strictly|technically|biologically|roughly) speaking)(?: |$))+"
)
_OPENERS = re.compile(
    rf"^(?:(?:{_FILLER}|question(?: \d+)?|next question|lets see|let me think|i think|i guess|i bet|my guess is|"
    r"(?:i wonder|im wondering|i was wondering|(?:i want|id like|i would like) to (?:know|ask)|(?:may|can|could) i ask|"
    r"let me ask|(?:(?:can|could) you )?(?:please )?tell me)(?: if| whether)?|"
    r"(?:would you say|do you think|is it (?:fair|safe) to say)(?: that)?|is it true that|(?:how|what) about) )+"
)
_CLOSERS = re.compile(
    r"(?<! a)(?<! the)(?<! turn)(?: (?:please|pls|plz|then|lol|lmao|haha|perhaps|maybe|or (?:not|nah|no|what)|at all|"
    r"right|though|tho|genie|bro|by any chance|too|thanks|yes or no|or (?:something|smth|sth|anything)(?: like that)?|"
    r"or something similar|in (?:any|some) way|as well|most of the time))+$"
    r"| (?:such as|for example|for instance|e g) .+"
)
# A full stop ends a sentence only after a whole word: "Dr. Who" and "the U.S. Open" are one.
_EARLIER = re.compile(
    r"(?i)^[^?]*?(?:[a-z]{4}\.+|!+|:) +(?=(?:is|are|was|were|does|do|did|can|could|would|will|has|have|may) )"
)


def tidy(text: str) -> str:
    """Folded text without the chatter around it. A slash, and a comma in a list of alternatives, are an *or*."""
    text = _EARLIER.sub("", text, count=1)
    if "," in text:
        text = ",".join([part for part in text.split(",") if not _REMARKS.fullmatch(fold(part))] or [text])
    if "/" in text or "," in text or "(" in text:
        text = re.sub(r"\(e?s\)|\band/(?=or\b)", "", text)
        text = re.sub(r"(?<=[^\W\d]{2}) ?/ ?(?=[^\W\d]{2})|(?<=\w), ?(?=(?:an? )?\w+,? or )", " or ", text)
    # Without its dash, "starts with A-M" would be "starts with a M".
    text = re.sub(r"(?<=with )(\w)[-–](\w)\b", r"\1 to \2", text)
    # The last word is left, since it may be a letter: "does it start with u".
    start, _, last = fold(text).rpartition(" ")
    words = " ".join(SLIPS.get(word, word) for word in start.split()) + f" {last}" if start else last
    words = re.sub(r"\b(the|a) (?:us|u s)\b(?! a\b)", r"\1 usa", words)
    return _CLOSERS.sub("", _OPENERS.sub("", words))
