"""Compile the text files into the engine's arrays."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.facts import Fact
from engine.knowledge import KIND, BiggerThan, Knowledge, Pool, Thing, Trait
from kb.derived import derive
from kb.entries import DATA, Entry, Problem, Source, read_source, split_emoji
from kb.estimates import estimate_odds
from kb.labels import Label, Labels
from kb.logic import with_logic
from kb.rules import apply_rule
from kb.scopes import applying, scope_table
from kb.taxonomy import Node, Taxonomy
from kb.twins import find_twins
from kb.vocabulary import Vocabulary, read_redirects, read_vocabulary

# A class or a family's value becomes one of the genie's own questions once this many things have it.
ASKABLE_MEMBERS = 3
# A class varies in a trait when at least this share of its members go against it.
DISSENT = 0.25
# Secrets are familiar, and few of their written traits are unknown or vary.
POOL_FAME = {Pool.DAILY: 6, Pool.PRACTICE: 5}
POOL_MAX_VAGUE = 0.2
POOL_MAX_KINDS = 20
_FACTS = {
    Label.YES: Fact.YES,
    Label.JUST_YES: Fact.YES,
    Label.NO: Fact.NO,
    Label.JUST_NO: Fact.NO,
    Label.UNLISTED: Fact.NO,
    Label.VARIES: Fact.VARIES,
}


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
    # Ties in fame are broken by a hash, so that no realm or letter comes first.
    nodes = sorted(
        (node for node in taxonomy.things() if node.id not in left_out),
        key=lambda node: (-node.fame, zlib.crc32(node.id.encode())),
    )
    members = _members(nodes)
    written = np.array([_complete(node, taxonomy) for node in nodes], np.int8).reshape(
        len(nodes), len(vocabulary.traits)
    )
    _vary_classes(written, nodes, members, vocabulary)
    derive(written, taxonomy.labeller.column, vocabulary.derivations)
    kind_traits, kinds = _kind_columns(nodes, taxonomy)

    labels = np.hstack([written, kinds])
    traits = [with_logic(trait, taxonomy) for trait in vocabulary.traits.values()] + kind_traits
    is_open = np.array([trait.group == KIND or trait.group in vocabulary.families for trait in traits], bool)
    askable = ~is_open | ((labels == Label.YES).sum(axis=0) >= ASKABLE_MEMBERS)
    facts = np.array([_FACTS.get(label, Fact.UNKNOWN) for label in Label], np.int8)[labels]
    vague = (facts[:, ~is_open] >= Fact.VARIES).mean(axis=1)

    kind_realms = _kind_realms(nodes, taxonomy)
    in_scope, scope_of = scope_table(nodes, list(compress(traits, askable)), taxonomy)
    order = np.argsort(~askable, kind="stable")
    knowledge = Knowledge(
        things=tuple(
            _thing(node, kind_realms, vague[row], len(members.get(node.id, ()))) for row, node in enumerate(nodes)
        ),
        traits=tuple(traits[column] for column in order),
        realms=vocabulary.realms,
        facts=np.ascontiguousarray(facts[:, order]),
        odds=estimate_odds(labels[:, askable], [node.lineage for node in nodes], is_open[askable]),
        in_scope=in_scope,
        scope_of=scope_of,
        retired_things=retired,
        retired_traits=vocabulary.retired | {f"{KIND}.{old}": f"{KIND}.{new}" for old, new in retired.items()},
    )
    return Compiled(
        _without_twin_secrets(knowledge), source.problems, taxonomy.entries, source.of("trait", "value"), unsound
    )


def _members(nodes: list[Node]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for row, node in enumerate(nodes):
        for ancestor in node.lineage:
            members[ancestor].append(row)
    return dict(members)


def _complete(node: Node, taxonomy: Taxonomy) -> Labels:
    """Fill what no entry states: from rules, then from groups that were checked or do not apply."""
    labels, labeller = node.labels.copy(), taxonomy.labeller
    default = labeller.blank()
    for group, applies in applying(node, taxonomy.vocabulary).items():
        if group in node.checked:
            default[labeller.columns_of[group]] = Label.UNLISTED
        elif not applies:
            default[labeller.columns_of[group]] = Label.NO
    for column, rule in labeller.rules:
        default[column] = apply_rule(rule, node, taxonomy)
    return np.where(labels == Label.UNSET, default, labels)


def _vary_classes(labels: Labels, nodes: list[Node], members: dict[str, list[int]], vocabulary: Vocabulary) -> None:
    """A default for the members is not the truth about the class: some mammals are pets."""
    groups = [trait.group for trait in vocabulary.traits.values()]
    # Shoes are ancient even if most kinds of shoe are not.
    written = np.array([trait.rule is None for trait in vocabulary.traits.values()], bool)
    share_of_yes = np.select([labels == Label.YES, labels == Label.VARIES], [1, 0.5], 0).astype(np.float32)
    known = np.isin(labels, [Label.YES, Label.NO, Label.VARIES, Label.UNLISTED])
    for row, node in enumerate(nodes):
        if node.id not in members:
            continue
        rows = [row, row, *members[node.id]]
        share = share_of_yes[rows].sum(axis=0) / np.maximum(known[rows].sum(axis=0), 1)
        differs = written & known[row] & (np.abs(share - share_of_yes[row]) >= DISSENT)
        differs[node.decided] = False
        differs[np.isin(groups, list(node.entry.fields))] = False
        labels[row, differs] = Label.VARIES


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
    traits = [
        Trait(
            f"{KIND}.{node.id}",
            f"Is it {node.phrase}?",
            KIND,
            settled_by_yes=tuple(f"{KIND}.{above}" for above in node.lineage if above in column_of),
            settled_by_no=tuple(f"{KIND}.{below.id}" for below in classes if node.id in below.lineage),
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


def _thing(node: Node, kind_realms: dict[str, set[str]], vague: float, kinds: int) -> Thing:
    entry, own_kind = node.entry, f"{KIND}.{node.id}"
    earned = max((pool for pool, fame in POOL_FAME.items() if node.fame >= fame), default=Pool.NEVER)
    return Thing(
        id=node.id,
        name=node.name,
        phrase=node.phrase,
        emoji=split_emoji(entry.title)[1],
        realm=node.realm,
        fame=node.fame,
        about=entry.text("about"),
        aliases=tuple(entry.items("aka", ",")),
        numbers=node.numbers,
        lineage=node.lineage,
        kind_trait=entry.text("asks") or (own_kind if node.id in kind_realms else None),
        kind_realms=frozenset(kind_realms.get(node.id, ())),
        pool=min(node.pool, earned) if vague <= POOL_MAX_VAGUE and kinds <= POOL_MAX_KINDS else Pool.NEVER,
    )


def _without_twin_secrets(knowledge: Knowledge) -> Knowledge:
    """No question leads from a thing to its less famous twin, so that one would be an unfair secret."""
    hidden_by_twin = {second for _, second, _ in find_twins(knowledge)}
    things = [replace(t, pool=Pool.NEVER) if row in hidden_by_twin else t for row, t in enumerate(knowledge.things)]
    return replace(knowledge, things=tuple(things))
