"""The content report. Errors fail it; notes say where the base could be better."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from engine.facts import Fact
from engine.knowledge import KIND, Knowledge, Pool
from engine.reading.phrases import Phrases
from kb.compiler import Compiled, compile_base
from kb.entries import Problem
from kb.released import lost_ids
from kb.twins import find_twins

# An id travels in a button, which Telegram limits to 64 bytes, and a question is a button's label.
MAX_ID, MAX_QUESTION = 40, 70
SHOWN_TWINS = 10


@dataclass(frozen=True)
class Report:
    errors: list[Problem]
    notes: list[str]


def check(folder: Path) -> Report:
    base = compile_base(folder)
    knowledge = base.knowledge
    errors = [*base.problems, *_misfits(base), *_wording_clashes(base)]
    # A quarantined thing's id is missing only as a consequence of its own error.
    errors += [] if base.quarantined else lost_ids(knowledge, folder)
    return Report(sorted(errors), _notes(knowledge, base.quarantined))


def _misfits(base: Compiled) -> list[Problem]:
    problems = []
    for entries, room in ((base.entries, MAX_ID - len(f"{KIND}.")), (base.trait_entries, MAX_ID)):
        for entry in entries.values():
            if len(entry.id) > room or len(entry.title) > MAX_QUESTION:
                message = f"{entry.id}: keep the id within {room} characters, and the title within {MAX_QUESTION}"
                problems.append(Problem(entry.path, entry.line, message))
    return problems


def _wording_clashes(base: Compiled) -> list[Problem]:
    problems = []
    for wording, trait, holder in Phrases(base.knowledge).clashes:
        entry = base.trait_entries[trait]
        whose = "its own reverse" if holder == trait else holder
        problems.append(Problem(entry.path, entry.line, f"{trait}: the wording '{wording}' already means {whose}"))
    return problems


def _notes(knowledge: Knowledge, quarantined: list[str]) -> list[str]:
    things, asked = knowledge.things, knowledge.facts[:, : knowledge.askable]
    realms = Counter(thing.realm for thing in things)
    written = [trait for trait in knowledge.traits if "." not in trait.id]
    twins = [(things[first].id, things[second].id) for first, second, _ in find_twins(knowledge)]
    shares = ", ".join(f"{fact.name.lower()} {(asked == fact).sum() / max(asked.size, 1):.1%}" for fact in Fact)
    never = [
        trait.id for trait in written if not (knowledge.facts[:, knowledge.trait_index[trait.id]] == Fact.YES).any()
    ]
    return [
        f"{len(things)} things: " + ", ".join(f"{realm} {count}" for realm, count in realms.most_common()),
        f"{len(written)} traits; with classes and families' values, {knowledge.askable} questions that the genie asks "
        f"and {len(knowledge.traits)} that it answers",
        f"Facts: {shares}",
        f"Secrets: {len(knowledge.pool(Pool.DAILY))} for the daily, {len(knowledge.pool(Pool.PRACTICE))} for practice",
        f"Things with a twin that no sure fact separates: {len({id_ for pair in twins for id_ in pair})}"
        + "".join(f"\n  {first} / {second}" for first, second in twins[:SHOWN_TWINS]),
        f"Traits that are a yes for nothing: {' '.join(never) or 'none'}",
        f"Quarantined: {' '.join(quarantined) or 'none'}",
    ]
