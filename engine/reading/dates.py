"""Questions about years, decades, centuries and ages."""

import re

from engine.facts import Quantity
from engine.knowledge import Threshold
from engine.queries import Clause, Query
from engine.reading.amounts import Rules
from engine.reading.names import Names
from engine.reading.numerals import NUMBER, number

OLDEST_AGE = 130
# A thing is a landmark in time only if its own date is known to within this many years.
DATED_WITHIN = 25

_BEGAN = (
    r"(?:first )?(?:born|invented|built|made|created|released|founded|written|published|painted|introduced|formed|"
    r"(?:come|came) out|appear|appeared|start|begin|debut)"
)
_THERE = r"(?:around|exist|existed|there|already around)"
_WHEN = re.compile(
    rf"(?:(?:dates? |comes? )?from |(?P<began>{_BEGAN}) |(?P<there>{_THERE}) |(?P<lived>alive|live|living) "
    r"|(?P<died>die|died|dead) )?(?:(?P<link>before|prior to|pre|by|after|since|post|in|during) )?(?P<time>.+)"
)
_ORDINALS = ["fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth"]
_DECADES = ["twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties"]
_ERAS = {
    **dict.fromkeys(("middle ages", "medieval"), (500, 1499)),
    **dict.fromkeys(("first world war", "world war 1", "world war one", "world war i", "ww1", "wwi"), (1914, 1918)),
    **dict.fromkeys(("second world war", "world war 2", "world war two", "world war ii", "ww2", "wwii"), (1939, 1945)),
    "renaissance": (1400, 1599),
    "tudor": (1485, 1603),
    "victorian": (1837, 1901),
    "cold war": (1947, 1991),
}
_AGE = re.compile(
    rf"(?:(older than|over|above|more than|at least)|younger than|newer than|under|below|less than) (?:the age of )?"
    rf"{NUMBER}( years?(?: old| of age)?)?"
)
_AGE_DECADE = re.compile(rf"in (?:his|her|its|their) (?:([1-9])0s|({'|'.join(_DECADES)}))")
_OLDER = re.compile(r"(?:(older)|younger|newer|more recent) th[ae]n (.+)")


class Dates:
    def __init__(self, rules: Rules, names: Names, year: int) -> None:
        self._rules, self._names, self._year = rules, names, year

    def read(self, body: str) -> Query | None:
        return self._age(body) or self._older(body) or self._when(body)

    def _before(self, year: float, quantity: Quantity = "year") -> Clause:
        return self._rules.clause(Threshold(quantity, "<", year))

    def _age(self, body: str) -> Query | None:
        """The reading gives the year, since the dead have no age and a kind of thing is as old as its first example."""
        if match := _AGE_DECADE.fullmatch(body):
            age = 10 * (int(match[1]) if match[1] else _DECADES.index(match[2]) + 2)
            return self._within(self._year - age - 9, self._year - age)
        match = _AGE.fullmatch(body)
        if not match or (number(match[2]) > OLDEST_AGE and not match[3]):
            return None
        years = round(number(match[2]))
        if match[1]:
            years -= match[1] == "at least"
            first = self._year - years
            return Query((self._before(first),), f"Is it over {years} years old, dating from before {_named(first)}?")
        last = self._year - years
        return Query((~self._before(last + 1),), f"Is it under {years} years old, dating from after {_named(last)}?")

    def _older(self, body: str) -> Query | None:
        match = _OLDER.fullmatch(body)
        return self._when(f"from {'before' if match[1] else 'after'} {match[2]}") if match else None

    def _when(self, body: str) -> Query | None:
        match = _WHEN.fullmatch(re.sub(r"(?:more than|over) (?=.+ ago$)", "before ", body))
        if not match or match["time"] == body:
            return None
        link = {"prior to": "before", "pre": "before", "by": "before", "post": "after", "since": "after"}.get(
            match["link"], match["link"]
        )
        is_limit = link in ("before", "after")
        # "Made by 1900" is a date, and "made by Nintendo" is not.
        may_be_thing = is_limit and match["link"] != "by"
        period = self._period(match["time"]) or (self._landmark(match["time"]) if may_be_thing else None)
        if period is None or (link == "after" and (match["there"] or match["lived"])):
            return None
        first, last = period
        if match["died"]:
            return self._died(link, first, last) if is_limit or not body.startswith("dead") else None
        if link == "before":
            return Query((self._before(first),), f"Does it date from before {_named(first)}?")
        if link == "after":
            return Query((~self._before(last + 1),), f"Does it date from after {_named(last)}?")
        if match["there"]:
            return Query((self._before(last + 1),), f"Was it already around in {_named(last)}?")
        if match["lived"]:
            clauses = self._before(last + 1), ~self._before(first, "died")
            return Query(clauses, f"Was it around, and not yet dead, in {_span(first, last)}?")
        # "Was she in the 90s" and "is it in 1984" ask something else.
        return self._within(first, last) if match["began"] or not link else None

    def _died(self, link: str | None, first: int, last: int) -> Query:
        if link == "before":
            return Query((self._before(first, "died"),), f"Did it die before {_named(first)}?")
        if link == "after":
            return Query((self._rules.clause(Threshold("died", ">", last)),), f"Did it die after {_named(last)}?")
        clauses = self._rules.clause(Threshold("died", ">", first - 1)), self._before(last + 1, "died")
        return Query(clauses, f"Did it die in {_span(first, last)}?")

    def _within(self, first: int, last: int) -> Query:
        exactly = (self._rules.clause(Threshold("year", "=", first)),)
        clauses = exactly if first == last else (~self._before(first), self._before(last + 1))
        return Query(clauses, f"Does it date from {_span(first, last)}?")

    def _period(self, text: str) -> tuple[int, int] | None:
        """The first and last year of a year, a decade, a century or "the last ten years"."""
        text = re.sub(r"^the (?:year )?", "", text)
        if era := _ERAS.get(re.sub(r" (?:times|era|period|age|days)$", "", text)):
            return era
        if match := re.fullmatch(r"(\d{3,4})(?: ?(?:ad|ce))?|(\d{1,4}) ?bce?", text):
            year = int(match[1]) if match[1] else -int(match[2])
            return year, year
        if match := re.fullmatch(rf"{NUMBER} years ago", text):
            return (self._year - round(number(match[1])),) * 2
        if match := re.fullmatch(rf"(?:last|past) {NUMBER} years", text):
            return self._year - round(number(match[1])), self._year
        if text in _DECADES or re.fullmatch(r"\d0s|\d{3}0s", text):
            first = 10 * _DECADES.index(text) + 20 if text in _DECADES else int(text[:-1])
            first += 0 if first > 100 else 1900 if first >= 30 else 2000
            return first, first + (99 if first % 100 == 0 and first < 2000 else 9)
        centuries = {"this": self._year // 100 + 1, "last": self._year // 100, "twenty first": 21}
        centuries |= {word: count for count, word in enumerate(_ORDINALS, 15)}
        if match := re.fullmatch(rf"(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(centuries)})) century", text):
            first = 100 * ((int(match[1]) if match[1] else centuries[match[2]]) - 1)
            return first, first + 99
        return None

    def _landmark(self, text: str) -> tuple[int, int] | None:
        thing = next(iter(self._names.senses(text, typos=False)), None)
        span = thing.numbers.get("year") if thing else None
        is_dated = span and span.applies and span.high - span.low <= DATED_WITHIN and span.low > -5000
        return (round(span.low), round(span.high)) if span and is_dated else None


def _named(year: int) -> str:
    return str(year) if year > 0 else f"{-year} BC"


def _span(first: int, last: int) -> str:
    return _named(first) if first == last else f"{_named(first)}–{_named(last)}"
