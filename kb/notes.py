"""The part of the content report that fails nothing, and says where the base could be better."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from engine.facts import Fact
from engine.knowledge import Knowledge, Pool
from engine.words import fold, unqualified
from kb.compiler import Compiled
from kb.twins import find_twins

SHOWN = 10
# A profile is thin with fewer sure yeses than this, not counting computed ones, or with no facts of its own.
THIN = 6
# A class is crowded with more members than this directly under it, where defaults can do little.
CROWDED = 100
_NO_FACTS = {"is", "fame", "aka", "about", "secret", "realm", "was", "asks"}


def notes(base: Compiled) -> list[str]:
    return [
        *_totals(base.knowledge),
        *_twins(base),
        *_thin_profiles(base),
        *_shared_names(base.knowledge),
        *_balance(base.knowledge),
        *_listed("Quarantined", [base.entries[id_].place for id_ in base.quarantined]),
    ]


def _listed(title: str, items: Iterable[str], count: str = "") -> Iterator[str]:
    items = list(items)
    yield f"{title}: {count or len(items)}"
    yield from (f"  {item}" for item in items[:SHOWN])


def _totals(knowledge: Knowledge) -> Iterator[str]:
    things, asked = knowledge.things, knowledge.facts[:, : knowledge.askable]
    realms = Counter(thing.realm for thing in things)
    yield f"{len(things)} things: " + ", ".join(f"{realm} {count}" for realm, count in realms.most_common())
    yield (
        f"{sum('.' not in trait.id for trait in knowledge.traits)} traits; with classes and families' values, "
        f"{knowledge.askable} questions that the genie asks and {len(knowledge.traits)} that it answers"
    )
    shares = (f"{fact.name.lower()} {np.count_nonzero(asked == fact.value) / max(asked.size, 1):.1%}" for fact in Fact)
    yield f"Facts: {', '.join(shares)}"
    yield f"Secrets: {len(knowledge.pool(Pool.DAILY))} for the daily, {len(knowledge.pool(Pool.PRACTICE))} for practice"


def _twins(base: Compiled) -> Iterator[str]:
    things = base.knowledge.things
    pairs = [(things[first].id, things[second].id) for first, second, _ in find_twins(base.knowledge)]
    count = len({id_ for pair in pairs for id_ in pair})
    lines = (f"{base.entries[second].place}: {second} / {first}" for first, second in pairs)
    return _listed(
        "Things with a twin that no sure fact separates", lines, f"{count} ({count / max(len(things), 1):.1%})"
    )


def _thin_profiles(base: Compiled) -> Iterator[str]:
    knowledge = base.knowledge
    written = np.flatnonzero([trait.rule is None for trait in knowledge.traits])
    yeses = np.count_nonzero(knowledge.facts[:, written] == Fact.YES.value, axis=1)
    entries = [base.entries[thing.id] for thing in knowledge.things]
    thin = (
        entry for entry, count in zip(entries, yeses, strict=True) if count < THIN or entry.fields.keys() <= _NO_FACTS
    )
    return _listed("Thin profiles", (f"{entry.place}: {entry.id}" for entry in thin))


def _shared_names(knowledge: Knowledge) -> Iterator[str]:
    senses: dict[tuple[str, str], list[str]] = {}
    for thing in knowledge.things:
        for name in {fold(name) for name in (unqualified(thing.name), *thing.aliases)}:
            senses.setdefault((name, thing.realm), []).append(thing.id)
    shared = (f"{name}: {' '.join(ids)}" for (name, _), ids in senses.items() if len(ids) > 1)
    return _listed("Names that several things of one realm share", shared)


def _balance(knowledge: Knowledge) -> Iterator[str]:
    members = Counter(thing.lineage[-1] for thing in knowledge.things)
    yield from _listed("Crowded classes", (f"{id_} {count}" for id_, count in members.most_common() if count > CROWDED))
    yeses = np.count_nonzero(np.asarray(knowledge.facts) == Fact.YES.value, axis=0)
    families: dict[str, Counter[str]] = {}
    for trait, count in zip(knowledge.traits, yeses.tolist(), strict=True):
        if "." in trait.id:
            families.setdefault(trait.group, Counter())[trait.id] = count
    for family, counts in families.items():
        ((commonest, most),), unused = counts.most_common(1), sum(not count for count in counts.values())
        yield f"Family {family}: {len(counts)} values, {unused} unused; the commonest is {commonest} ({most})"
    never = (
        trait.id for trait, count in zip(knowledge.traits, yeses, strict=True) if not count and "." not in trait.id
    )
    yield from _listed("Traits that are a yes for nothing", never)
