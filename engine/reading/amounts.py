"""Questions that compare with a thing, a measure, a date or a count."""

import re

from engine.facts import Quantity, Relation
from engine.knowledge import BiggerThan, Knowledge, Rule, Threshold
from engine.queries import Clause, Test
from engine.reading.names import Names
from engine.reading.sentence import Frame, Sentence

Part = tuple[Clause, str]

_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
NUMBER = rf"(\d{{1,9}}(?:\.\d{{1,4}})?|{'|'.join(_NUMBER_WORDS)})"
_UNITS: dict[str, tuple[Quantity, float, str]] = {
    "mm|millimet(?:er|re)s?": ("size", 0.001, "mm"),
    "cm|centimet(?:er|re)s?": ("size", 0.01, "cm"),
    "m|met(?:er|re)s?": ("size", 1, "m"),
    "km|kilomet(?:er|re)s?": ("size", 1000, "km"),
    "inch(?:es)?": ("size", 0.0254, "in"),
    "ft|foot|feet": ("size", 0.3048, "ft"),
    "miles?": ("size", 1609, "mi"),
    "g|grams?": ("weight", 0.001, "g"),
    "kgs?|kilos?|kilograms?": ("weight", 1, "kg"),
    "oz|ounces?": ("weight", 0.02835, "oz"),
    "lbs?|pounds?": ("weight", 0.4536, "lb"),
    "tons?|tonnes?": ("weight", 1000, "t"),
}
_MORE = {
    "size": "bigger|larger",
    "weight": "heavier|weighs? more|weighs? over",
    "": "over|more|above",
}
_LESS = {
    "size": "smaller|tinier|littler",
    "weight": "lighter|weighs? less|weighs? under",
    "": "under|less|below",
}
_COMPARISONS = [
    (re.compile(rf"(?:{words})(?: than| then)? (.+)"), quantity, less)
    for less, table in ((False, _MORE), (True, _LESS))
    for quantity, words in table.items()
]
_BEGAN = r"(?:born|invented|built|made|created|released|founded|from|around|exist|existed|come out|first appear)"
_DATE = re.compile(rf"(?:{_BEGAN}|(die|died|dead)) (before|after|in) (?:the year )?(\d{{3,4}})")
_PERIOD = re.compile(rf"(?:from|(?!around|exist){_BEGAN} in) the (?:(\d\d|\d{{4}})s|(\d\d)(?:st|nd|rd|th) century)")
_COUNT = re.compile(
    rf"(?:have |has |walk on |walks on )?(more than |over |fewer than |less than |at least )?{NUMBER} (leg|wheel)s?"
)
# Yardsticks of the parlour game that are no things of their own.
_STAND_INS = {
    "breadbox": "bread",
    "bread box": "bread",
    "me": "person",
    "you": "person",
    "us": "person",
    "man": "person",
}


def number(text: str) -> float:
    return float(_NUMBER_WORDS.index(text)) if text in _NUMBER_WORDS else float(text)


class Amounts:
    def __init__(self, knowledge: Knowledge, names: Names) -> None:
        self._knowledge, self._names = knowledge, names
        self._trait_of = {trait.rule: trait.id for trait in knowledge.traits if trait.rule}

    def read(self, sentence: Sentence) -> Part | None:
        """The clause, and the question that it asks. The sentence's own negation is left to the caller."""
        if sentence.frame is Frame.YOU:
            return None
        return self._comparison(sentence.body) or self._date(sentence.body) or self._count(sentence.body)

    def period(self, sentence: Sentence) -> tuple[tuple[Clause, Clause], str] | None:
        """A decade or a century: two clauses that must both hold."""
        match = _PERIOD.fullmatch(sentence.body)
        if not match or sentence.frame is Frame.YOU:
            return None
        if match[2]:
            first, years = (int(match[2]) - 1) * 100, 100
        else:
            first = int(match[1])
            first += 0 if first > 100 else 1900 if first >= 30 else 2000
            years = 100 if first % 100 == 0 and first < 2000 else 10
        clauses = ~self._clause(Threshold("year", "<", first)), self._clause(Threshold("year", "<", first + years))
        return clauses, f"Does it date from {first}–{first + years - 1}?"

    def _comparison(self, body: str) -> Part | None:
        for pattern, quantity, less in _COMPARISONS:
            if match := pattern.fullmatch(body):
                found = self._with_measure(quantity, match[1]) or self._with_thing(quantity, match[1])
                if found:
                    rule, other = found
                    by_weight = isinstance(rule, Threshold) and rule.quantity == "weight"
                    word = ("heavier", "lighter")[less] if by_weight else ("bigger", "smaller")[less]
                    return self._clause(rule).lesser() if less else self._clause(rule), f"Is it {word} than {other}?"
        return None

    def _with_measure(self, wanted: str, text: str) -> tuple[Rule, str] | None:
        if match := re.fullmatch(rf"(?:{NUMBER} ?|an? )([a-z]+)", text):
            amount = number(match[1] or "1")
            for spellings, (quantity, factor, unit) in _UNITS.items():
                if re.fullmatch(spellings, match[2]) and wanted in ("", quantity):
                    return Threshold(quantity, ">", round(amount * factor, 6)), f"{amount:g} {unit}"
        return None

    def _with_thing(self, quantity: str, text: str) -> tuple[Rule, str] | None:
        text = re.sub(r"^(?:an?|the|my|your) (?:(?:average|normal|typical|regular|standard|adult) )?", "", text)
        senses = self._names.senses(_STAND_INS.get(text, text)) if quantity else ()
        for thing in senses:
            span = thing.numbers.get(quantity)
            if span and span.applies:
                return BiggerThan(thing.id) if quantity == "size" else Threshold(
                    "weight", ">", span.middle
                ), thing.phrase
        return None

    def _date(self, body: str) -> Part | None:
        match = _DATE.fullmatch(re.sub("^older than", "from before", re.sub("^newer than", "from after", body)))
        if not match or (body.startswith(("around", "exist", "dead")) and match[2] != "before"):
            return None
        quantity: Quantity = "died" if match[1] else "year"
        year = int(match[3])
        question = f"Did it die {match[2]} {year}?" if match[1] else f"Does it date from {match[2]} {year}?"
        if match[2] == "in":
            return self._clause(Threshold(quantity, "=", year)), question.replace("from in", "from")
        if match[2] == "before":
            return self._clause(Threshold(quantity, "<", year)), question
        if quantity == "died":
            return self._clause(Threshold(quantity, ">", year)), question
        return ~self._clause(Threshold(quantity, "<", year + 1)), question

    def _count(self, body: str) -> Part | None:
        match = _COUNT.fullmatch(body)
        if not match:
            return None
        limit, count = match[1] or "", number(match[2])
        quantity: Quantity = "legs" if match[3] == "leg" else "wheels"
        question = f"Does it have {limit}{count:g} {match[3] if count == 1 else quantity}?"
        if limit.startswith(("fewer", "less")) or not (limit or count):
            return ~self._clause(Threshold(quantity, ">", max(count - 1, 0))), question
        relation: Relation = ">" if limit else "="
        return self._clause(Threshold(quantity, relation, count - (limit == "at least "))), question

    def _clause(self, rule: Rule) -> Clause:
        """A comparison that a trait already makes is that trait, so that it is one fact in every wording."""
        if rule in self._trait_of:
            return Clause(Test.TRAIT, self._trait_of[rule])
        if isinstance(rule, BiggerThan):
            return Clause(Test.BIGGER, rule.thing)
        return Clause(Test.NUMBER, rule.quantity, rule.relation, rule.value)
