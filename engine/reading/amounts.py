"""Questions that count legs or wheels, and the clause that any number comes to."""

import re

from engine.facts import Quantity, Relation
from engine.knowledge import BiggerThan, Knowledge, Rule, Threshold
from engine.queries import Clause, Query, Test
from engine.reading.numerals import NUMBER, number

_COUNT = re.compile(
    r"(?:only )?(?:(?:have|has|with|walks? on|stands? on|runs? on) )?(?:only |exactly |just )?"
    rf"(more than |over |fewer than |less than |under |at least )?{NUMBER}( or more)?( pairs? of)? "
    r"(leg|wheel)(?:s|ged|ed)?"
)


class Rules:
    """A comparison that a trait already makes is that trait, so that it is one fact in every wording."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._trait_of = {trait.rule: trait.id for trait in knowledge.traits if trait.rule}

    def clause(self, rule: Rule) -> Clause:
        if rule in self._trait_of:
            return Clause(Test.TRAIT, self._trait_of[rule])
        if isinstance(rule, BiggerThan):
            return Clause(Test.BIGGER, rule.thing)
        return Clause(Test.NUMBER, rule.quantity, rule.relation, rule.value)


def read_count(rules: Rules, body: str) -> Query | None:
    match = _COUNT.fullmatch(body)
    if not match or (match[1] and match[3]):
        return None
    limit, count = "at least " if match[3] else match[1] or "", number(match[2]) * (2 if match[4] else 1)
    quantity: Quantity = "legs" if match[5] == "leg" else "wheels"
    question = f"Does it have {limit}{count:g} {match[5] if count == 1 else quantity}?"
    if limit.startswith(("fewer", "less", "under")) or not (limit or count):
        return Query((~rules.clause(Threshold(quantity, ">", max(count - 1, 0))),), question)
    relation: Relation = ">" if limit else "="
    return Query((rules.clause(Threshold(quantity, relation, count - (limit == "at least "))),), question)
