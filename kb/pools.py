"""Which things the genie may hide: the familiar ones that it can answer for, and that questions can find."""

import numpy as np

from engine.facts import Fact
from engine.knowledge import Floats, Knowledge, Pool
from engine.values import replace
from kb.twins import find_twins

FAME = {Pool.DAILY: 6, Pool.PRACTICE: 5}
# The share of the questions that matter in its realm for which it may be unknown, or vary.
MOST_VAGUE = {Pool.DAILY: 0.3, Pool.PRACTICE: 0.4}


def with_fair_secrets(knowledge: Knowledge) -> Knowledge:
    """Each thing comes in with the pool that its entry allows, and may only lose some of it."""
    vague, familiar = (
        vagueness(knowledge),
        int(np.flatnonzero(knowledge.fames >= min(FAME.values())).max(initial=0)) + 1,
    )
    # No question leads from a thing to its twin, so either would be an unfair secret.
    twinned = {row for pair in find_twins(knowledge, first=familiar) for row in pair[:2]}
    things = []
    for row, thing in enumerate(knowledge.things):
        earned = [pool for pool in FAME if thing.fame >= FAME[pool] and vague[row] <= MOST_VAGUE[pool]]
        pool = Pool.NEVER if row in twinned else min(thing.pool, max(earned, default=Pool.NEVER))
        things.append(replace(thing, pool=pool))
    return replace(knowledge, things=tuple(things))


def vagueness(knowledge: Knowledge) -> Floats:
    """For each thing, the share of questions with no sure yes or no. One counts by how well it splits the realm."""
    vague = np.zeros(len(knowledge.things), np.float32)
    written = np.flatnonzero(["." not in trait.id for trait in knowledge.traits])
    for realm in knowledge.realms:
        rows = np.flatnonzero(knowledge.in_realm(realm))
        facts = knowledge.facts[rows][:, written]
        matters = np.minimum((facts == Fact.YES.value).sum(axis=0), (facts == Fact.NO.value).sum(axis=0))
        vague[rows] = np.einsum("ij,j->i", facts >= Fact.VARIES.value, matters / max(matters.sum(), 1))
    return vague
