"""The ledger of ids that players' stored games may hold."""

from pathlib import Path

from engine.knowledge import Knowledge
from kb.entries import Problem

LEDGER = "released.ids"


def _current(knowledge: Knowledge) -> set[str]:
    return {f"thing {id_}" for id_ in knowledge.thing_index} | {f"trait {id_}" for id_ in knowledge.trait_index}


def _recorded(folder: Path) -> list[str]:
    ledger = folder / LEDGER
    return ledger.read_text(encoding="utf-8-sig").splitlines() if ledger.exists() else []


def record_ids(knowledge: Knowledge, folder: Path) -> None:
    lines = sorted(_current(knowledge).union(_recorded(folder)))
    (folder / LEDGER).write_text("\n".join(lines) + "\n", encoding="utf-8")


def lost_ids(knowledge: Knowledge, folder: Path) -> list[Problem]:
    current = _current(knowledge)
    return [
        Problem(folder / LEDGER, number, f"the released {line} is gone; restore it, or redirect it with 'was'")
        for number, line in enumerate(_recorded(folder), 1)
        if line and line not in current
    ]
