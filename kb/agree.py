"""The genie's answers against those that people gave."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from engine import queries
from engine.facts import Fact
from engine.knowledge import Knowledge
from engine.reading import Ambiguous, Guess, Question, Reader, Reading
from engine.words import fold

# One wording in this many is held out.
HELD_OUT = 3
_WORDS = {Fact.YES: "yes", Fact.NO: "no", Fact.VARIES: "sometimes", Fact.UNKNOWN: "unknown"}


@dataclass(frozen=True, slots=True)
class Row:
    subject: str
    question: str
    said: str
    source: str


@dataclass
class Tally:
    # By what people said, and what the genie answered.
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    wordings: set[str] = field(default_factory=set)

    def figures(self) -> str:
        counts, rows = self.counts, self.counts.total()
        on_yes = counts["yes", "yes"] + counts["yes", "no"]
        answered = on_yes + counts["no", "no"] + counts["no", "yes"]
        shares = (
            (rows - counts["yes", "unclear"] - counts["no", "unclear"], rows),
            (answered, rows),
            (counts["yes", "yes"] + counts["no", "no"], answered),
            (counts["yes", "yes"], on_yes),
        )
        cells = (f"{part / whole:>14.1%}" if whole else f"{'-':>14}" for part, whole in shares)
        return f"{rows:>8}{len(self.wordings):>10}{''.join(cells)}"


def read_rows(path: Path) -> list[Row]:
    """Rows of subject, question, answer and perhaps a source. A rating counts only where it is clear: 0 or 1."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    rows = []
    for number, line in enumerate(lines, 1):
        subject, question, value, source = [cell.strip() for cell in (*line.split("\t"), "", "", "")[:4]]
        if not line.strip() or (subject.lower(), question.lower()) == ("subject", "question"):
            continue
        try:
            rating = float({"yes": "1", "no": "0"}.get(value.lower(), value))
        except ValueError:
            rating = -1
        if not (0 <= rating <= 1 and subject and question):
            raise ValueError(f"{path}:{number}: expected subject<TAB>question<TAB>yes, no or a value from 0 to 1")
        if rating in (0, 1):
            rows.append(Row(subject, question, "yes" if rating else "no", source or path.stem))
    if not rows:
        raise ValueError(f"{path} holds no clear answers")
    return rows


def is_held_out(question: str) -> bool:
    return zlib.crc32(fold(question).encode()) % HELD_OUT == 0


def settled(reader: Reader, text: str, realm: str) -> Reading:
    """With nobody to ask "which one?", a name takes its most familiar sense."""
    reading = reader.read(text, realm)
    if isinstance(reading, Ambiguous) and len(reading.things) > 1:
        return reader.for_thing(reading.things[0], realm)
    return reading


def report(reader: Reader, rows: list[Row], shown: int) -> Iterator[str]:
    """Failures are listed for the tuning part alone, so that reading them does not spoil the held-out figures."""
    find, read = cache(reader.names.find), cache(partial(settled, reader))
    held_out = cache(is_held_out)
    tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
    failures: dict[str, Counter[str]] = {kind: Counter() for kind in ("unclear", "unknown", "sometimes", "wrong")}
    for row in rows:
        if (secret := find(row.subject)) is None:
            continue
        reading = read(row.question, secret.realm)
        answer, understood = _answer(reader.knowledge, secret.id, reading)
        for part in ("all", "held out" if held_out(row.question) else "tuning"):
            tallies[row.source, part].counts[row.said, answer] += 1
            tallies[row.source, part].wordings.add(row.question)
        if answer != row.said and not held_out(row.question):
            detail = f"{row.question}  [{understood}]" if understood else row.question
            failures.get(answer, failures["wrong"])[detail if answer in failures else f"{detail} {answer}"] += 1
    subjects = {row.subject for row in rows}
    yield f"{sum(find(subject) is not None for subject in subjects)} of {len(subjects)} subjects are known"
    yield f"{'':<24}{'rows':>8}{'wordings':>10}{'read':>14}{'answered':>14}{'agree':>14}{'agree on yes':>14}"
    for source in sorted({row.source for row in rows}):
        for part in ("all", "tuning", "held out"):
            yield f"{f'{source}, {part}':<24}{tallies[source, part].figures()}"
    yield from _listed(failures.items(), shown)


def _answer(knowledge: Knowledge, secret: str, reading: Reading) -> tuple[str, str]:
    match reading:
        case Guess(thing, names):
            return "yes" if secret in (thing, *names) else "no", f"Is it {knowledge.thing(thing).phrase}?"
        case Question(query, names):
            return "yes" if secret in names else _WORDS[queries.evaluate(knowledge, secret, query)], query.reading
    return "unclear", ""


def _listed(failures: Iterable[tuple[str, Counter[str]]], shown: int) -> Iterator[str]:
    for kind, questions in failures:
        if questions and shown:
            yield f"\nThe commonest '{kind}' in the tuning part, of {questions.total()} rows:"
            yield from (f"{count:>6}  {question}" for question, count in questions.most_common(shown))
