"""Comparisons that no single number settles: height, width, speed, and what fits in what.

The base holds only a thing's longest dimension, so its shape bounds the others. Where bounds overlap, it is unknown.
"""

from engine import facts
from engine.facts import CLOSE, Fact, Span
from engine.knowledge import Knowledge, Thing

# A thing surely fits where the other is this many times its size, since no container is all room.
ROOMY = 2
# The kilos of folded stuff that go in a container a metre long: 200 g for a pocket.
PACKED = 50
# Things are about one size within the first factor, and surely not beyond the second.
ALIKE, UNLIKE = 1.5, 2.5


def extent(knowledge: Knowledge, thing: Thing, dimension: str) -> Span | None:
    """The bounds of its `height` or `width`."""
    size = thing.numbers.get("size")
    if size is None or not size.applies:
        return size
    upright = _fact(knowledge, thing, "upright")
    if dimension == "height" and upright is Fact.YES:
        return size
    if Fact.YES in (_fact(knowledge, thing, "flat"), _fact(knowledge, thing, "long_thin")) or size.low > 100:
        least, most = 0.001, 1.0
    elif dimension == "height":
        least, most = (0.15, 0.8) if upright is Fact.NO else (0.1, 1.0)
    else:
        least, most = (0.1, 0.8) if upright is Fact.YES else (0.1, 1.0)
    return Span(size.low * least, size.high * most)


def exceeds(knowledge: Knowledge, thing: Thing, dimension: str, other: Thing | float) -> Fact:
    """Whether it is taller, or wider, than another thing or so many metres."""
    own = extent(knowledge, thing, dimension)
    line = extent(knowledge, other, dimension) if isinstance(other, Thing) else Span(other, other)
    if own is None or line is None or not line.applies:
        return Fact.UNKNOWN
    if not own.applies:
        return Fact.NO
    is_exact = not isinstance(other, Thing) or line == other.numbers["size"]
    low, high = (line.middle, line.middle) if is_exact else (line.low, line.high)
    if own.low > high * CLOSE or own.high * CLOSE <= low:
        return Fact(own.low > high)
    return Fact.VARIES if is_exact and own == thing.numbers["size"] else Fact.UNKNOWN


def fits(knowledge: Knowledge, thing: Thing, container: Thing) -> Fact:
    size, room = thing.numbers.get("size"), container.numbers["size"]
    if size is None or not size.applies:
        return Fact.UNKNOWN if size is None else Fact.NO
    if size.low > room.middle * CLOSE:
        return Fact.VARIES if _packs_into(knowledge, thing, room.middle) else Fact.NO
    return Fact.YES if size.high * ROOMY <= room.middle else Fact.VARIES


def _packs_into(knowledge: Knowledge, thing: Thing, room: float) -> bool:
    """What folds or coils is limited by its bulk, and not by its length."""
    weight = thing.numbers.get("weight")
    is_light = weight is not None and weight.applies and weight.low <= PACKED * room**3
    return is_light and any(_fact(knowledge, thing, trait) is Fact.YES for trait in ("folds", "flexible"))


def about_as_big(thing: Thing, other: Thing) -> Fact:
    def exceeds_times(factor: float) -> Fact:
        return facts.bigger(thing.numbers, facts.scaled(other.numbers, factor))

    least = exceeds_times(1 / UNLIKE)
    if least in (Fact.NO, Fact.UNKNOWN):
        return least
    if exceeds_times(UNLIKE) is Fact.YES:
        return Fact.NO
    is_alike = exceeds_times(ALIKE * CLOSE) is Fact.NO and exceeds_times(1 / (ALIKE * CLOSE)) is Fact.YES
    return Fact.YES if is_alike else Fact.VARIES


def is_quick(knowledge: Knowledge, thing: Thing) -> bool | None:
    """True for what is known for speed, False for what is slow or stays put, and None between."""
    if _fact(knowledge, thing, "fast") is Fact.YES:
        return True
    stays = all(_fact(knowledge, thing, trait) is Fact.NO for trait in ("moves", "fast", "vehicle", "thrown"))
    return False if stays or _fact(knowledge, thing, "slow") is Fact.YES else None


def faster(knowledge: Knowledge, thing: Thing, other: Thing) -> Fact:
    own, theirs = is_quick(knowledge, thing), is_quick(knowledge, other)
    if own is False and _fact(knowledge, thing, "moves") is Fact.NO:
        return Fact.NO
    if own is False and theirs is None and _fact(knowledge, other, "runs") is Fact.YES:
        return Fact.NO
    if theirs is False and own is None and _fact(knowledge, thing, "runs") is Fact.YES:
        return Fact.YES
    return Fact.UNKNOWN if own is None or theirs is None or own == theirs else Fact(own)


def _fact(knowledge: Knowledge, thing: Thing, trait: str) -> Fact:
    return knowledge.fact(thing.id, trait) if trait in knowledge.trait_index else Fact.UNKNOWN
