"""Take a typed question apart: its verb, its polarity and the words that say what is asked."""

import re
from dataclasses import dataclass
from enum import StrEnum

from engine.reading.morphology import is_participle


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
    past: bool = False

    def saying(self, frame: Frame, body: str) -> "Sentence":
        return Sentence(frame, body, self.negated, self.past)


_SECRETS = "character|animal|thing|object|item|creature|secret"
_NOUNS = rf"{_SECRETS}|person|place|food|one(?! of)|word|answer|guy|celebrity|individual|subject"
_IT = (
    rf"(?:(?:your|the|this|that) (?:secret |mystery )?(?:{_NOUNS})"
    r"(?: (?:that )?(?:you are|youre) thinking (?:of|about)| in question)?"
    r"|it|he she|he or she|s?he|they|this|that|these|those|character)"
)
_YOU = (
    r"(?:you|i|we|(?:most |many |some )?(?:people|humans|folks?)|one|someone|somebody|anyone"
    r"|(?:an?|the|an average|the average) (?:person|human|adult))"
)
_BE = r"(?:is|are|was|were|isnt|arent|wasnt|werent)"
_DO = r"(?:does|do|did|can|could|would|will|might|may|should|doesnt|dont|didnt|cant|couldnt|wouldnt|wont)"
_HAS = r"(?:has|have|hasnt|havent)"
_SOMETHING = r"(?:(?:some )?something|some thing|a thing|someone|somebody)"
_HEDGE = (
    r"(?:(?:most )?(?:often|commonly)|usually|typically|generally|normally|largely|chiefly|literally|mostly|mainly|"
    r"primarily|really|actually|sometimes|frequently|predominantly|traditionally|probably|basically|technically|"
    r"physically|ordinarily|considered(?: to be| as)?|(?<!occur )(?<!occurs )naturally|perhaps|maybe|possibly|"
    r"(?:currently|still)(?= (?:alive|living|dead|around|exists?)$)|by any chance|in general)"
)
_HEDGES = re.compile(rf"\b{_HEDGE} | {_HEDGE}$")
_NEGATION = re.compile(r"\b(?:not|non|never) ")
_HEAD = re.compile(rf"(?:(?:{_BE}|{_DO}|{_HAS}) (?:{_IT}|{_YOU}) )?(?:(?:not|non|never) )*")
_PAST = re.compile(rf"(?:was|were|did)(?:nt)? |{_HAS} {_IT} (?:not |never )?(?:ever |been )|{_IT} (?:was|were) ")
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
    r"(?:is ?it|is ti|si it|i it|is is|is its(?= an? | \w+$))": "is it",
    r"(?:are you|were you|i was|i am|im) thinking (?:of|about)": "is it",
    rf"(?:are|am) {_YOU} (?:able|likely|allowed|supposed|meant) to": "do you",
    r"(?:are|were) you": "is it",
    r"(?:has|have|has got|got)(?! (?:it|he|she|they|your|the|this|you|character|people|i|its)\b)": "does it have",
    rf"is(?! (?:{_IT}|there|its|his|her|the name|the first letter|the last letter|part of it|any part)\b)": "is it",
    rf"(?:can|does)(?! (?:{_IT}|{_YOU}|its|his|her|the name)\b)": "does it",
}
_STATEMENT = re.compile("|".join(f"({pattern} )" for pattern in _STATED))
_RESTATED = list(_STATED.values())
_FRAMES = [
    (re.compile(rf"{pattern} (.+)"), frame, template)
    for pattern, frame, template in (
        (rf"{_BE} {_IT} (?:able to|capable of|known to|likely to|supposed to) be", Frame.BE, "{}"),
        (rf"{_BE} {_IT} (?:able to|capable of|known to|likely to)", Frame.DO, "{}"),
        (rf"{_BE} {_IT} possible to", Frame.YOU, "{}"),
        (
            rf"{_BE} {_IT} (?:{_SOMETHING}|an item|an object) (?:that |which )?"
            rf"(?:youd|youll|id|ill|{_YOU}(?: {_DO}(?<!nt))?)",
            Frame.YOU,
            "{}",
        ),
        (rf"{_BE} {_IT} {_SOMETHING} (?:that|which|who) (?:{_BE}(?<!nt)|can be)", Frame.BE, "{}"),
        (rf"{_BE} {_IT} {_SOMETHING} thats", Frame.BE, "{}"),
        (rf"{_BE} {_IT} {_SOMETHING} (?:that|which|who)(?: can)?", Frame.DO, "{}"),
        (rf"{_BE} {_IT}", Frame.BE, "{}"),
        (rf"(?:can|could) {_IT} be", Frame.BE, "able {}"),
        (rf"{_DO} {_IT} (?:be|get(?= \w+(?:ed|en)\b))", Frame.BE, "{}"),
        (rf"{_DO} {_IT} (?:have the ability|know how|like|love|tend) to", Frame.DO, "{}"),
        (rf"{_DO} {_IT}", Frame.DO, "{}"),
        # This asks about bodies, where "do you have one" asks about belongings.
        (r"do (?:all |most )?humans have", Frame.FRAGMENT, "do humans have {}"),
        (rf"{_DO} {_YOU}(?: ever)?(?: (?:expect|tend|be able|be likely) to)?", Frame.YOU, "{}"),
        (rf"{_HAS} {_IT} (?:ever )?been", Frame.BE, "{}"),
        (rf"{_HAS} {_IT}(?: ever)?(?: got)?", Frame.DO, "have {}"),
    )
]
_SECRET_AS_OBJECT = re.compile(rf"^(\w+(?: on| in| with)?) (?:this|your|the) (?:{_SECRETS})\b")
_SECRETS_OWN = re.compile(rf"^(is|are|does|do) (?:your|the|this) (?:{_SECRETS}|person)s ")


def parse(text: str) -> Sentence:
    """Parse tidied text."""
    past = _PAST.match(text) is not None
    text = _SECRETS_OWN.sub(r"\1 its ", text).replace("currently ", "still ")
    if stated := _STATEMENT.match(text):
        text = f"{_RESTATED[(stated.lastindex or 1) - 1]} {text[stated.end() :]}"
    text, negations = _without_negation(_HEDGES.sub("", text))
    frame, body = _framed(text)
    return Sentence(frame, body, negations % 2 == 1, past)


def _framed(text: str) -> tuple[Frame, str]:
    for pattern, frame, template in _FRAMES:
        if match := pattern.fullmatch(text):
            rest = match[1]
            if template.startswith("able"):
                # "Can it be washed" asks whether you can wash it, not whether it has been.
                verb = next((word for word in rest.split()[:2] if not word.endswith("ly")), "")
                is_passive = (
                    is_participle(verb) and verb not in ("found", "made", "seen", "located")
                ) or rest == "seen"
                return Frame.YOU if is_passive else Frame.BE, rest
            if template.startswith("have") and is_participle(rest.partition(" ")[0]) and " got " not in text:
                return frame, rest
            return frame, _SECRET_AS_OBJECT.sub(r"\1 it", rest) if frame is Frame.YOU else template.format(rest)
    return Frame.FRAGMENT, text


def _without_negation(text: str) -> tuple[str, int]:
    """Only a negation of the whole question is lifted out; "a bird that does not fly" keeps its own."""
    head = _HEAD.match(text)
    assert head is not None
    start, negations = _NEGATION.subn("", head[0])
    rest, lacking = re.subn(r"^(?:(?:have|has|got) no|lacks?) ", "have ", text[head.end() :])
    rest, unable = re.subn(r"^(?:unable to|incapable of) ", "able to ", rest)
    return start + rest, negations + lacking + unable
