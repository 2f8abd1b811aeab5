"""The chance of a true yes to a question, in 255ths, for every thing of a realm."""

from functools import lru_cache

import numpy as np

from engine import queries
from engine.caching import from_facts
from engine.knowledge import ODDS_SCALE, Indices, Knowledge, Odds
from engine.queries import Clause, Query, Test
from engine.values import replace

# By fact: no, yes, sometimes, unknown.
_ODDS = np.array([3, 250, 128, 128], np.uint8)
_SHAPE, _PACE = ("upright", "flat", "long_thin"), ("fast", "slow", "moves", "runs", "vehicle", "thrown")
# The numbers and the traits of a thing that each comparison reads.
_READS: dict[Test, tuple[tuple[str, ...], tuple[str, ...]]] = {
    Test.BIGGER: (("size", "weight"), ()),
    Test.SAME_SIZE: (("size", "weight"), ()),
    Test.FITS: (("size", "weight"), ("folds", "flexible")),
    Test.HEIGHT: (("size",), _SHAPE),
    Test.WIDTH: (("size",), _SHAPE),
    Test.FASTER: ((), _PACE),
}


@lru_cache(maxsize=64)
def rows_of(knowledge: Knowledge, realm: str) -> Indices:
    """If a knowledge update has done away with the realm, it could be anything."""
    rows = np.flatnonzero(knowledge.in_realm(realm))
    return rows if len(rows) else np.arange(len(knowledge.things))


def chances(knowledge: Knowledge, realm: str, query: Query) -> Odds:
    first, *others = (_odds(knowledge, realm, clause) for clause in query.clauses)
    if not others:
        return first
    yes = first / ODDS_SCALE
    for other in (odds / ODDS_SCALE for odds in others):
        yes = yes + other - yes * other if query.either else yes * other
    return np.asarray(np.rint(yes * ODDS_SCALE), np.uint8)


def _odds(knowledge: Knowledge, realm: str, clause: Clause) -> Odds:
    if clause.given:
        granted = _of_trait(knowledge, realm, clause.given) / ODDS_SCALE
        plain = _odds(knowledge, realm, replace(clause, given="", otherwise=False))
        return np.asarray(np.rint(granted * plain + (1 - granted) * _ODDS[int(clause.otherwise)]), np.uint8)
    if clause.test is Test.TRAIT and clause.if_sizeless is None:
        yes = _of_trait(knowledge, realm, clause.subject)
        return np.asarray(ODDS_SCALE - yes if clause.negated else yes, np.uint8)
    return _tested(knowledge, realm, clause)


def _of_trait(knowledge: Knowledge, realm: str, trait: str) -> Odds:
    rows, column = rows_of(knowledge, realm), knowledge.trait_index[trait]
    if column < knowledge.askable:
        return knowledge.grid.odds(column).take(rows)
    return np.asarray(_ODDS[knowledge.facts[rows, column]])


@from_facts(1024)
def _tested(knowledge: Knowledge, realm: str, clause: Clause) -> Odds:
    rows = rows_of(knowledge, realm)
    if clause.test is Test.SPELLING:
        tested, sort_of = rows, np.arange(len(rows))
    else:
        own = ((clause.subject,), ()) if clause.test is Test.NUMBER else ((), (clause.subject,))
        tested, sort_of = _sorts(knowledge, realm, *_READS.get(clause.test, own))
    return _ODDS[[queries.fact_of(knowledge, knowledge.things[row], clause) for row in tested.tolist()]][sort_of]


@from_facts(256)
def _sorts(
    knowledge: Knowledge, realm: str, numbers: tuple[str, ...], traits: tuple[str, ...]
) -> tuple[Indices, Indices]:
    """Things that agree in these get one answer, so one of each sort is tested. Return those, and each thing's sort."""
    rows = rows_of(knowledge, realm)
    columns = [knowledge.trait_index[trait] for trait in traits if trait in knowledge.trait_index]
    facts = knowledge.facts[rows[:, None], np.array(columns, np.intp)].tolist()
    sorts: dict[tuple[object, ...], int] = {}
    sort_of = [
        sorts.setdefault((queries.is_sizeless(thing), *map(thing.numbers.get, numbers), *theirs), len(sorts))
        for thing, theirs in zip((knowledge.things[row] for row in rows), facts, strict=True)
    ]
    return rows[np.unique(sort_of, return_index=True)[1]], np.array(sort_of)
