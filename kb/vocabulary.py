"""The questions of the base: traits, their logic, and the values of open families."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import cast

from engine.facts import Quantity, Relation
from engine.knowledge import BiggerThan, Realm, Rule, Threshold, Trait
from kb.entries import Entry, Source, split_emoji
from kb.formulas import Derivation, operands, parse_derivation
from kb.numbers import QUANTITIES, parse_span


@dataclass
class Vocabulary:
    realms: dict[str, Realm] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)
    # For each group or family, the classes that it applies to.
    scopes: dict[str, set[str]] = field(default_factory=dict)
    # For each family, its values' trait ids, each with those that it lies in.
    families: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    implies: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    implied_by: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    excludes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    retired: dict[str, str] = field(default_factory=dict)
    # The traits that follow from other traits.
    derivations: dict[str, Derivation] = field(default_factory=dict)


def read_vocabulary(source: Source) -> Vocabulary:
    vocabulary = Vocabulary()
    for entry in source.of("realm").values():
        vocabulary.realms[entry.id] = Realm(entry.id, *split_emoji(entry.title))
    classes = source.of("thing", "class")
    for entry in source.of("group", "family").values():
        entry.allow({"for", "note", "say"})
        vocabulary.scopes[entry.id] = set(entry.items("for"))
        if not entry.items("for"):
            entry.complain("say which classes it is 'for'")
        for name in vocabulary.scopes[entry.id] - classes.keys():
            entry.complain(f"no class '{name}'", "for")
    _read_traits(source, vocabulary)
    _read_values(source, vocabulary)
    _close_logic(source, vocabulary)
    _read_derivations(source, vocabulary)
    vocabulary.retired = read_redirects(source.of("trait", "value"))
    return vocabulary


def read_redirects(entries: dict[str, Entry]) -> dict[str, str]:
    retired: dict[str, str] = {}
    for entry in entries.values():
        for old in entry.items("was"):
            if old in entries or retired.setdefault(old, entry.id) != entry.id:
                entry.complain(f"the retired id '{old}' is in use elsewhere", "was")
    return retired


def _read_traits(source: Source, vocabulary: Vocabulary) -> None:
    traits = source.of("trait")
    group = None
    for entry in source.entries:
        if entry.keyword == "group":
            group = entry
        if traits.get(entry.id) is not entry:
            continue
        entry.allow({"implies", "excludes", "rule", "say", "opposite", "note", "was"})
        if group is None or group.path != entry.path:
            entry.complain("a trait must follow a group")
            continue
        wordings, opposites = tuple(entry.items("say", ";")), tuple(entry.items("opposite", ";"))
        vocabulary.traits[entry.id] = Trait(entry.id, entry.title, group.id, wordings, opposites, _read_rule(entry))


def _read_rule(entry: Entry) -> Rule | None:
    text = entry.text("rule")
    if match := re.fullmatch(r"bigger than (\w+)", text):
        return BiggerThan(match[1])
    if match := re.fullmatch(rf"({'|'.join(QUANTITIES)}) ([<>=]) (.+)", text):
        try:
            return Threshold(cast(Quantity, match[1]), cast(Relation, match[2]), parse_span(match[1], match[3]).low)
        except ValueError as error:
            entry.complain(str(error), "rule")
    elif text and not parse_derivation(text):
        entry.complain("a rule reads like 'bigger than car', 'year < 1900' or 'yes if wings; no if not legs'", "rule")
    return None


def _read_derivations(source: Source, vocabulary: Vocabulary) -> None:
    for entry in source.of("trait").values():
        if entry.id in vocabulary.traits and (derivation := parse_derivation(entry.text("rule"))):
            missing = sorted(operands(derivation) - vocabulary.traits.keys())
            if missing:
                entry.complain(f"no trait '{missing[0]}'", "rule")
            else:
                vocabulary.derivations[entry.id] = derivation


def _read_values(source: Source, vocabulary: Vocabulary) -> None:
    families, values = source.of("family"), source.of("value")
    vocabulary.families = {family: {} for family in families}
    for entry in values.values():
        entry.allow({"in", "aka", "was", "say"})
        family = families.get(entry.id.partition(".")[0])
        if family is None or "." not in entry.id:
            entry.complain("a value's id starts with its family's, as in colour.red")
            continue
        names = [entry.title, *entry.items("aka", ",")]
        templates = [family.title, *family.items("say", ";")]
        wordings = (
            *(template.replace("{}", name) for template in templates for name in names),
            *entry.items("say", ";"),
        )
        vocabulary.traits[entry.id] = Trait(entry.id, wordings[0], family.id, wordings[1:])
        within = vocabulary.families[family.id][entry.id] = _enclosing(entry, family.id, values)
        vocabulary.implies[entry.id].update(within)


def _enclosing(entry: Entry, family: str, values: dict[str, Entry]) -> list[str]:
    chain: list[str] = []
    while name := entry.text("in"):
        outer = values.get(f"{family}.{name}")
        if outer is None or outer.id in chain:
            entry.complain(f"'{name}' is no {family} that it can lie in", "in")
            break
        chain.append(outer.id)
        entry = outer
    return chain


def _close_logic(source: Source, vocabulary: Vocabulary) -> None:
    """Follow implications to their ends, so that labelling needs only one step."""
    implies = vocabulary.implies
    clashes = []
    for entry in source.of("trait").values():
        for name in ("implies", "excludes"):
            for other in entry.items(name):
                if other not in vocabulary.traits:
                    entry.complain(f"no trait '{other}'", name)
                elif name == "implies":
                    implies[entry.id].add(other)
                else:
                    clashes.append((entry.id, other))
    for trait in vocabulary.traits:
        while more := {far for near in implies[trait] for far in implies[near]} - implies[trait] - {trait}:
            implies[trait] |= more
        for implied in implies[trait]:
            vocabulary.implied_by[implied].add(trait)
    for first, second in clashes:
        for one, other in ((first, second), (second, first)):
            for trait in {one} | vocabulary.implied_by[one]:
                vocabulary.excludes[trait] |= {other} | vocabulary.implied_by[other]
