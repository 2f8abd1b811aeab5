"""Which questions are meant for which things."""

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import Indices, Trait
from kb.taxonomy import Node, Taxonomy


def applying(node: Node, taxonomy: Taxonomy) -> frozenset[str]:
    """The groups and families that apply to it."""
    return frozenset().union(*(taxonomy.groups_for.get(id_, ()) for id_ in (*node.lineage, node.id)))


def scope_table(nodes: list[Node], traits: list[Trait], taxonomy: Taxonomy) -> tuple[NDArray[np.bool_], Indices]:
    """A class's question is meant for its own realm: "Is it a mammal?" is true of a celebrity, but silly."""
    vocabulary = taxonomy.vocabulary
    groups, realms = list(vocabulary.scopes), list(vocabulary.realms)

    def column(trait: Trait) -> int:
        if trait.group in groups:
            return groups.index(trait.group)
        realm = taxonomy.nodes[trait.id.partition(".")[2]].realm
        return len(groups) + (realms.index(realm) if realm in realms else 0)

    table, position = np.zeros((len(nodes), len(groups) + len(realms)), bool), {id_: n for n, id_ in enumerate(groups)}
    for row, node in enumerate(nodes):
        table[row, [position[group] for group in applying(node, taxonomy)]] = True
        table[row, len(groups) :] = [node.realm == realm for realm in realms]
    return table, np.array([column(trait) for trait in traits], np.intp)
