"""Put loose or broken English right, once it has failed as it stands."""

import re

_ADJECTIVES = "big|large|small|tall|long|short|heavy|fast|slow|old|young|wide|light"
# With these, a likeness is the question itself: "big like an elephant", "shaped like a star".
_DEGREES = f"{_ADJECTIVES}|huge|tiny|little|giant|size|sized|hot|cold|shaped|anything|something|more|much"
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Saying what it is, at length.
        (r"^(?:could|can|would|might) (\w+) be (?:described|classed|classified|categori[sz]ed) as ", r"is \1 "),
        (r"^(?:would|does|could) (\w+) (?:count|qualify) as ", r"is \1 "),
        (r"^(?:would|could|do) (?:you|i|we|people) (?:call|consider|class|describe) (\w+) (?:as )?", r"is \1 "),
        (r"^(is \w+) (?:classed|classified|categori[sz]ed|regarded|described|thought of) as ", r"\1 "),
        (r"^are we (?:talking about|looking for|dealing with) ", "is it "),
        (r"\bone of (?:those|these) ((?:\w+ )*?\w+?)s$", r"a \1"),
        (r"\b(?:some|any) (?:kinda|sorta|(?:kind|sort|type) of) ", "a "),
        (r" of (?:some|any) (?:description|kind|sort|type)$", ""),
        (r"^(is \w+) anything (?!like)(?=\w)", r"\1 "),
        (rf"\bon the ({_ADJECTIVES}|sweet|salty|spicy|cheap|expensive) side$", r"\1"),
        # A contrast or a likeness that only explains the question.
        (r" (?:rather than|instead of|as opposed to) .+", ""),
        (rf"^(is \w+ (?!(?:{_DEGREES}) )\w+) like (?:an? )?\w+$", r"\1"),
        (r"^(does \w+ have (?:an? )?(?:really |very )?(?:long|short|big|sharp) \w+) like (?:an? )?\w+$", r"\1"),
        # Learners' grammar.
        (rf"\bmore ({_ADJECTIVES})(?:er)? than\b", lambda match: f"{_comparative(match[1])} than"),
        (r"^(?:is (?=it \w+ (?:much|a lot)\b))", "does "),
        (r"^can (?=\w+ it\b)", "can you "),
        (r"^(?:the )?(people|we|you|i) (?!(?:am|are|was|were|can|cant|dont)\b)", r"do \1 "),
        (r"^(people|we) can ", r"can \1 "),
        (r"^must (\w+) ", r"do \1 have to "),
        (r"^(?:the |its )?(\w+) (is|are) (?!it\b)", r"\2 its \1 "),
        (r"^(is \w+|\w+ is) (?=\w+ (?:thing|animal|object|person|place)$)", r"\1 a "),
        # Fragments.
        (r"^(?=(?:something|someone|somebody) \w)", "is it "),
        (r"^is \w+ (?:something|someone|somebody) (?:out of|off) ", "is it from "),
    )
]


def repaired(text: str) -> str:
    """Give it tidied text."""
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text, count=1)
    return text


def _comparative(adjective: str) -> str:
    return {"big": "bigger", "heavy": "heavier"}.get(adjective, adjective.removesuffix("e") + "er")
