"""Match a sentence to a trait, when it says just what one of the trait's wordings says.

Every word of the sentence must be accounted for: "does it have a blue tail" is not "does it have a tail".
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations

from engine.knowledge import KIND, BiggerThan, Knowledge, Trait
from engine.queries import Clause, Test
from engine.reading.chatter import tidy
from engine.reading.keys import BE, DO, broad_key, normalised, plain_key
from engine.reading.lexicon import FUNCTION_WORDS
from engine.reading.sentence import Frame, Sentence, parse
from engine.values import replace

_GIVEN = re.compile(r"(.+?)(?: \(if ([\w.]+)\))?")
_CLASS = "animal|creature|bird|food|plant|vehicle|garment|instrument|place|dish"
_IN_CLASS = re.compile(
    rf"an? (?:(\w+(?: or \w+)?) (?:{_CLASS})|(?:{_CLASS}) (?:that (?:can )?(?!is |you |people )(.+)|(?:that is )?(.+)))"
)
_PAST = " (past)"
_ONE = r"(?:an? |the )?\w+"

# Whether a trait, by its id, may be matched.
Meant = Callable[[str], bool]
_Claims = dict[str, tuple[Clause, ...]]


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    sentence: Sentence
    # What the sentence asks, were it not negated.
    clause: Clause


class Phrases:
    def __init__(self, knowledge: Knowledge) -> None:
        self._plain: _Claims = {}
        self._values: dict[str, Clause] = {}
        # Two traits may come to one of these keys. It is nobody's fault, and means neither unless just one is meant.
        self._broad: _Claims = {}
        self._wider: _Claims = {}
        self._in_class: _Claims = {}
        # Wordings that two traits claim: (the wording, the trait that lost it, the trait that has it).
        self.clashes: list[tuple[str, str, str]] = []
        # How to show a reverse that takes something for granted: "Is it dead?" is not "Is it NOT alive?".
        self.shown: dict[Clause, str] = {}
        self.words: set[str] = set()
        self.written: list[Wording] = []
        for wording in _wordings(knowledge):
            self._add(knowledge, wording)

    def _add(self, knowledge: Knowledge, wording: Wording) -> None:
        sentence, clause = wording.sentence, wording.clause
        if clause.given and clause.given not in knowledge.trait_index:
            self.clashes.append((f"{wording.text} (if {clause.given})", clause.subject, "nothing: no such trait"))
            return
        self.words.update(sentence.body.split())
        tense = _PAST * sentence.past
        if "." in clause.subject:
            holder = self._values.setdefault(broad_key(sentence.frame, sentence.body, proper=True), clause)
        else:
            key = plain_key(sentence.frame, sentence.body) + tense
            _claim(self._plain, key, clause)
            holder = self._plain[key][0]
            self.written.append(wording)
            _claim(self._broad, broad_key(sentence.frame, sentence.body) + tense, clause)
            for frame, body in _parts(sentence):
                _claim(self._wider, broad_key(frame, body) + tense, clause)
            for frame, body in _without_class(sentence):
                _claim(self._in_class, broad_key(frame, body), clause)
            if clause.given:
                self.shown.setdefault(clause, f"{wording.text[0].upper()}{wording.text[1:]}?")
        if holder != clause:
            self.clashes.append((wording.text, clause.subject, holder.subject))

    def match(self, sentence: Sentence, meant: Meant = bool, *, wider: bool = False) -> Clause | None:
        """`wider` also takes a trait that asks a little more, as "horns or antlers" does. The reply shows which."""
        if not wider and (written := self._written(sentence, meant)) and meant(written.subject):
            return _signed(written, sentence)
        key, index = broad_key(_frame(sentence), sentence.body), self._wider if wider else self._broad
        own, other = _tenses(sentence)
        clause = _sole(index, key + own, meant) or _sole(index, key + other, meant)
        # A written trait outranks a value: "is it in the office" is not about the TV show.
        if clause is None and not wider and (value := self._value(sentence)) and meant(value.subject):
            clause = value
        return _signed(clause, sentence)

    def match_as_written(self, sentence: Sentence, meant: Meant = bool) -> Clause | None:
        """A wording or a value with no synonym in between. It stands even where its trait is not meant."""
        is_trait = broad_key(_frame(sentence), sentence.body) in self._broad
        return _signed(self._written(sentence, meant) or (None if is_trait else self._value(sentence)), sentence)

    def match_in_class(self, sentence: Sentence, meant: Meant) -> Clause | None:
        """A trait that asks the same of one class only, as "is it a fierce animal" does of "is it fierce"."""
        return None if sentence.negated else _sole(self._in_class, broad_key(sentence.frame, sentence.body), meant)

    def _written(self, sentence: Sentence, meant: Meant) -> Clause | None:
        key = plain_key(_frame(sentence), sentence.body)
        own, other = _tenses(sentence)
        claims = self._plain.get(key + own) or self._plain.get(key + other, ())
        return max(claims, key=lambda clause: meant(clause.subject), default=None)

    def _value(self, sentence: Sentence) -> Clause | None:
        return self._values.get(broad_key(_frame(sentence), sentence.body, proper=True))


def _frame(sentence: Sentence) -> Frame:
    return BE if sentence.frame is Frame.FRAGMENT else sentence.frame


def _tenses(sentence: Sentence) -> tuple[str, str]:
    """Tense tells two traits apart ("is it alive", "was it alive"), and otherwise makes no difference."""
    return (_PAST, "") if sentence.past else ("", _PAST)


def _signed(clause: Clause | None, sentence: Sentence) -> Clause | None:
    return ~clause if clause and sentence.negated else clause


def _sole(index: _Claims, key: str, meant: Meant) -> Clause | None:
    clauses = [clause for clause in index.get(key, ()) if meant(clause.subject)]
    return clauses[0] if len(clauses) == 1 else None


def _claim(index: _Claims, key: str, clause: Clause) -> None:
    if clause not in (claims := index.get(key, ())):
        index[key] = (*claims, clause)


def _wordings(knowledge: Knowledge) -> Iterator[Wording]:
    """Traits' own questions go first, so that they win a clash. Classes are found by name instead."""
    asking = [(trait, Clause(Test.TRAIT, trait.id)) for trait in knowledge.traits if trait.group != KIND]
    for trait, clause in asking:
        yield _wording(trait.question, clause)
    for trait, clause in asking:
        yield from (_wording(text, clause) for text in trait.wordings)
    for trait, clause in asking:
        reverse = clause.lesser() if _is_about_size(trait) else ~clause
        for match in filter(None, map(_GIVEN.fullmatch, trait.opposites)):
            yield _wording(match[1], replace(reverse, given=match[2] or ""))


def _wording(text: str, clause: Clause) -> Wording:
    """Wordings may leave out the subject, as in "has tusks" or "tuskless"."""
    sentence = parse(tidy(text))
    return Wording(text, sentence.saying(_frame(sentence), sentence.body), ~clause if sentence.negated else clause)


def _is_about_size(trait: Trait) -> bool:
    return isinstance(trait.rule, BiggerThan) or (trait.rule is not None and trait.rule.quantity in ("size", "weight"))


def _without_class(sentence: Sentence) -> Iterator[tuple[Frame, str]]:
    match = _IN_CLASS.fullmatch(sentence.body) if sentence.frame is BE and not sentence.negated else None
    if match:
        adjective, deed, rest = match.groups()
        bare = Sentence(DO, deed) if deed else Sentence(BE, adjective or rest)
        yield bare.frame, bare.body
        yield from _parts(bare)


def _parts(sentence: Sentence) -> Iterator[tuple[Frame, str]]:
    """What a wording nearly says: either of its two alternatives, or the deed that it is known for."""
    frame, body = normalised(sentence.frame, sentence.body)
    if known := re.fullmatch(r"known for (?:being (.+)|(\w+ing\b.*))", body):
        frame, body = (BE, known[1]) if known[1] else (DO, known[2])
        yield frame, body
    if three := re.fullmatch(rf"(.*?)({_ONE}) or ({_ONE}) or ({_ONE})", body):
        some = (sides for count in (1, 2) for sides in permutations(three.groups()[1:], count))
        yield from ((frame, three[1] + " or ".join(sides)) for sides in some)
    pair = re.fullmatch(rf"(.*?)({_ONE}) or ({_ONE})(.*)", body)
    if pair is None or " or " in pair[4]:
        return
    start, first, second, end = pair.groups()
    yield frame, f"{start}{second} or {first}{end}"
    # In "a sidekick or a best friend", the end belongs to one side alone; in "white or grey hair", to both.
    if not end or (" " not in first + second and second not in FUNCTION_WORDS and (start or frame is BE)):
        yield from ((frame, f"{start}{side}{end}") for side in (first, second))
    elif not start and first.startswith(("a ", "an ")):
        if end.startswith(" of "):
            yield from ((frame, f"a {side.split()[-1]}{end}") for side in (first, second))
        elif second.startswith(("a ", "an ")) and end.count(" ") == 1:
            yield frame, second + end
