"""Questions about relatives: "is it in the cat family", "is it related to a wolf"."""

import re

from engine.knowledge import Knowledge, Thing
from engine.reading.names import Names

# These are far more than a family: a bear is not in "the mammal family" in the way that a wolf is a canine.
_TOO_WIDE = frozenset(
    {"animal", "mammal", "bird", "fish", "reptile", "amphibian", "invertebrate", "insect", "dinosaur", "fungus"}
    | {"plant", "tree", "flower", "bush"}
)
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
    if parent and parent.id not in _TOO_WIDE:
        return parent
    # A leash is related to dogs, and is no dog.
    return thing if thing.kind_trait and "family" in body else None
