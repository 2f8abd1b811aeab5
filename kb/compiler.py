"""Compile the text files into the engine's arrays."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import KIND, BiggerThan, Knowledge, Thing, Trait
from kb.defaults import complete
from kb.dictionary import word_frequencies
from kb.entries import DATA, Entry, Problem, Source, read_source, split_emoji
from kb.estimates import estimate_odds
from kb.labels import Label
from kb.logic import with_logic
from kb.neighbours import blend_with_neighbours
from kb.pools import with_fair_secrets
from kb.popularity import popularity
from kb.scopes import scope_table
from kb.taxonomy import Node, Taxonomy
from kb.vocabulary import read_redirects, read_vocabulary

# A class or a family's value becomes one of the genie's own questions once this many things have it.
ASKABLE_MEMBERS = 3
_SURE = {
    Label.YES: Fact.YES,
    Label.JUST_YES: Fact.YES,
    Label.NO: Fact.NO,
    Label.JUST_NO: Fact.NO,
    Label.UNLISTED: Fact.NO,
    Label.VARIES: Fact.VARIES,
}
_FACTS = np.array([_SURE.get(label, Fact.UNKNOWN) for label in Label], np.int8)


@dataclass(frozen=True)
class Compiled:
    knowledge: Knowledge
    problems: list[Problem]
    entries: dict[str, Entry]
    trait_entries: dict[str, Entry]
    quarantined: list[str]


def compile_base(folder: Path = DATA, *, quarantine: bool = True) -> Compiled:
    """Things whose entry, or an ancestor's, has an error are left out unless `quarantine` is off."""
    return compile_source(read_source(folder), quarantine=quarantine)


def compile_source(source: Source, only: Collection[str] | None = None, *, quarantine: bool = True) -> Compiled:
    """With `only`, the base holds just those things and what they refer to."""
    vocabulary = read_vocabulary(source)
    yardsticks = [trait.rule.thing for trait in vocabulary.traits.values() if isinstance(trait.rule, BiggerThan)]
    taxonomy = Taxonomy(source, vocabulary, None if only is None else [*only, *yardsticks])
    retired = read_redirects(taxonomy.entries)
    for trait_id, entry in source.of("trait").items():
        trait = vocabulary.traits.get(trait_id)
        if trait and isinstance(trait.rule, BiggerThan) and trait.rule.thing not in taxonomy.nodes:
            entry.complain(f"no thing '{trait.rule.thing}'", "rule")

    unsound = [node.id for node in taxonomy.things() if not taxonomy.is_sound(node)]
    left_out = set(unsound if quarantine else ())
    # A part of the base is compiled only to look at its facts, so it can do without the finer points.
    frequencies = word_frequencies() if only is None else {}
    popular = {node.id: popularity(node.name, node.fame, frequencies) for node in taxonomy.things()}
    # Ties are broken by a hash, so that no realm or letter comes first.
    nodes = sorted(
        (node for node in taxonomy.things() if node.id not in left_out),
        key=lambda node: (-popular[node.id], zlib.crc32(node.id.encode())),
    )
    kind_traits, kinds = _kind_columns(nodes, taxonomy)
    labels = np.hstack([complete(nodes, taxonomy), kinds])
    traits = [with_logic(trait, taxonomy) for trait in vocabulary.traits.values()] + kind_traits
    is_open = np.array([trait.group == KIND or trait.group in vocabulary.families for trait in traits], bool)
    askable = ~is_open | (np.count_nonzero(labels == Label.YES.value, axis=0) >= ASKABLE_MEMBERS)
    order, count = np.argsort(~askable, kind="stable"), int(askable.sum())
    labels, is_open, traits = labels.take(order, axis=1), is_open[order], [traits[column] for column in order]

    kind_realms = _kind_realms(nodes, taxonomy)
    in_scope, scope_of = scope_table(nodes, traits[:count], taxonomy)
    odds = estimate_odds(labels[:, :count], [node.lineage for node in nodes], is_open[:count])
    knowledge = Knowledge(
        things=tuple(_thing(node, kind_realms, popular[node.id]) for node in nodes),
        traits=tuple(traits),
        realms=vocabulary.realms,
        facts=_FACTS[labels],
        odds=blend_with_neighbours(odds, [node.realm for node in nodes]) if only is None else odds,
        in_scope=in_scope,
        scope_of=scope_of,
        retired_things=retired,
        retired_traits=vocabulary.retired | {f"{KIND}.{old}": f"{KIND}.{new}" for old, new in retired.items()},
    )
    return Compiled(
        with_fair_secrets(knowledge), source.problems, taxonomy.entries, source.of("trait", "value"), unsound
    )


def _kind_columns(nodes: list[Node], taxonomy: Taxonomy) -> tuple[list[Trait], NDArray[np.int8]]:
    """One question for each thing that has kinds under it."""
    memberships = [_memberships(node, taxonomy) for node in nodes]
    has_kinds = {kind for kinds in memberships for kind in kinds}
    classes = [node for node in nodes if node.id in has_kinds and not node.entry.text("asks")]
    column_of = {node.id: column for column, node in enumerate(classes)}
    row_of = {node.id: row for row, node in enumerate(nodes)}
    labels = np.zeros((len(nodes), len(classes)), np.int8)
    for row, kinds in enumerate(memberships):
        for kind in kinds.keys() & column_of.keys():
            labels[row, column_of[kind]] = Label.YES if kinds[kind] else Label.VARIES
    for column, node in enumerate(classes):
        labels[[row_of[ancestor] for ancestor in node.lineage if ancestor in row_of], column] = Label.VARIES
        labels[row_of[node.id], column] = Label.YES
    below = defaultdict(list)
    for node in classes:
        for ancestor in node.lineage:
            below[ancestor].append(f"{KIND}.{node.id}")
    traits = [
        Trait(
            f"{KIND}.{node.id}",
            f"Is it {node.phrase}?",
            KIND,
            settled_by_yes=tuple(f"{KIND}.{above}" for above in node.lineage if above in column_of),
            settled_by_no=tuple(below[node.id]),
        )
        for node in classes
    ]
    return traits, labels


def _memberships(node: Node, taxonomy: Taxonomy) -> dict[str, bool]:
    kinds: dict[str, bool] = {}
    for other, always in sorted(node.also.items(), key=lambda pair: pair[1]):
        kinds |= dict.fromkeys((*taxonomy.nodes[other].lineage, other), always)
    return kinds | dict.fromkeys(node.lineage, True)


def _kind_realms(nodes: list[Node], taxonomy: Taxonomy) -> dict[str, set[str]]:
    """A true class is one in every realm; a thing that others name in `also`, only in the realms of those others."""
    realms: dict[str, set[str]] = defaultdict(set)
    for node in nodes:
        for kind, always in _memberships(node, taxonomy).items():
            realms[kind] |= {node.realm} if always else set()
        for kind in (*node.lineage, node.id) if node.entry.text("asks") else node.lineage:
            realms[kind].update(taxonomy.vocabulary.realms)
    return dict(realms)


def _thing(node: Node, kind_realms: dict[str, set[str]], popular: float) -> Thing:
    entry, own_kind = node.entry, f"{KIND}.{node.id}"
    return Thing(
        id=node.id,
        name=node.name,
        phrase=node.phrase,
        emoji=split_emoji(entry.title)[1],
        realm=node.realm,
        fame=node.fame,
        about=entry.text("about"),
        aliases=tuple(entry.items("aka", ",")),
        numbers={_shared(quantity): _shared(span) for quantity, span in node.numbers.items()},
        lineage=_shared(node.lineage),
        kind_trait=entry.text("asks") or (own_kind if node.id in kind_realms else None),
        kind_realms=_shared(frozenset(kind_realms.get(node.id, ()))),
        pool=node.pool,
        popularity=popular,
    )


@cache
def _shared(value: Any) -> Any:
    """The first that equals it. Thousands of things then hold one copy."""
    return value
