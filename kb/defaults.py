"""Fill what no entry states: from rules, from groups that were checked or do not apply, and from a class's members."""

from collections import defaultdict

import numpy as np

from engine.knowledge import BiggerThan, Rule
from kb.derived import derive
from kb.labels import Label, Labels
from kb.rules import apply_rule
from kb.scopes import applying
from kb.taxonomy import Node, Taxonomy

# A class varies in a trait when at least this share of its members, weighed by their fame, go against it.
DISSENT = 0.25
_SHARE_OF_YES = np.array([{Label.YES: 1, Label.VARIES: 0.5}.get(label, 0) for label in Label], np.float32)
_KNOWN = np.array([label in (Label.YES, Label.NO, Label.VARIES, Label.UNLISTED) for label in Label], np.float32)


def complete(nodes: list[Node], taxonomy: Taxonomy) -> Labels:
    """The labels of these things, for every written trait and family value."""
    labeller = taxonomy.labeller
    labels = np.empty((len(nodes), len(labeller.column)), np.int8)
    # Siblings share their groups, and many things their numbers, so each case is worked out once.
    by_groups: dict[object, Labels] = {}
    for row, node in enumerate(nodes):
        scopes = applying(node, taxonomy)
        if (key := (scopes, node.checked)) not in by_groups:
            by_groups[key] = _from_groups(scopes, node.checked, taxonomy)
        labels[row] = by_groups[key]
    _apply_rules(labels, nodes, taxonomy)
    for row, node in enumerate(nodes):
        np.copyto(labels[row], node.labels, where=node.labels != Label.UNSET.value)
    _vary_classes(labels, nodes, taxonomy)
    derive(labels, labeller.column, taxonomy.vocabulary.derivations)
    return labels


def _from_groups(applies: frozenset[str], checked: frozenset[str], taxonomy: Taxonomy) -> Labels:
    default = taxonomy.labeller.blank()
    for group, columns in taxonomy.labeller.columns_of.items():
        if group in checked or group not in applies:
            default[columns] = Label.UNLISTED if group in checked else Label.NO
    return default


def _apply_rules(labels: Labels, nodes: list[Node], taxonomy: Taxonomy) -> None:
    by_quantities: dict[tuple[str, ...], dict[int, Rule]] = defaultdict(dict)
    for column, rule in taxonomy.labeller.rules:
        by_quantities[("size", "weight") if isinstance(rule, BiggerThan) else (rule.quantity,)][column] = rule
    for quantities, rules in by_quantities.items():
        yardsticks = {rule.thing for rule in rules.values() if isinstance(rule, BiggerThan)}
        alike = defaultdict(list)
        for row, node in enumerate(nodes):
            alike[node.id in yardsticks and node.id, *map(node.numbers.get, quantities)].append(row)
        for rows in alike.values():
            labels[np.ix_(rows, list(rules))] = [apply_rule(rule, nodes[rows[0]], taxonomy) for rule in rules.values()]


def _vary_classes(labels: Labels, nodes: list[Node], taxonomy: Taxonomy) -> None:
    """A default for the members is not the truth about the class: some mammals are pets."""
    members, labeller = defaultdict(list), taxonomy.labeller
    for row, node in enumerate(nodes):
        for ancestor in node.lineage:
            members[ancestor].append(row)
    # Shoes are ancient even if most kinds of shoe are not.
    written = np.array([trait.rule is None for trait in taxonomy.vocabulary.traits.values()], bool)
    weights = np.array([1.5**node.fame for node in nodes], np.float32)
    varying = {}
    for row, node in enumerate(nodes):
        if node.id not in members:
            continue
        yes, known = np.zeros((2, labels.shape[1]), np.float32)
        for rows in np.array_split([row, *members[node.id]], len(members[node.id]) // 256 + 1):
            yes += np.einsum("i,ij->j", weights[rows], _SHARE_OF_YES.take(labels[rows]))
            known += np.einsum("i,ij->j", weights[rows], _KNOWN.take(labels[rows]))
        against = np.abs(yes / np.maximum(known, 1) - _SHARE_OF_YES[labels[row]])
        varying[row] = differs = written & (_KNOWN[labels[row]] > 0) & (against >= DISSENT)
        differs[node.decided] = False
        for family in taxonomy.vocabulary.families.keys() & node.entry.fields.keys():
            differs[labeller.columns_of[family]] = False
    for row, differs in varying.items():
        labels[row, differs] = Label.VARIES
