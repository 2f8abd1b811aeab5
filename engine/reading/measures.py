"""Questions that compare its size, weight or speed with a thing or a measure."""

import re
from dataclasses import dataclass

from engine.knowledge import BiggerThan, Thing, Threshold
from engine.queries import Clause, Query, Test
from engine.reading.amounts import Rules
from engine.reading.names import Names
from engine.reading.numerals import NUMBER, number

_UNITS = {
    "mm|millimet(?:er|re)s?": ("size", 0.001, "mm"),
    "cm|centimet(?:er|re)s?": ("size", 0.01, "cm"),
    "m|met(?:er|re)s?": ("size", 1, "m"),
    "km|kilomet(?:er|re)s?": ("size", 1000, "km"),
    "in|inch(?:es)?": ("size", 0.0254, "in"),
    "ft|foot|feet": ("size", 0.3048, "ft"),
    "yards?": ("size", 0.9144, "yd"),
    "miles?": ("size", 1609, "mi"),
    "g|grams?": ("weight", 0.001, "g"),
    "kgs?|kilos?|kilograms?": ("weight", 1, "kg"),
    "oz|ounces?": ("weight", 0.02835, "oz"),
    "lbs?|pounds?": ("weight", 0.4536, "lb"),
    "tons?|tonnes?": ("weight", 1000, "t"),
}
_MEASURE = re.compile(rf"(?:{NUMBER} ?|an? )([a-z]+)")


@dataclass(frozen=True, slots=True)
class Scale:
    more: str
    less: str
    quantity: str


BULK, WEIGHT, SPEED = (
    Scale("bigger", "smaller", "size"),
    Scale("heavier", "lighter", "weight"),
    Scale("faster", "slower", ""),
)
LENGTH, HEIGHT = Scale("longer", "shorter", "size"), Scale("taller", "shorter", "size")
WIDTH = Scale("wider", "narrower", "size")
_OVER, _UNDER = "over|above|more than|at least|greater than", "under|below|less than|at most"
_COMPARISONS = [
    (re.compile(pattern), scale, less)
    for pattern, scale, less in (
        (
            r"(?:(?:bigger|larger|greater)(?: in size)?(?: than| then| that)?|(?:at least )?as (?:big|large) as) (.+)",
            BULK,
            False,
        ),
        (r"(?:(?:smaller|tinier|littler)(?: in size)?(?: than| then| that)?|as small as) (.+)", BULK, True),
        (rf"(?:heavier(?: than| then)?|as heavy as|weighs? (?:{_OVER}|more then|as much as)) (.+)", WEIGHT, False),
        (rf"(?:lighter(?: than| then)?|weighs? (?:{_UNDER}|less then)) (.+)", WEIGHT, True),
        (r"(?:(?:taller|higher) th[ae]n|as (?:tall|high) as) (.+)", HEIGHT, False),
        (r"(?:longer th[ae]n|as long as) (.+)", LENGTH, False),
        (r"shorter th[ae]n (.+)", LENGTH, True),
        (r"(?:(?:wider|broader) th[ae]n|as wide as) (.+)", WIDTH, False),
        (r"narrower th[ae]n (.+)", WIDTH, True),
        (r"(?:(?:moves?|goe?s?|travels?) )?(?:(?:faster|quicker) th[ae]n|as fast as) (.+)", SPEED, False),
        (r"(?:(?:moves?|goe?s?|travels?) )?slower th[ae]n (.+)", SPEED, True),
        *(
            (rf"(?:{words}) (.+?){end}", scale, words == _UNDER)
            for words in (_OVER, _UNDER)
            for end, scale in (
                (" (?:tall|high|in height)", HEIGHT),
                (" (?:wide|in width)", WIDTH),
                (" (?:long|across|in length)", LENGTH),
                ("(?: in weight| in size)?", None),
            )
        ),
    )
]
_FITS = re.compile(r"(?:small enough to )?fits? (?:it )?(?:in|into|inside|inside of) (.+)")
_SAME_SIZE = re.compile(
    r"(?:(?:about|around|roughly|approximately) )?(?:the size of|the same size as|similar in size to) (.+)|(\w+) sized?"
)
_DETERMINER = re.compile(
    r"^(?:(?:an?|the|my|your|an? (?:persons|humans)) )?(?:(?:average|normal|typical|regular|standard|adult|grown) )*"
    r"(?:sized? )?(?:human (?=\w))?"
)
# Yardsticks of the parlour game that are no things of their own.
_STAND_INS = dict.fromkeys(("breadbox", "bread box", "bread bin", "loaf", "loaf of bread"), "bread")
_STAND_INS |= dict.fromkeys(("me", "you", "us", "man", "i am", "you are", "being", "adult"), "person")
_STAND_INS["palm"] = "hand"
_PHRASES = {"bread": "a loaf of bread"}


class Measures:
    def __init__(self, rules: Rules, names: Names) -> None:
        self._rules, self._names = rules, names

    def read(self, body: str) -> Query | None:
        for pattern, scale, less in _COMPARISONS:
            if (match := pattern.fullmatch(body)) and (query := self._compare(scale, less, match[1])):
                return query
        if (match := _FITS.fullmatch(body)) and (thing := self._yardstick(match[1], "size")):
            return Query((Clause(Test.FITS, thing.id),), f"Would it fit in {thing.phrase}?")
        if (match := _SAME_SIZE.fullmatch(body)) and (thing := self._yardstick(match[1] or match[2], "size")):
            return Query((Clause(Test.SAME_SIZE, thing.id),), f"Is it about the size of {thing.phrase}?")
        return None

    def _compare(self, scale: Scale | None, less: bool, text: str) -> Query | None:
        if measure := _measure(text):
            quantity, value, other = measure
            scale = scale or (WEIGHT if quantity == "weight" else BULK)
            if scale.quantity != quantity:
                return None
            clause = self._beyond(scale, value)
        elif scale and (thing := self._yardstick(text, scale.quantity or "size")):
            clause, other = self._beyond_thing(scale, thing), _PHRASES.get(thing.id, thing.phrase)
        else:
            return None
        return Query(
            (clause.lesser() if less else clause,), f"Is it {scale.less if less else scale.more} than {other}?"
        )

    def _beyond(self, scale: Scale, value: float) -> Clause:
        if scale in (HEIGHT, WIDTH):
            return Clause(Test.HEIGHT if scale is HEIGHT else Test.WIDTH, "", value=value)
        return self._rules.clause(Threshold("weight" if scale is WEIGHT else "size", ">", value))

    def _beyond_thing(self, scale: Scale, thing: Thing) -> Clause:
        if scale is BULK:
            return self._rules.clause(BiggerThan(thing.id))
        if scale in (WEIGHT, LENGTH):
            return self._beyond(scale, thing.numbers[scale.quantity].middle)
        return Clause({HEIGHT: Test.HEIGHT, WIDTH: Test.WIDTH, SPEED: Test.FASTER}[scale], thing.id)

    def _yardstick(self, text: str, quantity: str) -> Thing | None:
        bare = _DETERMINER.sub("", text)
        article = "a " if text.startswith(("a ", "an ", "my ", "your ")) else ""
        for name in (_STAND_INS.get(bare), text, article + bare):
            for thing in self._names.senses(name) if name else ():
                # "Bigger than a car or red" means no character called Red.
                if thing.realm == "fiction" and thing.name.endswith(")") and self._names.is_everyday(bare):
                    continue
                if (span := thing.numbers.get(quantity)) and span.applies:
                    return thing
        return None


def _measure(text: str) -> tuple[str, float, str] | None:
    if match := _MEASURE.fullmatch(text):
        amount = number(match[1] or "1")
        for spellings, (quantity, factor, unit) in _UNITS.items():
            if re.fullmatch(spellings, match[2]):
                return quantity, round(amount * factor, 6), f"{amount:g} {unit}"
    return None
