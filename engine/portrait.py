"""The facts that say most about a thing."""

from collections.abc import Collection

import numpy as np

from engine.facts import Fact
from engine.knowledge import KIND, ODDS_SCALE, Indices, Knowledge, Trait

# A thing is compared with about this many others, at even steps through the base.
COMPARED = 1000


def telling_traits(knowledge: Knowledge, thing_id: str, count: int) -> list[Trait]:
    """Its sure yeses that are rarest in its realm: at most two from a group, and none that another implies."""
    thing, columns = knowledge.thing(thing_id), _yeses(knowledge, thing_id)
    shares = _shares(knowledge, np.flatnonzero(knowledge.in_realm(thing.realm)), columns)
    chosen: list[Trait] = []
    for trait in (knowledge.traits[column] for column in columns[np.argsort(shares, kind="stable")]):
        is_implied = any(trait.id in other.settled_by_yes for other in chosen)
        if not is_implied and trait.rule is None and sum(other.group == trait.group for other in chosen) < 2:
            chosen.append(trait)
    return chosen[:count]


def separator(knowledge: Knowledge, thing_id: str, asked: Collection[str]) -> Trait | None:
    """An unasked yes of this thing that about half of its relatives share, so that a look-alike may well differ."""
    thing = knowledge.thing(thing_id)
    known = {*asked, *(id_ for trait in asked for id_ in knowledge.trait(trait).settled_by_yes)}
    columns = np.array([c for c in _yeses(knowledge, thing_id) if knowledge.traits[c].id not in known], np.intp)
    if not len(columns):
        return None
    clan = thing.lineage[: max(len(thing.lineage) - 1, 1)]
    relatives = np.array([row for row, other in enumerate(knowledge.things) if other.lineage[: len(clan)] == clan])
    return knowledge.traits[int(columns[np.abs(_shares(knowledge, relatives, columns) - 0.4).argmin()])]


def _yeses(knowledge: Knowledge, thing_id: str) -> Indices:
    """Its askable sure yeses, but for being itself."""
    thing = knowledge.thing(thing_id)
    own = [knowledge.trait_index.get(id_ or "", -1) for id_ in (thing.kind_trait, f"{KIND}.{thing.id}")]
    yeses = np.flatnonzero(knowledge.facts[knowledge.thing_index[thing_id], : knowledge.askable] == Fact.YES.value)
    return np.setdiff1d(yeses, own)


def _shares(knowledge: Knowledge, rows: Indices, columns: Indices) -> np.ndarray:
    sample = rows[:: len(rows) // COMPARED + 1]
    return np.asarray(knowledge.odds[np.ix_(sample, columns)].mean(axis=0) / ODDS_SCALE)
