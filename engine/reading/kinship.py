"""Questions about relatives: "is it in the cat family", "is it related to a wolf"."""

import re

import numpy as np

from engine.facts import Fact
from engine.knowledge import Knowledge, Thing
from engine.reading.names import Names

# A family is the class above a thing only if that adds no more members than this. Mammals are no family of the bear.
MOST_RELATIVES = 70
_FAMILY = re.compile(
    r"(?:(?:an? )?(?:member of|part of|in|from|belongs? to) the (?:same family as (.+)|(.+) family)"
    r"|(?:closely )?related to (.+)|an? (?:close )?(?:relative|cousin) of (.+))"
)


def family_of(knowledge: Knowledge, names: Names, body: str) -> Thing | None:
    """The class that the words ask about. Only living things have families: "related to cars" asks something else."""
    match = _FAMILY.fullmatch(body)
    senses = names.senses(match[match.lastindex or 1]) if match else ()
    thing = next((sense for sense in senses if "living" in sense.lineage), None)
    if thing is None:
        return None
    above = (knowledge.thing(id_) for id_ in reversed(thing.lineage) if id_ in knowledge.thing_index)
    parent = next((ancestor for ancestor in above if ancestor.kind_trait), None)
    if parent and _members(knowledge, parent) - _members(knowledge, thing) <= MOST_RELATIVES and _is_family(parent):
        return parent
    # A leash is related to dogs, and is no dog.
    return thing if thing.kind_trait and "family" in body else None


def _is_family(ancestor: Thing) -> bool:
    """Birds and reptiles are more than families, however few of them the base holds."""
    return ancestor.id not in (
        "animal",
        "plant",
        "mammal",
        "bird",
        "fish",
        "reptile",
        "amphibian",
        "insect",
        "tree",
        "flower",
    )


def _members(knowledge: Knowledge, thing: Thing) -> int:
    if thing.kind_trait is None:
        return 1
    column = knowledge.facts[knowledge.in_realm(thing.realm), knowledge.trait_index[thing.kind_trait]]
    return int(np.count_nonzero(column == Fact.YES))
