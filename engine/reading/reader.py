"""Read what a player typed. A misread question would be a second lie, so in doubt it declines."""

import re
from functools import partial

from engine import queries
from engine.knowledge import KIND, Knowledge, Thing
from engine.queries import Clause, Query
from engine.reading import guesses
from engine.reading.asking import Asking, negation
from engine.reading.chatter import tidy
from engine.reading.compounds import read_described, read_joined
from engine.reading.index import Index
from engine.reading.kinship import family_of
from engine.reading.names import is_proper
from engine.reading.offers import MOST_OFFERS
from engine.reading.paraphrases import Paraphrases
from engine.reading.qualifiers import widened
from engine.reading.readings import Ambiguous, Guess, Question, Reading, Trouble, Unclear
from engine.reading.relevance import Relevance
from engine.reading.repairs import repaired
from engine.reading.sentence import Frame, Sentence, parse
from engine.values import replace
from engine.words import fold

MAX_LENGTH = 300
# Ages are counted from this year, unless the caller has a clock.
THIS_YEAR = 2026
# A word that is also a title is a question only where this share of the realm has the trait: "red" but not "frozen".
RELEVANT = 0.02
_OPEN_QUESTION = re.compile(r"(?:whats?|whos?|wheres?|when|why|hows?|which|whose|tell me about|describe)\b")
_STRAY_ANSWER = re.compile(
    r"yes|yeah|yep|yup|no|nope|nah|y|n|probably|probably not|(?:i )?dont know|idk|maybe|sometimes"
)
_NAMING = re.compile(r"^(?:is it|its|it is) ")


class Reader:
    """`realm`, where a method takes it, is the one that the player was told. A reading never depends on the secret."""

    def __init__(
        self,
        knowledge: Knowledge,
        index: Index | None = None,
        paraphrases: Paraphrases | None = None,
        year: int = THIS_YEAR,
    ) -> None:
        self.knowledge = knowledge
        self._index, self._paraphrases = index or Index(knowledge), paraphrases
        self.names, self.phrases = self._index.names, self._index.phrases
        self._relevance = Relevance(knowledge)
        self._asking = Asking(knowledge, self.names, self.phrases, self._relevance, year)
        self._pressed: dict[str, Question] = {}

    def read(self, text: str, realm: str | None = None) -> Reading:
        if len(text) > MAX_LENGTH:
            return Unclear(Trouble.TOO_LONG)
        tidied = tidy(text)
        if _STRAY_ANSWER.fullmatch(tidied):
            return Unclear(Trouble.STRAY_ANSWER)
        sentence = parse(tidied)
        # Some names look like sentences, or like chatter: "can opener", "Hey Jude", "is it a genie".
        folded = fold(text)
        is_title = folded.count(" ") > 2 and self.names.displayed(text) is not None
        whole = Sentence(Frame.FRAGMENT, folded if is_title else _NAMING.sub("", folded))
        senses = self.names.senses(whole.body, typos=False) if whole.body != sentence.body else ()
        if not senses:
            whole, senses = sentence, () if sentence.negated else guesses.named(self.names, sentence)
        elif self._firm(senses, whole, realm):
            return guesses.choose(self.knowledge, senses, whole.body, realm)
        reading = self._understood(sentence, tidied, realm)
        if not reading and not senses and (mended := repaired(tidied)) != tidied:
            reading = self._understood(parse(mended), mended, realm)
        if senses and not isinstance(reading, Guess | Ambiguous):
            return self._or_title(reading, senses, whole, text, realm)
        if isinstance(reading, Guess) and guesses.may_describe(self.knowledge.thing(reading.thing), tidied, realm):
            return Ambiguous((reading.thing,))
        return reading or self._unread(tidied, text, realm)

    def read_name(self, text: str, realm: str | None = None) -> Reading:
        """Read text that is meant as a guess."""
        if len(text) > MAX_LENGTH:
            return Unclear(Trouble.TOO_LONG)
        sentence = parse(tidy(text))
        senses = self.names.senses(text) or guesses.named(self.names, sentence, typos=True)
        if exact := self.names.displayed(text):
            senses = (exact, *(thing for thing in senses if thing is not exact))
        if not senses or (sentence.negated and not exact):
            return Unclear(Trouble.NO_SUCH_THING, things=self.near_names(text))
        return guesses.choose(self.knowledge, senses, text if exact else sentence.body, realm)

    def find(self, text: str) -> Thing | None:
        """The thing that a player says they meant: "a toaster", or "I was thinking of a toaster"."""
        sentence = parse(tidy(text))
        senses = () if sentence.negated else guesses.named(self.names, sentence, typos=True)
        return self.names.find(text) or next(iter(senses), None)

    def near_names(self, text: str) -> tuple[str, ...]:
        """Things that a badly spelled name may have meant. They are only ever offered."""
        sentence = parse(tidy(text))
        is_name = sentence.frame in (Frame.BE, Frame.FRAGMENT) and not sentence.negated
        return tuple(thing.id for thing in self.names.near(sentence.body)) if is_name else ()

    def for_trait(self, trait_id: str) -> Question:
        """A question pressed as a button counts just as it would if typed."""
        if trait_id not in self._pressed:
            query = queries.about_trait(self.knowledge, trait_id)
            self._pressed[trait_id] = Question(query, _ids(guesses.named(self.names, parse(tidy(query.reading)))))
        return self._pressed[trait_id]

    def for_thing(self, thing_id: str, realm: str | None = None, namesakes: tuple[str, ...] = ()) -> Question | Guess:
        return guesses.for_thing(self.knowledge, thing_id, realm, namesakes)

    def _understood(self, sentence: Sentence, tidied: str, realm: str | None) -> Reading | None:
        read_part = partial(self._simple, realm=realm)
        if reading := read_part(sentence):
            return reading
        mended_text = self._index.typos.mend(tidied)
        mended = parse(mended_text)
        return (
            (read_part(mended) if mended != sentence else None)
            or self._name(sentence, guesses.named(self.names, sentence, typos=True), realm)
            or read_joined(mended_text, read_part)
            or read_described(self.knowledge, mended, read_part, realm)
        )

    def _simple(self, sentence: Sentence, realm: str | None) -> Reading | None:
        senses = guesses.named(self.names, sentence)
        query = self._asking.exactly(sentence, realm)
        if query is None and (reading := self._name(sentence, senses, realm)):
            query = self._instead_of_guess(sentence, senses, realm) if isinstance(reading, Guess) else None
            if query is None:
                return reading
        if query := query or self._asking.loosely(sentence, realm):
            return Question(query, () if sentence.negated else _ids(senses))
        family = family_of(self.knowledge, self.names, sentence.body) if sentence.frame is not Frame.YOU else None
        if family and family.kind_trait:
            query = queries.about_trait(self.knowledge, family.kind_trait)
            return Question(negation(query) if sentence.negated else query)
        return None

    def _instead_of_guess(self, sentence: Sentence, senses: tuple[Thing, ...], realm: str | None) -> Query | None:
        """In shorthand, "wings?" asks for a part, and among objects "living room?" asks where it is."""
        if sentence.frame is not Frame.FRAGMENT or realm is None or sentence.body.startswith(("a ", "an ")):
            return None
        is_here = any(thing.realm == realm for thing in senses)
        if is_here and any(fold(thing.name) == sentence.body or is_proper(thing) for thing in senses):
            return None
        bodies = [(Frame.DO, "have")] + [(Frame.BE, "in"), (Frame.BE, "from")] * (not is_here)
        longer = (sentence.saying(frame, f"{start} {sentence.body}") for frame, start in bodies)
        found = (self._asking.exactly(one, realm) for one in longer)
        return next((query for query in found if query and self._relevance.share(query.clauses[0], realm) > 0), None)

    def _firm(self, senses: tuple[Thing, ...], sentence: Sentence, realm: str | None) -> bool:
        return any(guesses.is_firm(self.names, thing, sentence.body, realm) for thing in senses)

    def _name(self, sentence: Sentence, senses: tuple[Thing, ...], realm: str | None) -> Reading | None:
        if not self._firm(senses, sentence, realm):
            return None
        chosen = guesses.choose(self.knowledge, senses, sentence.body, realm)
        if not isinstance(chosen, Ambiguous):
            # "An actress" is another name for an actor, and "is it an actor?" is a trait's question.
            named = (chosen.thing, *chosen.names) if isinstance(chosen, Guess) else chosen.names
            own = Sentence(Frame.BE, fold(self.knowledge.thing(named[0]).phrase))
            clause = self.phrases.match(own) if own.body.startswith(("a ", "an ")) else None
            if clause := clause or self._occupation(sentence):
                chosen = Question(self._asking.about(clause), named)
        if not sentence.negated:
            return chosen
        return Question(negation(chosen.query)) if isinstance(chosen, Question) else Unclear()

    def _occupation(self, sentence: Sentence) -> Clause | None:
        """Of a person, "is he a businessman" asks what he does, though it also names a job that may be the secret."""
        clause = self.phrases.match(Sentence(Frame.BE, re.sub(r"^an? ", "", sentence.body)))
        is_job = clause and clause.subject.startswith("occupation.") and sentence.body.startswith(("a ", "an "))
        return clause if is_job else None

    def _or_title(
        self, reading: Reading | None, senses: tuple[Thing, ...], sentence: Sentence, text: str, realm: str | None
    ) -> Reading:
        """Everyday words that are also a name. The question comes first, and wins all the same if the name is right."""
        likely = tuple(thing for thing in senses if guesses.is_worth_a_turn(self.names, thing, sentence, text, realm))
        if isinstance(reading, Question):
            is_idle = (
                self._relevance.share(reading.query.clauses[0], realm) < RELEVANT
                and not reading.query.clauses[0].negated
            )
            titles = tuple(thing for thing in likely if is_proper(thing) and thing.realm == realm)
            if not (is_idle and titles) or reading.query.clauses[0].subject.startswith(KIND):
                return replace(reading, names=tuple(dict.fromkeys((*reading.names, *_ids(senses)))))
        if likely:
            return guesses.choose(self.knowledge, likely, sentence.body, realm)
        unread = self._unread(tidy(text), text, realm)
        if isinstance(unread, Question):
            return replace(unread, names=_ids(senses))
        return (
            Unclear(offers=unread.offers[:2], things=_ids(senses[:1])) if unread.offers else Ambiguous(_ids(senses[:1]))
        )

    def _unread(self, tidied: str, text: str, realm: str | None) -> Question | Unclear:
        if _OPEN_QUESTION.match(tidied):
            return Unclear(Trouble.NOT_YES_OR_NO)
        if self._index.typos.is_foreign(tidied):
            things = self.near_names(text)
            return Unclear(things=things, foreign=not things)
        sentence = parse(self._index.typos.mend(tidied))
        near, meant = [], partial(self._relevance.is_meant, realm=realm)
        # A wording that is known, though not meant for the realm, is offered without the cost of the encoder.
        known = self.phrases.match(sentence)
        if self._paraphrases and sentence.body and not known:
            proposals = self._paraphrases.propose(sentence)
            if (clause := self._paraphrases.taken(sentence, proposals)) and meant(clause.subject):
                return Question(self._asking.about(clause))
            near = self._paraphrases.offered(proposals, meant)
        matches = (self.phrases.match(wide) for wide in widened(self.knowledge, self.names, sentence))
        wider = next((clause for clause in matches if clause and not clause.negated), None)
        # The realm is public. To say no on the secret's own facts would make a free "I can't tell" mean yes.
        if wider and self._relevance.share(wider, realm) == 0 and not self._relevance.is_narrow(wider.subject):
            query = self._asking.about(wider)
            return Question(replace(query, reading=f"{query.reading[:-1]} at all?"))
        surest = [clause.subject for clause in (wider, known) if clause]
        offers = self._index.offers.best(sentence, surest, near, meant)
        things = () if all(map(self.names.knows, sentence.body.split())) else self.near_names(text)
        return Unclear(offers=offers[: MOST_OFFERS - len(things)], things=things)


def _ids(things: tuple[Thing, ...]) -> tuple[str, ...]:
    return tuple(thing.id for thing in things)
