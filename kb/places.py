"""The part of the base that a contributor is working on."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from kb.entries import Entry, Source


class Place:
    """Files and folders, each given by its path or by its name under `things`. With none, it is the whole base."""

    def __init__(self, data: Path, names: list[str], fame: int = 0) -> None:
        self.fame = fame
        roots = [path.resolve() for name in names for path in (Path(name), data / "things" / name)]
        self.holds = cache(lambda path: not roots or any(map(path.resolve().is_relative_to, roots)))

    def has(self, entry: Entry) -> bool:
        is_familiar = not self.fame or entry.text("fame") >= str(self.fame)
        return self.holds(entry.path) and (entry.keyword == "class" or (entry.keyword == "thing" and is_familiar))

    def entries(self, source: Source) -> list[Entry]:
        return list(filter(self.has, source.entries))


def relatives(source: Source, ids: Iterable[str], *, siblings: bool = False) -> list[str]:
    """These ids and all that lies under the things among them, since a class takes facts from its members."""
    entries, children = source.of("thing", "class"), defaultdict(list)
    for entry in entries.values():
        children[entry.text("is")].append(entry.id)
    found = {id_ for id_ in ids if id_ in entries}
    pending = [id_ for id_ in found if entries[id_].keyword == "thing"]
    while pending:
        below = set(children[pending.pop()]) - found
        found |= below
        pending += below
    if siblings:
        found.update(*(children[parent] for parent in {entries[id_].text("is") for id_ in found}))
    return sorted(found)
