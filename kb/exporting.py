"""Write an operator's corrections and approved taught things in the format of the base."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from engine.facts import Fact
from engine.knowledge import KIND, Knowledge
from engine.memory import Lesson
from engine.words import fold


def export(knowledge: Knowledge, corrections: Mapping[tuple[str, str], Fact | None], lessons: list[Lesson]) -> str:
    """A file to put among the data files."""
    amended = defaultdict(list)
    for (thing, trait), fact in corrections.items():
        if fact is not None and thing in knowledge.thing_index and trait in knowledge.trait_index:
            amended[knowledge.thing(thing).id].append((fact.name.lower(), trait))
    entries = [
        [f"amend {thing}: corrected by players", *_fields(knowledge, labels)] for thing, labels in amended.items()
    ]
    taken = {thing.name.casefold() for thing in knowledge.things}
    for lesson in lessons:
        if lesson.name.casefold() not in taken:
            taken.add(lesson.name.casefold())
            entries.append(_thing(knowledge, lesson))
    return "".join("\n".join(entry) + "\n\n" for entry in entries)


def _thing(knowledge: Knowledge, lesson: Lesson) -> list[str]:
    """One player's word makes no fact sure, and no secret."""
    like, words = knowledge.thing(lesson.like), fold(lesson.name).encode("ascii", "ignore").decode().split()
    id_ = f"{'_'.join(words)[:20]}_taught_{lesson.number}".lstrip("_")
    labels = [("likely" if lean > 0 else "unlikely", trait) for trait, lean in lesson.answers if lean]
    return [
        f"thing {id_}: {lesson.name} 📝",
        f"  is: {like.lineage[-1]} | realm: {like.realm} | fame: 1 | secret: never",
        "  about: A thing that a player taught.",
        *_fields(knowledge, labels),
    ]


def _fields(knowledge: Knowledge, labels: Iterable[tuple[str, str]]) -> list[str]:
    by_label = defaultdict(list)
    for label, trait in labels:
        # Being of a class is no label: it follows from `is` and `also`.
        is_class = knowledge.trait(trait).group == KIND
        by_label[f"# {label}" if is_class else label].append(knowledge.trait(trait).id)
    return [f"  {label}: {' '.join(traits)}" for label, traits in by_label.items()]
