"""A player's question as a small typed value, and its true answer."""

from enum import StrEnum
from typing import cast

from msgspec import Struct

from engine import comparisons, facts
from engine.facts import NOT_APPLICABLE, Fact, Quantity, Relation
from engine.knowledge import Knowledge, Thing
from engine.values import replace
from engine.words import fold, unqualified


class Test(StrEnum):
    TRAIT = "trait"
    BIGGER = "bigger"
    NUMBER = "number"
    SPELLING = "spelling"
    HEIGHT = "height"
    WIDTH = "width"
    FASTER = "faster"
    FITS = "fits"
    SAME_SIZE = "same_size"


class Clause(Struct, frozen=True, omit_defaults=True):
    """One fact asked about.

    `subject` is a trait, the thing to compare with (none for a height or width in metres), a quantity, or for spelling
    one of `starts`, `starts_among`, `ends`, `contains` (with `letters`), `words` and `length`.
    """

    test: Test
    subject: str
    relation: str = ""
    value: float = 0
    letters: str = ""
    negated: bool = False
    # The answer for a thing with no size, where that is not simply the reverse: love is neither bigger nor smaller.
    if_sizeless: bool | None = None
    # A trait that the words take for granted, and the answer without it: what never lived is not dead.
    given: str = ""
    otherwise: bool = False

    def __invert__(self) -> "Clause":
        forced = None if self.if_sizeless is None else not self.if_sizeless
        return replace(
            self, negated=not self.negated, if_sizeless=forced, otherwise=bool(self.given) and not self.otherwise
        )

    def lesser(self) -> "Clause":
        """From "bigger" or "heavier" to "smaller" or "lighter"."""
        return replace(~self, if_sizeless=False)


class Query(Struct, frozen=True, omit_defaults=True):
    """One clause, or a few joined by *and* or, if `either`, by *or*. `reading` is how it was understood."""

    clauses: tuple[Clause, ...]
    reading: str
    either: bool = False

    @property
    def lone_trait(self) -> Clause | None:
        """Its clause, if it asks about one trait and nothing else."""
        clause, *others = self.clauses
        return clause if clause.test is Test.TRAIT and not others else None

    @property
    def is_spelling(self) -> bool:
        return any(clause.test is Test.SPELLING for clause in self.clauses)


def about_trait(knowledge: Knowledge, trait_id: str) -> Query:
    trait = knowledge.trait(trait_id)
    return Query((Clause(Test.TRAIT, trait.id),), trait.question)


def identity(knowledge: Knowledge, thing_id: str, query: Query) -> tuple[frozenset[Clause], bool]:
    """The fact asked of this thing, the same in any wording, and whether this wording asks its reverse."""
    clauses = [_plainest(knowledge, knowledge.thing(thing_id), clause) for clause in query.clauses]
    reverse = clauses[0].negated if len(clauses) == 1 else query.either
    return frozenset(~clause if reverse else clause for clause in clauses), reverse


def _plainest(knowledge: Knowledge, thing: Thing, clause: Clause) -> Clause:
    """The clause without the special cases that make no difference to this thing."""
    if clause.given and knowledge.fact(thing.id, clause.given) is Fact.YES:
        clause = replace(clause, given="", otherwise=False)
    subject = knowledge.trait(clause.subject).id if clause.test is Test.TRAIT else clause.subject
    return replace(clause, subject=subject, if_sizeless=clause.if_sizeless if is_sizeless(thing) else None)


def evaluate(knowledge: Knowledge, thing_id: str, query: Query) -> Fact:
    parts = {fact_of(knowledge, knowledge.thing(thing_id), clause) for clause in query.clauses}
    # An unsure part declines the whole. Otherwise being answered or not would itself tell the other part.
    return _joined(parts, Fact(query.either))


def _joined(parts: set[Fact], decisive: Fact) -> Fact:
    return next(fact for fact in (Fact.UNKNOWN, decisive, Fact.VARIES, decisive.negated()) if fact in parts)


def is_sizeless(thing: Thing) -> bool:
    return thing.numbers.get("size") == NOT_APPLICABLE


def fact_of(knowledge: Knowledge, thing: Thing, clause: Clause) -> Fact:
    if clause.if_sizeless is not None and is_sizeless(thing):
        return Fact(clause.if_sizeless)
    match clause.test:
        case Test.TRAIT:
            fact = knowledge.fact(thing.id, clause.subject)
        case Test.BIGGER:
            fact = facts.bigger(thing.numbers, knowledge.thing(clause.subject).numbers)
        case Test.NUMBER:
            quantity, relation = cast(Quantity, clause.subject), cast(Relation, clause.relation)
            fact = facts.compare(thing.numbers, quantity, relation, clause.value)
        case Test.SPELLING:
            fact = Fact(_spelled(thing.name, clause))
        case Test.HEIGHT | Test.WIDTH:
            other = knowledge.thing(clause.subject) if clause.subject else clause.value
            fact = comparisons.exceeds(knowledge, thing, clause.test, other)
        case Test.FASTER:
            fact = comparisons.faster(knowledge, thing, knowledge.thing(clause.subject))
        case Test.FITS:
            fact = comparisons.fits(knowledge, thing, knowledge.thing(clause.subject))
        case Test.SAME_SIZE:
            fact = comparisons.about_as_big(thing, knowledge.thing(clause.subject))
    fact = fact.negated() if clause.negated else fact
    if not clause.given:
        return fact
    granted, otherwise = knowledge.fact(thing.id, clause.given), Fact(clause.otherwise)
    if granted is Fact.NO or fact is otherwise:
        return otherwise
    return _joined({fact, granted.negated() if clause.otherwise else granted}, otherwise)


def _spelled(name: str, clause: Clause) -> bool:
    words = [fold(word).replace(" ", "") for word in unqualified(name).split()]
    letters = "".join(words)
    match clause.subject:
        case "starts":
            return letters.startswith(clause.letters)
        case "starts_among":
            return letters.startswith(tuple(clause.letters))
        case "ends":
            return letters.endswith(clause.letters)
        case "contains":
            return clause.letters in letters
    count = len(words) if clause.subject == "words" else len(letters)
    return {"<": count < clause.value, ">": count > clause.value, "=": count == clause.value}[clause.relation]
