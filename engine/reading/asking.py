"""Read one simple question: a trait, a family's value, a number or the spelling. Names are not read here."""

import re
from collections.abc import Iterator
from functools import partial

from engine.knowledge import Knowledge
from engine.queries import Clause, Query
from engine.reading.amounts import Rules, read_count
from engine.reading.chatter import tidy
from engine.reading.dates import Dates
from engine.reading.keys import BE, YOU, normalised
from engine.reading.measures import Measures
from engine.reading.names import Names
from engine.reading.phrases import Phrases
from engine.reading.relevance import Relevance
from engine.reading.restating import as_topic, restatements
from engine.reading.sentence import Frame, Sentence, parse
from engine.reading.spelling import read_spelling
from engine.values import replace

# In these realms, where a thing comes from is not where it is: pizza is found far from Italy.
ROAMING_REALMS = frozenset({"food", "objects", "people", "fiction", "science", "culture"})


class Asking:
    def __init__(self, knowledge: Knowledge, names: Names, phrases: Phrases, relevance: Relevance, year: int) -> None:
        self._knowledge, self._phrases, self._names = knowledge, phrases, names
        self._rules, self._relevance = Rules(knowledge), relevance
        self._measures, self._dates = Measures(self._rules, names), Dates(self._rules, names, year)

    def exactly(self, sentence: Sentence, realm: str | None) -> Query | None:
        clause = self._matched(sentence, sentence, realm)
        meant = partial(self._relevance.is_meant, realm=realm)
        written = self._placed(self._phrases.match_as_written(sentence, meant), sentence, realm)
        if written and written != clause and self._is_own_question(written, sentence):
            clause = written
        elif written and clause is None:
            # Its trait is not meant for the realm. "Is it for cars" words a place's trait, but not among objects.
            if query := self.loosely(sentence, realm):
                return query
            # A narrow trait's wording may take its subject for granted, as "does it have rings" does a planet.
            is_noun = sentence.frame in (BE, Frame.FRAGMENT) and sentence.body.startswith(("a ", "an "))
            clause = written if is_noun or not self._relevance.is_narrow(written.subject) else None
        # "Smaller than a car" reads better as itself than as the reverse of a trait.
        if (clause is None or self._knowledge.trait(clause.subject).rule) and (query := self._numeric(sentence)):
            # A thing may share its id with a trait, as a pocket does.
            first = query.clauses[0]
            if clause is None or len(query.clauses) > 1 or (first.test, first.subject) == (clause.test, clause.subject):
                return negation(query) if sentence.negated else query
        return self.about(clause) if clause else None

    def loosely(self, sentence: Sentence, realm: str | None) -> Query | None:
        """By way of restatements; and failing those, as a trait that asks a little more."""
        others = [*_other_article(sentence), *as_topic(sentence, realm), *restatements(sentence)]
        # A story about children is not for children, nor is one about school found in a school.
        if realm == "fiction" and normalised(sentence.frame, sentence.body)[1].startswith("about "):
            others = [other for other in others if not other.body.startswith(("for ", "in "))]
        for wider in (False, True):
            for other in (sentence, *others) if wider else others:
                clause = self._matched(other, sentence, realm, wider)
                # A brush is used for painting, and is no painter.
                if clause and (not other.body.startswith("known for") or self._relevance.share(clause, realm) > 0):
                    return self.about(clause)
        meant = partial(self._relevance.is_meant, realm=realm)
        in_class = filter(None, (self._phrases.match_in_class(other, meant) for other in (sentence, *others)))
        return next(
            (self.about(clause) for clause in in_class if realm and self._relevance.share(clause, realm) > 0), None
        )

    def about(self, clause: Clause) -> Query:
        question = self._knowledge.trait(clause.subject).question
        if clause.given:
            shown = self._phrases.shown
            return Query((clause,), shown.get(clause) or _negated(shown[~clause]))
        return Query((clause,), _negated(question) if clause.negated else question)

    def _is_own_question(self, clause: Clause, sentence: Sentence) -> bool:
        return parse(tidy(self._knowledge.trait(clause.subject).question)).body == sentence.body

    def _matched(self, sentence: Sentence, typed: Sentence, realm: str | None, wider: bool = False) -> Clause | None:
        meant = partial(self._relevance.is_meant, realm=realm)
        return self._placed(self._phrases.match(sentence, meant, wider=wider), typed, realm)

    def _placed(self, clause: Clause | None, typed: Sentence, realm: str | None) -> Clause | None:
        if clause and "." in clause.subject:
            body = normalised(BE if typed.frame is Frame.FRAGMENT else typed.frame, typed.body)[1]
            if body.startswith("in ") and not self._is_place_of(clause, body, realm):
                return None
        return clause

    def _is_place_of(self, value: Clause, body: str, realm: str | None) -> bool:
        if value.subject.startswith("from."):
            return realm not in ROAMING_REALMS
        # Outside fiction, "is it found in cars" is not about the film, and an actress in it is not from it.
        if not self._relevance.is_meant(value.subject, realm):
            return False
        return not self._names.is_everyday(body) or self._relevance.share(value, realm) > 0

    def _numeric(self, sentence: Sentence) -> Query | None:
        body = sentence.body
        if sentence.frame is YOU:
            return self._measures.read(body) if body.startswith("fit it ") else None
        return (
            self._measures.read(body) or self._dates.read(body) or read_count(self._rules, body) or read_spelling(body)
        )


def _other_article(sentence: Sentence) -> Iterator[Sentence]:
    """People write "is it a furniture" and "is it vehicle"."""
    if sentence.frame in (BE, Frame.FRAGMENT):
        bare = re.sub(r"^an? ", "", sentence.body)
        yield sentence.saying(BE, f"a {bare}" if bare == sentence.body else bare)


def negation(query: Query) -> Query:
    either = len(query.clauses) > 1 and not query.either
    return replace(
        query, clauses=tuple(~clause for clause in query.clauses), reading=_negated(query.reading), either=either
    )


def _negated(question: str) -> str:
    """ "Is it alive?" becomes "Is it NOT alive?"."""
    match = re.match(r"\w+ (?:its name|it|you|most people|people|tourists)\b", question)
    if match and not re.search(r", (?:or|and) ", question):
        return f"{match[0]} NOT{question[match.end() :]}"
    return f"The reverse of “{question}”"
