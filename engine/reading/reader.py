"""Read what a player typed. A misread question would be a second lie, so in doubt it declines."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine import queries
from engine.knowledge import Knowledge, Thing
from engine.queries import Query
from engine.reading.amounts import Amounts, Part
from engine.reading.names import MIN_TYPO_LENGTH, Names
from engine.reading.phrases import Phrases
from engine.reading.sentence import Frame, Sentence, parse, tidy
from engine.reading.spelling import read_spelling
from engine.words import fold

MAX_LENGTH = 300
_OPEN_QUESTION = re.compile(r"(?:whats?|whos?|wheres?|when|why|hows?|which)\b")
_STRAY_ANSWER = re.compile(r"yes|yeah|yep|no|nope|y|n|probably|probably not|dont know|idk")
_KIND_OF = re.compile(r"^(?:an?|some) (?:kind|type|sort|species|breed) of ")


class Trouble(Enum):
    NOT_UNDERSTOOD = auto()
    NOT_YES_OR_NO = auto()
    STRAY_ANSWER = auto()
    SEVERAL_GUESSES = auto()
    NO_SUCH_THING = auto()
    TOO_LONG = auto()


@dataclass(frozen=True, slots=True)
class Question:
    query: Query
    # Things that the words also name. If the secret is one of them, the question wins.
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Guess:
    thing: str


@dataclass(frozen=True, slots=True)
class Ambiguous:
    things: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Unclear:
    trouble: Trouble = Trouble.NOT_UNDERSTOOD
    # Traits that may have been meant.
    offers: tuple[str, ...] = ()


Reading = Question | Guess | Ambiguous | Unclear


class Reader:
    """`realm`, where a method takes it, is the one that the player was told. It settles names with several senses."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.names = Names(knowledge)
        self.phrases = Phrases(knowledge)
        self._amounts = Amounts(knowledge, self.names)
        self._vocabulary = sorted(
            self.phrases.words | {"than", "bigger", "smaller", "heavier", "lighter", "does", "have"}
        )

    def read(self, text: str, realm: str | None = None) -> Reading:
        if len(text) > MAX_LENGTH:
            return Unclear(Trouble.TOO_LONG)
        tidied = tidy(text)
        if _STRAY_ANSWER.fullmatch(tidied):
            return Unclear(Trouble.STRAY_ANSWER)
        # Some names look like sentences, or like chatter: "can opener", "Hey Jude", "is it a genie".
        whole = fold(text).removeprefix("is it ")
        if (senses := self.names.senses(whole, typos=False)) and not self.phrases.match(parse(tidied)):
            return self._choose(senses, whole, realm)
        mended = self._mend(tidied)
        for attempt, typos in ((tidied, False), (mended, False), (tidied, True)):
            if reading := self._simple(parse(attempt), realm, typos):
                return reading
        if reading := self._compound(mended, realm):
            return reading
        if _OPEN_QUESTION.match(tidied):
            return Unclear(Trouble.NOT_YES_OR_NO)
        return Unclear(offers=self.phrases.nearest(parse(mended)))

    def read_name(self, text: str, realm: str | None = None) -> Reading:
        """Read text that is meant as a guess."""
        if len(text) > MAX_LENGTH:
            return Unclear(Trouble.TOO_LONG)
        sentence = parse(tidy(text))
        senses = self.names.senses(text) or self._named(sentence, typos=True)
        if exact := self.names.displayed(text):
            senses = (exact, *(thing for thing in senses if thing is not exact))
        if not senses or (sentence.negated and not exact):
            return Unclear(Trouble.NO_SUCH_THING)
        return self._choose(senses, text if exact else sentence.body, realm)

    def find(self, text: str) -> Thing | None:
        """The thing that a player says they meant: "a toaster", or "it was a toaster"."""
        return self.names.find(text) or next(iter(self._named(parse(tidy(text)), typos=True)), None)

    def for_trait(self, trait_id: str) -> Question:
        """A question pressed as a button counts just as it would if typed."""
        query = queries.about_trait(self.knowledge, trait_id)
        named = self._named(parse(tidy(query.reading)), typos=False)
        return Question(query, tuple(thing.id for thing in named))

    def for_thing(self, thing_id: str) -> Question | Guess:
        thing = self.knowledge.thing(thing_id)
        if thing.kind_trait is None:
            return Guess(thing.id)
        return Question(queries.about_trait(self.knowledge, thing.kind_trait), (thing.id,))

    def _simple(self, sentence: Sentence, realm: str | None, typos: bool) -> Reading | None:
        senses = self._named(sentence, typos)
        part = self._part(sentence, loosely=not senses)
        if part:
            clause, reading = part
            return Question(Query((clause,), reading), () if sentence.negated else tuple(thing.id for thing in senses))
        if period := self._amounts.period(sentence):
            clauses, reading = period
            query = Query(clauses, reading)
            return Question(Query(tuple(~c for c in clauses), _negate(reading), True) if sentence.negated else query)
        if not senses:
            return None
        chosen = self._choose(senses, sentence.body, realm)
        if not sentence.negated:
            return chosen
        if isinstance(chosen, Question):
            return Question(Query((~chosen.query.clauses[0],), _negate(chosen.query.reading)))
        return Unclear()

    def _part(self, sentence: Sentence, loosely: bool) -> Part | None:
        clause = self.phrases.match(sentence)
        trait = self.knowledge.trait(clause.subject) if clause else None
        # "Smaller than a car" reads better as itself than as the reverse of a trait.
        if (trait is None or trait.rule) and (part := self._amounts.read(sentence) or read_spelling(sentence)):
            return (~part[0], _negate(part[1])) if sentence.negated else part
        if clause := clause or (self.phrases.match(sentence, loosely=True) if loosely else None):
            question = self.knowledge.trait(clause.subject).question
            return clause, _negate(question) if clause.negated else question
        return None

    def _named(self, sentence: Sentence, typos: bool) -> tuple[Thing, ...]:
        if sentence.frame not in (Frame.BE, Frame.FRAGMENT):
            return ()
        return self.names.senses(_KIND_OF.sub("", sentence.body), typos=typos)

    def _choose(self, senses: tuple[Thing, ...], typed: str, realm: str | None) -> Question | Guess | Ambiguous:
        fitting = [thing for thing in senses if thing.realm == realm]
        if len(fitting) > 1 and not f" {fold(typed)}".endswith(f" {fold(fitting[0].name)}"):
            return Ambiguous(tuple(thing.id for thing in fitting[:5]))
        return self.for_thing((fitting or senses)[0].id)

    def _compound(self, text: str, realm: str | None) -> Question | Unclear | None:
        """Two questions joined by *and* or *or*. The second may borrow the start of the first."""
        for joint in re.finditer(r" (and|or|but) ", text):
            left, right = text[: joint.start()], text[joint.end() :]
            first, words = self._side(left, realm), left.split()
            starts = [" ".join(words[:count]) for count in range(len(words) - 1, 0, -1)]
            # "Is it not red or blue" could mean two things.
            if first is None or (parse(left).negated and parse(right).frame is Frame.FRAGMENT):
                continue
            sides = [*(f"{start} {right}" for start in starts), right]
            second = next(filter(None, (self._side(side, realm) for side in sides)), None)
            if isinstance(first, Query) and isinstance(second, Query):
                if replace(first.clauses[0], negated=False) == replace(second.clauses[0], negated=False):
                    return Question(first) if first.clauses == second.clauses else Unclear(Trouble.NOT_YES_OR_NO)
                if first.is_spelling and second.is_spelling:
                    return Unclear()
                either = joint[1] == "or"
                reading = (
                    f"{first.reading[:-1]}, {'or' if either else 'and'} {second.reading[0].lower()}{second.reading[1:]}"
                )
                return Question(Query(first.clauses + second.clauses, reading, either))
            if second:
                return Unclear(Trouble.SEVERAL_GUESSES)
        return None

    def _side(self, text: str, realm: str | None) -> Query | Guess | Ambiguous | None:
        reading = self._simple(parse(text), realm, typos=False)
        if isinstance(reading, Question):
            return reading.query if len(reading.query.clauses) == 1 else None
        return None if isinstance(reading, Unclear) else reading

    def _mend(self, text: str) -> str:
        """Correct words that are no words, where just one word of the questions lies a slip away."""
        words = text.split()
        for position, word in enumerate(words[:30]):
            known = word in self.knowledge.words or word in self.phrases.words or word in self.names.words
            if not known and len(word) >= MIN_TYPO_LENGTH and word.isalpha():
                near = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=1, limit=None)
                if len({match.removesuffix("s") for match, _, _ in near}) == 1:
                    words[position] = near[0][0]
        return " ".join(words)


def _negate(question: str) -> str:
    """ "Is it alive?" becomes "Is it NOT alive?"."""
    if match := re.match(r"\w+ (?:its name|it|you|most people|people|tourists)\b", question):
        return f"{match[0]} NOT{question[match.end() :]}"
    return f"The reverse of “{question}”"
