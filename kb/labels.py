"""Turn what an entry says into one label per trait, on top of what it inherits."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from kb.entries import Entry
from kb.vocabulary import Vocabulary

Labels = NDArray[np.int8]


class Label(IntEnum):
    """The first four equal the facts of the same name."""

    NO = 0
    YES = 1
    VARIES = 2
    UNSET = 3
    LIKELY = 4
    UNLIKELY = 5
    # A sure no that nobody wrote down: the group was checked.
    UNLISTED = 6
    # Sure by the numbers, but near enough to the line that players get it wrong.
    JUST_YES = 7
    JUST_NO = 8


LABEL_FIELDS = {
    label.name.lower(): label for label in (Label.YES, Label.NO, Label.VARIES, Label.LIKELY, Label.UNLIKELY)
}


def no_such(kind: str, name: str, known: Iterable[str]) -> str:
    near = process.extractOne(name, list(known), scorer=fuzz.ratio, score_cutoff=60)
    return f"no {kind} '{name}'" + (f"; did you mean {near[0]}?" if near else "")


class Labeller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.column = {trait: column for column, trait in enumerate(vocabulary.traits)}
        groups = np.array([trait.group for trait in vocabulary.traits.values()])
        self.columns_of = {group: np.flatnonzero(groups == group) for group in vocabulary.scopes}
        self.rules = [(self.column[trait.id], trait.rule) for trait in vocabulary.traits.values() if trait.rule]

    def blank(self) -> Labels:
        return np.full(len(self.column), Label.UNSET, np.int8)

    def apply(self, entry: Entry, inherited: Labels) -> tuple[Labels, list[int]]:
        """Return the entry's labels, and the columns that it decided itself."""
        labels = inherited.copy()
        for family in self.vocabulary.families.keys() & entry.fields.keys():
            self._apply_family(entry, family, labels)
        own = self._with_consequences(entry, self._stated(entry))
        decided = [self.column[trait] for trait in own]
        labels[decided] = list(own.values())
        for trait, label in own.items():
            if label in (Label.VARIES, Label.LIKELY, Label.UNLIKELY):
                self._spread_doubt(labels, trait, label, own)
        return labels, decided

    def _stated(self, entry: Entry) -> dict[str, Label]:
        stated: dict[str, Label] = {}
        for name, label in LABEL_FIELDS.items():
            for trait in entry.items(name):
                if trait not in self.column:
                    entry.complain(no_such("trait", trait, self.column), name)
                elif stated.setdefault(trait, label) is not label:
                    entry.complain(f"'{trait}' is both {stated[trait].name.lower()} and {name}", name)
        if entry.text("died") not in ("", "none") and stated.setdefault("alive", Label.NO) is not Label.NO:
            entry.complain("it has died, so it cannot be 'alive'", "died")
        return {trait: label for trait, label in stated.items() if trait in self.column}

    def _with_consequences(self, entry: Entry, stated: dict[str, Label]) -> dict[str, Label]:
        logic, own = self.vocabulary, dict(stated)
        for trait, label in stated.items():
            if label is Label.YES:
                consequences = dict.fromkeys(logic.implies[trait], Label.YES)
                consequences |= dict.fromkeys(logic.excludes[trait], Label.NO)
            else:
                consequences = dict.fromkeys(logic.implied_by[trait] if label is Label.NO else (), Label.NO)
            for other, follows in consequences.items():
                if own.setdefault(other, follows) is not follows and other in stated:
                    entry.complain(
                        f"'{trait}' is {label.name.lower()}, so {other} must be {follows.name.lower()}, "
                        f"not {own[other].name.lower()}",
                        label.name.lower(),
                    )
        return own

    def _spread_doubt(self, labels: Labels, trait: str, label: Label, own: dict[str, Label]) -> None:
        """If a trait may hold, what it implies is no sure no; and what implies or excludes it is no sure yes."""
        logic = self.vocabulary
        for other in logic.implies[trait] - own.keys():
            if labels[self.column[other]] in (Label.NO, Label.UNSET):
                labels[self.column[other]] = label
        for other in (logic.implied_by[trait] | logic.excludes[trait]) - own.keys():
            if labels[self.column[other]] == Label.YES:
                labels[self.column[other]] = Label.VARIES if label is Label.VARIES else Label.LIKELY

    def _apply_family(self, entry: Entry, family: str, labels: Labels) -> None:
        values, words = self.vocabulary.families[family], entry.items(family)
        labels[self.columns_of[family]] = Label.VARIES if "any" in words else Label.NO
        listed = {}
        for word in words:
            value = f"{family}.{word.lstrip('~')}"
            if value in values:
                listed[value] = Label.VARIES if word.startswith("~") else Label.YES
            elif word not in ("any", "none"):
                entry.complain(no_such(family, word.lstrip("~"), (id_.partition(".")[2] for id_ in values)), family)
        for value in listed:
            inside = self.vocabulary.implied_by[value]
            if not inside & listed.keys():
                labels[[self.column[inner] for inner in inside]] = Label.UNLIKELY
        for value, label in sorted(listed.items(), key=lambda pair: pair[1] is Label.YES):
            labels[[self.column[id_] for id_ in (value, *values[value])]] = label
