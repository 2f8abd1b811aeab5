"""Which traits are meant for which realm.

Most traits are narrow, and a blind no outside their scope. So a wording that only resembles one must not reach it from
a realm where it has no business: in fiction, "is it about cars" is not "Is it a place for cars?".
"""

from functools import lru_cache

import numpy as np

from engine.facts import Fact
from engine.knowledge import Knowledge
from engine.queries import Clause, Test

# A trait is meant for a realm if its scope covers this share of the realm, or the realm holds this share of its scope.
COVERS, HOLDS = 0.1, 0.25
# Or if, whatever its scope, this share of the realm has it or may.
LABELLED = 0.01
# A trait is narrow if its scope covers less of the whole base than this.
NARROW = 0.15


class Relevance:
    """It tells nothing of the secret, since the realm is public."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._share = lru_cache(8192)(self._count)
        sizes = knowledge.in_scope.sum(axis=0)
        self._narrow = sizes < NARROW * len(knowledge.things)
        self._scopes = {}
        for realm in knowledge.realms:
            here = knowledge.in_scope[knowledge.in_realm(realm)]
            self._scopes[realm] = here.sum(axis=0) >= np.minimum(COVERS * len(here), HOLDS * sizes)

    def share(self, clause: Clause, realm: str | None) -> float:
        """The share of the realm's things that have the trait, or may."""
        if realm is None or clause.test is not Test.TRAIT:
            return 1
        # Not from the cache: an answer may rest on this, and an operator may correct a fact at any time.
        return self._count(self._knowledge.trait_index[clause.subject], realm)

    def is_meant(self, trait_id: str, realm: str | None) -> bool:
        if realm is None or realm not in self._scopes:
            return True
        knowledge, column = self._knowledge, self._knowledge.trait_index[trait_id]
        if column >= knowledge.askable:
            return self._share(column, realm) > 0
        return bool(self._scopes[realm][knowledge.scope_of[column]]) or self._share(column, realm) >= LABELLED

    def is_narrow(self, trait_id: str) -> bool:
        knowledge, column = self._knowledge, self._knowledge.trait_index[trait_id]
        return column < knowledge.askable and bool(self._narrow[knowledge.scope_of[column]])

    def _count(self, column: int, realm: str) -> float:
        facts = self._knowledge.facts[self._knowledge.in_realm(realm), column]
        return float((facts != Fact.NO).mean()) if len(facts) else 1
