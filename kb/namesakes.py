"""Entries that are one thing twice, or that claim each other's names."""

import re
from collections.abc import Iterable

from engine.words import fold, unqualified
from kb.entries import Entry, split_emoji


def display_name(entry: Entry) -> str:
    return re.sub(r"^(a|an|the) ", "", split_emoji(entry.title)[0])


def check_names(things: Iterable[Entry]) -> None:
    """The later of two entries gets the error."""
    named: dict[str, Entry] = {}
    described: dict[str, Entry] = {}
    for entry in things:
        name = display_name(entry)
        if (first := named.setdefault(name.casefold(), entry)) is not entry:
            entry.complain(f"the name '{name}' is already used at {first.place}")
        elif (about := entry.text("about")) and (first := described.setdefault(about, entry)) is not entry:
            entry.complain(f"it is described just as {first.id} is, at {first.place}; merge them", "about")
    for entry in named.values():
        for alias in entry.items("aka", ","):
            other = named.get(alias.casefold(), entry)
            is_own_name = fold(alias) == fold(unqualified(display_name(entry)))
            if other is not entry and not is_own_name and _are_close(entry, other):
                entry.complain(f"the alias '{alias}' is the name of its relative at {other.place}", "aka")


def _are_close(entry: Entry, other: Entry) -> bool:
    """Far apart, one word has two senses. Side by side, guessing either would win for the other."""
    return other.text("is") in (entry.id, entry.text("is")) or entry.text("is") == other.id
