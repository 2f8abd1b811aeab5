"""Read what a player typed. A misread question would be a second lie, so in doubt it declines."""

import re
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine import queries
from engine.knowledge import Knowledge, Thing
from engine.queries import Query
from engine.reading.amounts import Amounts, Part
from engine.reading.compounds import read_described, read_joined
from engine.reading.names import MIN_TYPO_LENGTH, Names
from engine.reading.phrases import Phrases
from engine.reading.readings import Ambiguous, Guess, Question, Reading, Trouble, Unclear
from engine.reading.sentence import Frame, Sentence, parse, tidy
from engine.reading.spelling import read_spelling
from engine.words import fold, unqualified

MAX_LENGTH = 300
_OPEN_QUESTION = re.compile(r"(?:whats?|whos?|wheres?|when|why|hows?|which)\b")
_STRAY_ANSWER = re.compile(r"yes|yeah|yep|no|nope|y|n|probably|probably not|dont know|idk")
_KIND_OF = re.compile(r"^(?:an?|some) (?:kind|type|sort|species|breed) of ")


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
        senses = self.names.senses(whole, typos=False)
        sentence = parse(tidied)
        if senses and sentence.body != whole and not self.phrases.match(sentence):
            return self._choose(senses, whole, realm)
        read_part = partial(self._simple, realm=realm, typos=False)
        if reading := read_part(sentence):
            return reading
        mended_text = self._mend(tidied)
        mended = parse(mended_text)
        if reading := (
            read_part(mended)
            or self._simple(sentence, realm, typos=True)
            or read_joined(mended_text, read_part)
            or read_described(self.knowledge, self.phrases, mended, read_part)
        ):
            return reading
        if _OPEN_QUESTION.match(tidied):
            return Unclear(Trouble.NOT_YES_OR_NO)
        offers = self.phrases.nearest(mended)
        return Unclear(offers=offers, things=() if offers else self.near_names(text))

    def read_name(self, text: str, realm: str | None = None) -> Reading:
        """Read text that is meant as a guess."""
        if len(text) > MAX_LENGTH:
            return Unclear(Trouble.TOO_LONG)
        sentence = parse(tidy(text))
        senses = self.names.senses(text) or self._named(sentence, typos=True)
        if exact := self.names.displayed(text):
            senses = (exact, *(thing for thing in senses if thing is not exact))
        if not senses or (sentence.negated and not exact):
            return Unclear(Trouble.NO_SUCH_THING, things=self.near_names(text))
        return self._choose(senses, text if exact else sentence.body, realm)

    def find(self, text: str) -> Thing | None:
        """The thing that a player says they meant: "a toaster", or "I was thinking of a toaster"."""
        sentence = parse(tidy(text))
        return self.names.find(text) or next(iter(() if sentence.negated else self._named(sentence, typos=True)), None)

    def near_names(self, text: str) -> tuple[str, ...]:
        """Things that a badly spelled name may have meant. They are only ever offered."""
        sentence = parse(tidy(text))
        is_name = sentence.frame in (Frame.BE, Frame.FRAGMENT) and not sentence.negated
        return tuple(thing.id for thing in self.names.near(sentence.body)) if is_name else ()

    def for_trait(self, trait_id: str) -> Question:
        """A question pressed as a button counts just as it would if typed."""
        query = queries.about_trait(self.knowledge, trait_id)
        named = self._named(parse(tidy(query.reading)), typos=False)
        return Question(query, tuple(thing.id for thing in named))

    def for_thing(self, thing_id: str, realm: str | None = None, namesakes: tuple[str, ...] = ()) -> Question | Guess:
        thing = self.knowledge.thing(thing_id)
        if thing.kind_trait and (realm or thing.realm) in thing.kind_realms:
            return Question(queries.about_trait(self.knowledge, thing.kind_trait), (thing.id, *namesakes))
        return Guess(thing.id, namesakes)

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
        if not typos and len(senses) == 1 and _may_be_adjective(sentence, senses[0]):
            chosen = Ambiguous((senses[0].id,))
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
        first, *others = [thing for thing in senses if thing.realm == realm] or senses[:1]
        if others and not f" {fold(typed)}".endswith(f" {fold(first.name)}"):
            return Ambiguous(tuple(thing.id for thing in (first, *others[:4])))
        # "Prince" is the display name of one thing, and the very name of another.
        namesakes = tuple(thing.id for thing in others if fold(unqualified(thing.name)) == fold(first.name))
        return self.for_thing(first.id, realm, namesakes)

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


def _may_be_adjective(sentence: Sentence, thing: Thing) -> bool:
    """A phone is called a mobile, but "is it mobile" is hardly a guess."""
    word = sentence.body
    is_bare_alias = word in thing.aliases and " " not in word and not word.endswith("s")
    return sentence.frame is Frame.BE and is_bare_alias and thing.phrase.startswith(("a ", "an "))


def _negate(question: str) -> str:
    """ "Is it alive?" becomes "Is it NOT alive?"."""
    if match := re.match(r"\w+ (?:its name|it|you|most people|people|tourists)\b", question):
        return f"{match[0]} NOT{question[match.end() :]}"
    return f"The reverse of “{question}”"
