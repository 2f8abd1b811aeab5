"""Label the traits that are computed from a thing's numbers."""

from engine.facts import Fact, Span, bigger, compare
from engine.knowledge import BiggerThan, Rule
from kb.labels import Label
from kb.taxonomy import Node, Taxonomy

# Players misjudge a size or a weight by up to this factor, and a date by some years and a share of its age.
MISJUDGED = 1.5
MISDATED_YEARS, MISDATED_SHARE = 2, 0.12
_PRESENT = 2025


def apply_rule(rule: Rule, node: Node, taxonomy: Taxonomy) -> Label:
    if isinstance(rule, BiggerThan):
        yardstick = taxonomy.nodes.get(rule.thing)
        if yardstick is node:
            return Label.NO
        numbers = yardstick.numbers if yardstick else {}
        fact, *nearby = (
            bigger(node.numbers, {name: _scaled(span, name, factor) for name, span in numbers.items()})
            for factor in (1, MISJUDGED, 1 / MISJUDGED)
        )
    else:
        values = _nearby(rule.quantity, rule.value)
        fact, *nearby = (compare(node.numbers, rule.quantity, rule.relation, value) for value in (rule.value, *values))
    if fact in (Fact.YES, Fact.NO) and any(other is not fact for other in nearby):
        return Label.JUST_YES if fact is Fact.YES else Label.JUST_NO
    return Label(fact)


def _scaled(span: Span, quantity: str, factor: float) -> Span:
    factor = factor**3 if quantity == "weight" else factor
    return Span(span.low * factor, span.high * factor)


def _nearby(quantity: str, value: float) -> tuple[float, ...]:
    if quantity in ("size", "weight"):
        return value * MISJUDGED, value / MISJUDGED
    if quantity in ("year", "died"):
        years = MISDATED_YEARS + MISDATED_SHARE * abs(_PRESENT - value)
        return value - years, value + years
    return ()
