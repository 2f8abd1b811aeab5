"""Things, traits and their probabilities, as arrays that all games share."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.caching import facts_changed
from engine.facts import Fact, Numbers, Quantity, Relation
from engine.grid import GRADES, Grid
from engine.packing import Packed, pack
from engine.values import replace
from engine.words import WordList

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Odds = NDArray[np.uint8]

# The prior is 1 / (rank + offset): a power law with a flat head.
PRIOR_OFFSET = 60
ODDS_SCALE = 255
# The lowest bit of the odds is set where they are only an estimate.
UNSURE_BIT = np.uint8(1)
_CORRECTED_ODDS = {Fact.NO: 2, Fact.YES: 250, Fact.VARIES: 128, Fact.UNKNOWN: 127}
MAX_RARITY = 38
# The group of the traits that ask about a class, and the start of their ids: kind.bird.
KIND = "kind"


class Pool(IntEnum):
    """Where the genie may hide a thing."""

    NEVER = 0
    PRACTICE = 1
    DAILY = 2


@dataclass(frozen=True, slots=True)
class Realm:
    id: str
    name: str
    emoji: str


@dataclass(frozen=True, slots=True)
class Thing:
    id: str
    name: str
    phrase: str
    emoji: str
    realm: str
    fame: int
    about: str = ""
    aliases: tuple[str, ...] = ()
    numbers: Numbers = field(default_factory=dict)
    # Ancestors, the root first.
    lineage: tuple[str, ...] = ()
    # The trait that answers "is it a ...?", if there are kinds of this thing.
    kind_trait: str | None = None
    # The realms in which its name is that question. Dumbo is no reason for "elephant" not to be a guess in nature.
    kind_realms: frozenset[str] = frozenset()
    pool: Pool = Pool.NEVER
    # Its fame, refined. Things are ordered by it.
    popularity: float = 0


@dataclass(frozen=True, slots=True)
class Threshold:
    quantity: Quantity
    relation: Relation
    value: float


@dataclass(frozen=True, slots=True)
class BiggerThan:
    thing: str


Rule = Threshold | BiggerThan


@dataclass(frozen=True, slots=True)
class Trait:
    id: str
    question: str
    group: str = ""
    wordings: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    rule: Rule | None = None
    # Traits that a yes, or a no, to this one answers as well.
    settled_by_yes: tuple[str, ...] = ()
    settled_by_no: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The compiled base. Things are ordered from the most familiar down.

    `facts` is things by traits, and is all that an answer may come from. `odds` is the chance of a yes, in 255ths,
    and covers only the leading traits: those that the genie asks by itself.
    """

    things: tuple[Thing, ...]
    traits: tuple[Trait, ...]
    realms: dict[str, Realm]
    facts: NDArray[np.int8] | Packed
    odds: Odds | Packed
    # Things by scopes, and each askable trait's scope: whether the question is meant for that sort of thing.
    in_scope: NDArray[np.bool_]
    scope_of: Indices
    retired_things: dict[str, str] = field(default_factory=dict)
    retired_traits: dict[str, str] = field(default_factory=dict)
    # English words and names. One of these is never taken for a typo of something else.
    words: WordList = field(default_factory=WordList)

    @property
    def askable(self) -> int:
        return int(self.odds.shape[1])

    @cached_property
    def thing_index(self) -> dict[str, int]:
        return _index([thing.id for thing in self.things], self.retired_things)

    @cached_property
    def trait_index(self) -> dict[str, int]:
        return _index([trait.id for trait in self.traits], self.retired_traits)

    @property
    def grid(self) -> Grid:
        """Only a packed base can be played."""
        assert isinstance(self.odds, Packed)
        return self.odds.grid

    def odds_block(self, rows: Indices, columns: Indices) -> Odds:
        """A line for each of these askable traits, over these things."""
        assert isinstance(self.odds, Packed)
        return self.odds.block(rows, columns)

    def correct(self, thing_id: str, trait_id: str, fact: Fact) -> None:
        """The one change that is made in place: an operator's correction, which must reach a running bot."""
        self.grid.restate(self.thing_index[thing_id], self.trait_index[trait_id], fact, _CORRECTED_ODDS[fact])
        facts_changed()

    def packed(self) -> "Knowledge":
        facts, odds = pack(np.asarray(self.facts), np.asarray(self.odds))
        return replace(self, facts=facts, odds=odds)

    @cached_property
    def fames(self) -> NDArray[np.int64]:
        return np.array([thing.fame for thing in self.things])

    @cached_property
    def ranks(self) -> Floats:
        """Popularity ranks from 0. Equally popular things share the middle of their places."""
        fame = -np.array([thing.popularity or thing.fame for thing in self.things])
        first, after = np.searchsorted(fame, fame, "left"), np.searchsorted(fame, fame, "right")
        return ((first + after - 1) / 2).astype(np.float32)

    @cached_property
    def prior(self) -> Floats:
        weights = 1 / (self.ranks + PRIOR_OFFSET)
        return np.asarray(weights / weights.sum(), np.float32)

    @cached_property
    def _realm_masks(self) -> dict[str, NDArray[np.bool_]]:
        realms = np.array([thing.realm for thing in self.things])
        return {realm: realms == realm for realm in self.realms}

    def in_realm(self, realm: str) -> NDArray[np.bool_]:
        return self._realm_masks.get(realm, np.zeros(len(self.things), bool))

    def thing(self, thing_id: str) -> Thing:
        return self.things[self.thing_index[thing_id]]

    def trait(self, trait_id: str) -> Trait:
        return self.traits[self.trait_index[trait_id]]

    def fact(self, thing_id: str, trait_id: str) -> Fact:
        cell = self.thing_index[thing_id], self.trait_index[trait_id]
        return GRADES[self.facts.grid.grade(*cell)][0] if isinstance(self.facts, Packed) else Fact(self.facts[cell])

    def pool(self, pool: Pool) -> list[str]:
        return [thing.id for thing in self.things if thing.pool >= pool]

    def rarity(self, thing_id: str) -> int:
        """From 0 for the most familiar things to 38 for the least."""
        surprise = np.log(self.prior[0] / self.prior[[self.thing_index[thing_id], -1]])
        return round(float(MAX_RARITY * surprise[0] / surprise[1])) if surprise[1] else 0


def _index(ids: list[str], retired: dict[str, str]) -> dict[str, int]:
    index = {id_: position for position, id_ in enumerate(ids)}
    return index | {old: index[new] for old, new in retired.items() if new in index}
