"""Write labels back into the text files, leaving every other line as it is."""

from collections import defaultdict

from kb.entries import Entry
from kb.labels import LABEL_FIELDS


def restate(changes: dict[Entry, dict[str, str]]) -> None:
    """Give each entry these labels, by trait, in place of what it said of those traits."""
    by_file = defaultdict(list)
    for entry in changes:
        by_file[entry.path].append(entry)
    for path, entries in by_file.items():
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        # From the bottom up, so that the line numbers above stay true.
        for entry in sorted(entries, key=lambda entry: -entry.line):
            end = max((line for values in entry.fields.values() for _, line in values), default=entry.line)
            lines[entry.line : end] = _body(entry, lines[entry.line : end], changes[entry])
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _body(entry: Entry, lines: list[str], labels: dict[str, str]) -> list[str]:
    body = []
    for line in lines:
        kept = [part.strip() for part in line.split("|") if part.partition(":")[0].strip() not in LABEL_FIELDS]
        if any(kept):
            body.append("  " + " | ".join(kept))
    stated = {trait: name for name in LABEL_FIELDS for trait in entry.items(name)} | labels
    for name in LABEL_FIELDS:
        if traits := [trait for trait, label in stated.items() if label == name]:
            body.append(f"  {name}: {' '.join(traits)}")
    return body
