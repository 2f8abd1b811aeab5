"""A contributor's bench for labelling trait by trait: `python -m kb.label`."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engine.facts import Fact
from engine.words import fold, plurals, unqualified
from kb.compiler import Compiled, compile_source
from kb.editing import restate
from kb.entries import DATA, Source, read_source
from kb.labels import LABEL_FIELDS
from kb.namesakes import display_name
from kb.places import Place, relatives
from kb.released import record_ids
from kb.twins import find_twins

_SHOWN = (Fact.YES, Fact.VARIES, Fact.UNKNOWN)


def _rows(base: Compiled, place: Place) -> list[int]:
    entries = [base.entries[thing.id] for thing in base.knowledge.things]
    rows = [row for row, entry in enumerate(entries) if place.has(entry)]
    return sorted(rows, key=lambda row: (entries[row].path, entries[row].line))


def show(base: Compiled, ids: list[str]) -> None:
    knowledge = base.knowledge
    for thing_id in ids:
        if thing_id not in knowledge.thing_index:
            print(f"{thing_id}: no such thing")
            continue
        thing, facts = knowledge.thing(thing_id), knowledge.facts[knowledge.thing_index[thing_id]]
        print(f"{thing.phrase} ({' > '.join(thing.lineage[1:])}; secret: {thing.pool.name.lower()})")
        for fact in _SHOWN:
            by_family = defaultdict(list)
            for column in np.flatnonzero(facts == fact):
                by_family[knowledge.traits[column].id.rpartition(".")[0]].append(knowledge.traits[column].id)
            words = [
                " ".join(ids) if not family or len(ids) < 9 else f"{family}.*" for family, ids in by_family.items()
            ]
            print(f"  {fact.name.lower()}: {' '.join(words)}")


def sheet(base: Compiled, place: Place, groups: list[str]) -> None:
    knowledge, rows = base.knowledge, _rows(base, place)
    ids = np.array([knowledge.things[row].id for row in rows])
    print(f"{len(ids)} things: {' '.join(ids)}\nIn each line, the commonest answer is 'rest'.")
    uniform = defaultdict(list)
    for column, trait in enumerate(knowledge.traits):
        chosen = trait.group in groups or trait.id in groups
        if not chosen and (groups or "." in trait.id or trait.rule):
            continue
        facts = knowledge.facts[rows, column]
        commonest = Fact(int(np.bincount(facts, minlength=1).argmax()))
        parts = [
            f"{fact.name.lower()}: {' '.join(ids[facts == fact])}"
            for fact in (*_SHOWN, Fact.NO)
            if fact is not commonest and (facts == fact).any()
        ]
        if parts:
            print(f"{trait.id} | {' | '.join(parts)} | rest {commonest.name.lower()}")
        else:
            uniform[commonest].append(trait.id)
    for fact, traits in uniform.items():
        print(f"{fact.name.lower()} for all: {' '.join(traits)}")


def set_labels(source: Source, lines: Iterable[str]) -> int:
    changes: dict[str, dict[str, str]] = defaultdict(dict)
    entries, traits = source.of("thing", "class"), source.of("trait", "value")
    faults = 0
    for line in filter(str.strip, lines):
        head, _, ids = line.partition(":")
        trait, _, label = head.strip().partition(" ")
        if trait not in traits or label not in LABEL_FIELDS:
            print(f"skipped, not 'TRAIT {'|'.join(LABEL_FIELDS)}: ID...': {line.strip()}")
            faults += 1
            continue
        for thing_id in ids.replace(",", " ").split():
            if thing_id in entries:
                changes[thing_id][trait] = label
            else:
                print(f"skipped, no such thing: {thing_id}")
                faults += 1
    restate({entries[thing_id]: labels for thing_id, labels in changes.items()})
    print(f"changed {len(changes)} entries")
    return min(faults, 1)


def twins(base: Compiled, place: Place) -> None:
    rows, things = set(_rows(base, place)), base.knowledge.things
    pairs = [pair for pair in find_twins(base.knowledge, most=1) if not rows.isdisjoint(pair[:2])]
    for apart in (0, 1):
        alike = defaultdict(list)
        for first, second, _ in (pair for pair in pairs if pair[2] == apart):
            alike[things[first].id].append(things[second].id)
        print(f"{sum(map(len, alike.values()))} pairs that {apart} sure facts separate:")
        for thing_id, others in alike.items():
            print(f"  {thing_id}: {' '.join(others)}")


def tree(source: Source, place: Place) -> None:
    members = defaultdict(list)
    for entry in place.entries(source):
        members[entry.text("is")].append(f"[{entry.id}]" if entry.keyword == "class" else entry.id)
    for parent, ids in members.items():
        print(f"{parent}: {' '.join(ids)}")


def missing(source: Source, text: str) -> None:
    def key(name: str) -> str:
        return fold(unqualified(name)).removeprefix("the ").replace(" ", "")

    names = [name for entry in source.of("thing").values() for name in (display_name(entry), *entry.items("aka", ","))]
    known = {form for name in map(key, names) for form in (name, *plurals(name))}
    asked = dict.fromkeys(filter(None, map(str.strip, re.split("[,\n]", text))))
    print(", ".join(name for name in asked if key(name) not in known))


def errors(base: Compiled, place: Place) -> int:
    """Errors in the questions are shown for every place, since they may spoil its things."""
    files_of_things = {entry.path for entry in base.entries.values()}
    problems = [p for p in base.problems if place.holds(p.path) or p.path not in files_of_things]
    print(*problems, f"{len(problems)} errors", sep="\n")
    return min(len(problems), 1)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m kb.label", description="See docs/knowledge.md.")
    parser.add_argument("action", choices=["tree", "missing", "show", "sheet", "set", "twins", "errors", "release"])
    parser.add_argument("arguments", nargs="*")
    parser.add_argument("--data", type=Path, default=DATA, help="another data folder")
    parser.add_argument("--fame", type=int, choices=range(1, 10), default=0, help="leave out less familiar things")
    options = parser.parse_intermixed_args(argv)
    source, arguments = read_source(options.data), options.arguments
    place = Place(options.data, arguments[:1] if options.action == "sheet" else arguments, options.fame)

    def compiled(ids: Iterable[str], *, siblings: bool = False) -> Compiled:
        return compile_source(source, relatives(source, ids, siblings=siblings), quarantine=False)

    here = [entry.id for entry in place.entries(source)]
    if options.action in ("tree", "sheet", "twins") and not here:
        parser.error(f"no things in {' '.join(arguments)}")
    match options.action:
        case "tree":
            tree(source, place)
        case "missing":
            missing(source, sys.stdin.read())
        case "show":
            show(compiled(arguments), arguments)
        case "sheet":
            sheet(compiled(here), place, arguments[1:])
        case "set":
            return set_labels(source, sys.stdin)
        case "twins":
            twins(compiled(here, siblings=True), place)
        case "errors":
            return errors(compile_source(source, here, quarantine=False), place)
        case "release":
            record_ids(compile_source(source).knowledge, options.data)
    return 0


if __name__ == "__main__":
    sys.exit(main())
