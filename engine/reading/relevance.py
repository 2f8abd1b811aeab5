"""Which traits are meant for which realm.

Most traits are narrow, and a blind no outside their scope. So a wording that only resembles one must not reach it from
a realm where it has no business: in fiction, "is it about cars" is not "Is it a place for cars?".
"""

from functools import lru_cache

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
        self._share, self._is_in_scope = lru_cache(8192)(self._count), lru_cache(None)(self._check_scope)

    def share(self, clause: Clause, realm: str | None) -> float:
        """The share of the realm's things that have the trait, or may."""
        if realm is None or clause.test is not Test.TRAIT:
            return 1
        # Not from the cache: an answer may rest on this, and an operator may correct a fact at any time.
        return self._count(self._knowledge.trait_index[clause.subject], realm)

    def is_meant(self, trait_id: str, realm: str | None) -> bool:
        if realm is None:
            return True
        knowledge, column = self._knowledge, self._knowledge.trait_index[trait_id]
        if column >= knowledge.askable:
            return self._share(column, realm) > 0
        return self._is_in_scope(int(knowledge.scope_of[column]), realm) or self._share(column, realm) >= LABELLED

    def is_narrow(self, trait_id: str) -> bool:
        knowledge, column = self._knowledge, self._knowledge.trait_index[trait_id]
        return column < knowledge.askable and bool(knowledge.in_scope[:, knowledge.scope_of[column]].mean() < NARROW)

    def _count(self, column: int, realm: str) -> float:
        facts = self._knowledge.facts[self._knowledge.in_realm(realm), column]
        return float((facts != Fact.NO).mean()) if len(facts) else 1

    def _check_scope(self, scope: int, realm: str) -> bool:
        in_scope, in_realm = self._knowledge.in_scope[:, scope], self._knowledge.in_realm(realm)
        return bool((in_scope & in_realm).sum() >= min(COVERS * in_realm.sum(), HOLDS * in_scope.sum()))
