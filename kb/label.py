"""A contributor's bench for labelling trait by trait: `python -m kb.label`."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engine.facts import Fact
from engine.knowledge import KIND
from kb.compiler import Compiled, compile_base
from kb.editing import restate
from kb.entries import DATA
from kb.labels import LABEL_FIELDS
from kb.released import record_ids
from kb.twins import find_twins

_SHOWN = (Fact.YES, Fact.VARIES, Fact.UNKNOWN)


def _within(path: Path, place: str) -> bool:
    """`place` is a file or folder, given by its path or by its name under the data folder."""
    return not place or any(path.is_relative_to(root.resolve()) for root in (Path(place), DATA / "things" / place))


def _rows(base: Compiled, place: str) -> list[int]:
    entries = [base.entries[thing.id] for thing in base.knowledge.things]
    rows = [row for row, entry in enumerate(entries) if _within(entry.path.resolve(), place)]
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


def sheet(base: Compiled, place: str, groups: list[str]) -> None:
    knowledge, rows = base.knowledge, _rows(base, place)
    ids = np.array([knowledge.things[row].id for row in rows])
    print(f"{len(ids)} things: {' '.join(ids)}\nIn each line, the commonest answer is 'rest'.")
    uniform = defaultdict(list)
    for column, trait in enumerate(knowledge.traits):
        if (trait.group not in groups and (groups or "." in trait.id or trait.rule)) or trait.group == KIND:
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


def set_labels(base: Compiled, lines: Iterable[str]) -> int:
    changes: dict[str, dict[str, str]] = defaultdict(dict)
    faults = 0
    for line in filter(str.strip, lines):
        head, _, ids = line.partition(":")
        trait, _, label = head.strip().partition(" ")
        if trait not in base.knowledge.trait_index or label not in LABEL_FIELDS:
            print(f"skipped, not 'TRAIT {'|'.join(LABEL_FIELDS)}: ID...': {line.strip()}")
            faults += 1
            continue
        for thing_id in ids.replace(",", " ").split():
            if thing_id in base.entries:
                changes[thing_id][trait] = label
            else:
                print(f"skipped, no such thing: {thing_id}")
                faults += 1
    restate({base.entries[thing_id]: labels for thing_id, labels in changes.items()})
    print(f"changed {len(changes)} entries")
    return min(faults, 1)


def twins(base: Compiled, place: str) -> None:
    rows, things = set(_rows(base, place)), base.knowledge.things
    for first, second, apart in sorted(find_twins(base.knowledge, most=2), key=lambda pair: pair[2]):
        if first in rows or second in rows:
            print(apart, things[first].id, things[second].id)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m kb.label", description="See docs/knowledge.md.")
    parser.add_argument("action", choices=["show", "sheet", "set", "twins", "errors", "release"])
    parser.add_argument("arguments", nargs="*")
    parser.add_argument("--data", type=Path, default=DATA, help="another data folder")
    options = parser.parse_args(argv)
    base = compile_base(options.data, quarantine=False)
    place, *groups = options.arguments or [""]
    match options.action:
        case "show":
            show(base, options.arguments)
        case "sheet":
            sheet(base, place, groups)
        case "set":
            return set_labels(base, sys.stdin)
        case "twins":
            twins(base, place)
        case "release":
            record_ids(base.knowledge, options.data)
        case "errors":
            own_traits = f"{Path(place).name}_"
            problems = [
                p for p in base.problems if _within(p.path.resolve(), place) or p.path.name.startswith(own_traits)
            ]
            print(*problems, f"{len(problems)} errors", sep="\n")
            return min(len(problems), 1)
    return 0


if __name__ == "__main__":
    sys.exit(main())
