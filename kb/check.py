"""The content report. Errors fail it; notes say where the base could be better."""

from dataclasses import dataclass
from pathlib import Path

from engine.knowledge import KIND
from engine.reading.phrases import Phrases
from engine.reading.relevance import Relevance
from kb.compiler import Compiled, compile_base
from kb.entries import Problem
from kb.notes import notes
from kb.released import lost_ids

# An id travels in a button, which Telegram limits to 64 bytes, and a question is a button's label.
MAX_ID, MAX_QUESTION = 40, 70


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
    return Report(sorted(errors), notes(base))


def _misfits(base: Compiled) -> list[Problem]:
    problems = []
    for entries, room in ((base.entries, MAX_ID - len(f"{KIND}.")), (base.trait_entries, MAX_ID)):
        for entry in entries.values():
            if len(entry.id) > room or len(entry.title) > MAX_QUESTION:
                message = f"{entry.id}: keep the id within {room} characters, and the title within {MAX_QUESTION}"
                problems.append(Problem(entry.path, entry.line, message))
    return problems


def _wording_clashes(base: Compiled) -> list[Problem]:
    """Two traits may share a wording if no realm has both: a drink and an alarm clock each wake you up."""
    knowledge, relevance, problems = base.knowledge, Relevance(base.knowledge), []
    for wording, trait, holder in Phrases(knowledge).clashes:
        if holder in knowledge.trait_index and "." not in trait:
            realms = (all(relevance.is_meant(one, realm) for one in (trait, holder)) for realm in knowledge.realms)
            if holder != trait and not any(realms):
                continue
        entry = base.trait_entries[trait]
        whose = "its own reverse" if holder == trait else holder
        problems.append(Problem(entry.path, entry.line, f"{trait}: the wording '{wording}' already means {whose}"))
    return problems
