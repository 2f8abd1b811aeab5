"""Sizes, weights, years and counts as the text format writes them."""

import re

from engine.facts import NOT_APPLICABLE, Span

ANCIENT = -10_000
_UNITS = {
    "size": {"mm": 0.001, "cm": 0.01, "m": 1.0, "km": 1000.0},
    "weight": {"mg": 1e-6, "g": 0.001, "kg": 1.0, "t": 1000.0},
    "year": {"": 1.0, "bc": -1.0},
    "died": {"": 1.0, "bc": -1.0},
    "legs": {"": 1.0},
    "wheels": {"": 1.0},
}
QUANTITIES = tuple(_UNITS)
_NUMBER = r"(\d+(?:\.\d+)?(?:e[-+]?\d+)?) ?([a-z]*)"
_RANGE = re.compile(rf"{_NUMBER}(?: ?[-–] ?{_NUMBER})?")


def parse_span(quantity: str, text: str) -> Span:
    if text == "none":
        return NOT_APPLICABLE
    units = _UNITS[quantity]
    match = _RANGE.fullmatch(text.lower().replace("ancient", f"{-ANCIENT}bc"))
    if match:
        low, low_unit, high, high_unit = match.groups()
        if high is None:
            high, high_unit = low, low_unit
        low_unit = low_unit or high_unit
        if low_unit in units and high_unit in units:
            span = Span(float(low) * units[low_unit], float(high) * units[high_unit])
            if span.applies and (span.low > 0 or "" in units):
                return span
    named = ", ".join(unit for unit in units if unit)
    raise ValueError(f"'{text}' is no {quantity}: write a number or a rising range" + (f" ({named})" if named else ""))
