"""Which questions an answer settles, so that the genie does not ask them."""

from engine.knowledge import BiggerThan, Threshold, Trait
from engine.values import replace
from kb.taxonomy import Taxonomy


def with_logic(trait: Trait, taxonomy: Taxonomy) -> Trait:
    vocabulary = taxonomy.vocabulary
    by_yes = vocabulary.implies[trait.id] | vocabulary.excludes[trait.id]
    by_no = set(vocabulary.implied_by[trait.id])
    if own := _threshold(trait, taxonomy):
        for other in vocabulary.traits.values():
            theirs = _threshold(other, taxonomy)
            if theirs and theirs != own and theirs.quantity == own.quantity:
                by_yes |= {other.id} if _decides(own, True, theirs) else set()
                by_no |= {other.id} if _decides(own, False, theirs) else set()
    return replace(trait, settled_by_yes=tuple(sorted(by_yes)), settled_by_no=tuple(sorted(by_no)))


def _threshold(trait: Trait, taxonomy: Taxonomy) -> Threshold | None:
    if not isinstance(trait.rule, BiggerThan):
        return trait.rule
    yardstick = taxonomy.nodes.get(trait.rule.thing)
    size = yardstick.numbers.get("size") if yardstick else None
    return Threshold("size", ">", size.middle) if size else None


def _decides(told: Threshold, yes: bool, other: Threshold) -> bool:
    if told.relation == "=":
        return yes
    is_above = (told.relation == ">") == yes
    return other.value < told.value if is_above else other.value > told.value
