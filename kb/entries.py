"""Read the text format into entries that remember their file and line."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

DATA = Path(__file__).parent / "data"

_HEADER = re.compile(r"(thing|class|amend|group|trait|family|value|realm) +([a-z0-9_]+(?:\.[a-z0-9_]+)?) *: *(\S.*)")
_FIELD = re.compile(r"([a-z_]+) *: *(\S.*)")


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


@dataclass(eq=False)
class Entry:
    keyword: str
    id: str
    title: str
    path: Path
    line: int
    fields: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    def complain(self, message: str, name: str = "") -> None:
        """Record an error, on the line of the named field if there is one."""
        values = self.fields.get(name, [])
        # A list field may be repeated, so prefer the line that holds the quoted word.
        quoted = re.findall(r"'([^']+)'", message)
        lines = [line for text, line in values if quoted and quoted[0] in text] or [line for _, line in values]
        self.problems.append(Problem(self.path, lines[0] if lines else self.line, f"{self.id}: {message}"))

    def text(self, name: str) -> str:
        values = self.fields.get(name, [])
        if len(values) > 1:
            self.complain(f"{name} is given twice", name)
        return values[0][0] if values else ""

    def items(self, name: str, separator: str = r"[\s,]+") -> list[str]:
        parts = (part.strip() for text, _ in self.fields.get(name, []) for part in re.split(separator, text))
        return [part for part in parts if part]

    def allow(self, names: set[str]) -> None:
        for name in self.fields.keys() - names:
            self.complain(f"a {self.keyword} has no field '{name}'", name)


@dataclass
class Source:
    entries: list[Entry]
    stray: list[Problem]

    def of(self, *keywords: str) -> dict[str, Entry]:
        """The entries with these keywords, which share one space of ids."""
        found: dict[str, Entry] = {}
        for entry in self.entries:
            if entry.keyword in keywords and found.setdefault(entry.id, entry) is not entry:
                entry.complain(f"this id is already used at {found[entry.id].place}")
        return found

    @property
    def problems(self) -> list[Problem]:
        return sorted({*self.stray, *(problem for entry in self.entries for problem in entry.problems)})


def source_files(folder: Path) -> list[Path]:
    """Linked folders count too, which `rglob` would pass over."""
    walked = os.walk(folder, followlinks=True)
    return sorted(Path(place, name) for place, _, names in walked for name in names if name.endswith(".txt"))


def read_source(folder: Path = DATA) -> Source:
    source = Source([], [])
    for path in source_files(folder):
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            source.stray.append(Problem(path, line, "not UTF-8 text; save the file as UTF-8"))
            continue
        source.entries += _parse(path, text, source.stray)
    return source


def _parse(path: Path, text: str, stray: list[Problem]) -> Iterator[Entry]:
    entry = None
    for number, line in enumerate(text.splitlines(), 1):
        content = " ".join(line.split())
        if not content or content.startswith("#"):
            continue
        if header := _HEADER.fullmatch(content):
            entry = Entry(header[1], header[2], header[3], path, number)
            yield entry
        elif entry is None or not line[0].isspace():
            # What follows belongs to the unreadable header, not to the entry before it.
            entry = Entry("", "", "", path, number)
            stray.append(Problem(path, number, "expected 'KEYWORD id: title', or an indented 'field: value'"))
        else:
            for part in content.split("|"):
                if pair := _FIELD.fullmatch(part.strip()):
                    entry.fields.setdefault(pair[1], []).append((pair[2], number))
                else:
                    entry.problems.append(Problem(path, number, f"expected 'field: value', not '{part.strip()}'"))


def split_emoji(title: str) -> tuple[str, str]:
    words, _, last = title.rpartition(" ")
    is_emoji = words and not last.isascii() and not any(letter.isalpha() and letter != "ℹ" for letter in last)
    return (words, last) if is_emoji else (title, "")
