"""Which questions are meant for which things."""

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import Indices, Trait
from kb.taxonomy import Node, Taxonomy
from kb.vocabulary import Vocabulary


def applying(node: Node, vocabulary: Vocabulary) -> dict[str, bool]:
    """Whether each group and family applies to it."""
    classes = {*node.lineage, node.id}
    return {group: not scope.isdisjoint(classes) for group, scope in vocabulary.scopes.items()}


def scope_table(nodes: list[Node], traits: list[Trait], taxonomy: Taxonomy) -> tuple[NDArray[np.bool_], Indices]:
    """A class's question is meant for its own realm: "Is it a mammal?" is true of a celebrity, but silly."""
    vocabulary = taxonomy.vocabulary
    groups, realms = list(vocabulary.scopes), list(vocabulary.realms)

    def column(trait: Trait) -> int:
        if trait.group in groups:
            return groups.index(trait.group)
        realm = taxonomy.nodes[trait.id.partition(".")[2]].realm
        return len(groups) + (realms.index(realm) if realm in realms else 0)

    rows = [[*applying(node, vocabulary).values(), *(node.realm == realm for realm in realms)] for node in nodes]
    return np.array(rows, bool), np.array([column(trait) for trait in traits], np.intp)
