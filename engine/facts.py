"""What is known of one thing and one trait, and how numbers turn into that."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Quantity = Literal["size", "weight", "year", "died", "legs", "wheels"]
Relation = Literal["<", ">", "="]

# Players judge sizes by eye, so anything within this factor is "sometimes".
CLOSE = 1.2
WATER_DENSITY = 1000.0
# From this many metres up, "bigger" means area, of which length says little: Chile is longer than Mexico.
TERRAIN, TERRAIN_CLOSE = 1000, 5


class Fact(IntEnum):
    NO = 0
    YES = 1
    VARIES = 2
    UNKNOWN = 3

    def negated(self) -> "Fact":
        return {Fact.NO: Fact.YES, Fact.YES: Fact.NO}.get(self, self)


@dataclass(frozen=True, slots=True)
class Span:
    """A range of metres, kilograms, years or a count."""

    low: float
    high: float

    @property
    def applies(self) -> bool:
        return self.low <= self.high

    @property
    def middle(self) -> float:
        return math.sqrt(self.low * self.high)


# The size of an idea: every comparison with it is a no.
NOT_APPLICABLE = Span(1, 0)

Numbers = dict[str, Span]


def compare(numbers: Numbers, quantity: Quantity, relation: Relation, value: float) -> Fact:
    """Say whether a thing's quantity is below, above or equal to a value."""
    span = numbers.get(quantity)
    if span is None:
        return Fact.UNKNOWN
    if not span.applies:
        return Fact.NO
    margin = CLOSE if quantity in ("size", "weight") else 1
    fact = _relate(span, relation, value, margin)
    # A range of years is doubt about one date; other ranges are real variety.
    return Fact.UNKNOWN if fact is Fact.VARIES and quantity in ("year", "died") else fact


def bigger(numbers: Numbers, other: Numbers) -> Fact:
    """Compare bulk. Length alone would make a broom bigger than a washing machine."""
    size, other_size = numbers.get("size"), other.get("size")
    if size is None or other_size is None or not other_size.applies:
        return Fact.UNKNOWN
    if not size.applies:
        return Fact.NO
    weight, other_weight = numbers.get("weight"), other.get("weight")
    if weight and other_weight and weight.applies and other_weight.applies:
        size, other_size = _bulk(size, weight), _bulk(other_size, other_weight)
    elif min(size.low, other_size.low) >= TERRAIN:
        fact = _relate(size, ">", other_size.middle, TERRAIN_CLOSE)
        return Fact.UNKNOWN if fact is Fact.VARIES else fact
    return _relate(size, ">", other_size.middle, CLOSE)


def scaled(numbers: Numbers, factor: float) -> Numbers:
    """The size and weight of the same thing, so many times as long."""
    factors = {"size": factor, "weight": factor**3}
    return {
        name: Span(span.low * factors[name], span.high * factors[name])
        for name, span in numbers.items()
        if name in factors
    }


def _bulk(size: Span, weight: Span) -> Span:
    def blend(length: float, mass: float) -> float:
        return math.sqrt(length * math.cbrt(mass / WATER_DENSITY))

    return Span(blend(size.low, weight.low), blend(size.high, weight.high))


def _relate(span: Span, relation: Relation, value: float, margin: float) -> Fact:
    low, high = span.low / margin, span.high * margin
    if relation == ">":
        always, never = low > value, high <= value
    elif relation == "<":
        always, never = high < value, low >= value
    else:
        always, never = low == high == value, not low <= value <= high
    return Fact.YES if always else Fact.NO if never else Fact.VARIES
