"""Resolve each thing and class against its ancestors."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.facts import TERRAIN, Numbers
from engine.knowledge import Pool
from engine.values import replace
from kb.entries import Entry, Source, split_emoji
from kb.labels import LABEL_FIELDS, Labeller, Labels, no_such
from kb.namesakes import check_names, display_name
from kb.numbers import QUANTITIES, parse_span
from kb.vocabulary import Vocabulary

ROOT = "anything"
# Kilograms in a cubic metre of the densest metal.
DENSEST = 23_000
# Metres. Below this, a thing's numbers only say that it is tiny.
VISIBLE = 0.002
_FIELDS = {
    "is",
    "also",
    "fame",
    "aka",
    "about",
    "checked",
    "realm",
    "secret",
    "asks",
    "was",
    *LABEL_FIELDS,
    *QUANTITIES,
}


@dataclass(eq=False)
class Node:
    entry: Entry
    labels: Labels
    decided: list[int] = field(default_factory=list)
    lineage: tuple[str, ...] = ()
    # Second memberships; False where it is only sometimes one.
    also: dict[str, bool] = field(default_factory=dict)
    checked: frozenset[str] = frozenset()
    numbers: Numbers = field(default_factory=dict)
    realm: str = ""
    pool: Pool = Pool.DAILY
    fame: int = 0

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def phrase(self) -> str:
        return split_emoji(self.entry.title)[0]

    @property
    def name(self) -> str:
        return display_name(self.entry)


class Taxonomy:
    def __init__(self, source: Source, vocabulary: Vocabulary, only: Iterable[str] | None = None) -> None:
        """With `only`, it resolves those ids and what they refer to, which is far quicker than the whole."""
        self.vocabulary = vocabulary
        self.labeller = Labeller(vocabulary)
        self.entries = source.of("thing", "class")
        self.nodes: dict[str, Node] = {}
        self.groups_for: dict[str, list[str]] = defaultdict(list)
        for group, scope in vocabulary.scopes.items():
            for class_id in scope:
                self.groups_for[class_id].append(group)
        self._amendments: dict[str, list[Entry]] = defaultdict(list)
        for entry in source.entries:
            if entry.keyword == "amend":
                entry.allow(set(LABEL_FIELDS))
                self._amendments[entry.id].append(entry)
                if entry.id not in self.entries:
                    entry.complain(no_such("thing", entry.id, self.entries))
        for id_ in self.entries if only is None else only:
            if id_ in self.entries:
                self._resolve(self.entries[id_], ())
        while referred := {other for node in self.nodes.values() for other in node.also} - self.nodes.keys():
            for id_ in sorted(referred):
                self._resolve(self.entries[id_], ())
        check_names(entry for entry in self.entries.values() if entry.keyword == "thing")

    def things(self) -> list[Node]:
        return [node for node in self.nodes.values() if node.entry.keyword == "thing"]

    def is_sound(self, node: Node) -> bool:
        return not any(self.entries[id_].problems for id_ in (*node.lineage, node.id))

    def _resolve(self, entry: Entry, below: tuple[str, ...]) -> Node:
        if entry.id in self.nodes:
            return self.nodes[entry.id]
        entry.allow(_FIELDS | self.vocabulary.families.keys())
        node, parent_id = Node(entry, self.labeller.blank()), entry.text("is")
        if parent_id in (*below, entry.id):
            entry.complain(f"'{parent_id}' is its own ancestor", "is")
        elif parent_id in self.entries:
            parent = self._resolve(self.entries[parent_id], (*below, entry.id))
            node = replace(parent, entry=entry, lineage=(*parent.lineage, parent.id), fame=0)
        elif entry.id != ROOT:
            entry.complain(no_such("parent", parent_id, self.entries), "is")
        node.labels, node.decided = self.labeller.apply(entry, node.labels)
        for amendment in self._amendments.get(entry.id, ()):
            node.labels, decided = self.labeller.apply(amendment, node.labels)
            node.decided = node.decided + decided
        self._read_numbers(node)
        self._read_links(node)
        self._read_standing(node)
        self.nodes[entry.id] = node
        return node

    def _read_numbers(self, node: Node) -> None:
        node.numbers = dict(node.numbers)
        for quantity in QUANTITIES:
            if text := node.entry.text(quantity):
                try:
                    node.numbers[quantity] = parse_span(quantity, text)
                except ValueError as error:
                    node.entry.complain(str(error), quantity)
        born, died = node.numbers.get("year"), node.numbers.get("died")
        if born and died and died.applies and died.high < born.low:
            node.entry.complain("it died before its year", "died")
        size, weight = node.numbers.get("size"), node.numbers.get("weight")
        is_solid = size and weight and size.applies and weight.applies and VISIBLE < size.high < TERRAIN
        if size and weight and is_solid and weight.low > DENSEST * size.high**3:
            node.entry.complain("nothing of this size weighs so much; check the units", "weight")

    def _read_links(self, node: Node) -> None:
        entry = node.entry
        for word in entry.items("also"):
            other = word.lstrip("~")
            if other in self.entries:
                node.also = node.also | {other: not word.startswith("~")}
            else:
                entry.complain(no_such("thing", other, self.entries), "also")
        for group in entry.items("checked"):
            if group in self.vocabulary.scopes:
                node.checked |= {group}
            else:
                entry.complain(no_such("group", group, self.vocabulary.scopes), "checked")
        if (asks := entry.text("asks")) and asks not in self.vocabulary.traits:
            entry.complain(no_such("trait", asks, self.vocabulary.traits), "asks")

    def _read_standing(self, node: Node) -> None:
        entry = node.entry
        node.realm = entry.text("realm") or node.realm
        if secret := entry.text("secret"):
            if secret.upper() in Pool.__members__:
                node.pool = Pool[secret.upper()]
            else:
                entry.complain("secret is never, practice or daily", "secret")
        if entry.keyword != "thing":
            return
        if node.realm not in self.vocabulary.realms:
            entry.complain(no_such("realm", node.realm, self.vocabulary.realms), "realm")
        if re.fullmatch("[1-9]", entry.text("fame")):
            node.fame = int(entry.text("fame"))
        else:
            entry.complain("a thing needs a fame from 1 to 9", "fame")
        if not split_emoji(entry.title)[1]:
            entry.complain("end the title with an emoji")
        if not entry.text("about"):
            entry.complain("a thing needs a line 'about' it")
