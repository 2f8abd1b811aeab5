"""Two questions asked as one: joined by *and* or *or*, or a class with words that describe it."""

import re
from collections.abc import Callable, Iterator

from engine.facts import Fact
from engine.knowledge import Knowledge, Threshold
from engine.queries import Query
from engine.reading.keys import BE, DO, normalised
from engine.reading.lexicon import FUNCTION_WORDS, OPPOSITES, PREPOSITIONS
from engine.reading.readings import Question, Reading, Trouble, Unclear
from engine.reading.sentence import Frame, Sentence, parse
from engine.values import replace

ReadPart = Callable[[Sentence], Reading | None]

# Longer text is tried at too many joints, and is hardly ever two plain questions.
MOST_WORDS = 18
# The classes in which "big" means what it means of anything. A small planet is not small.
_SIZED_ALIKE = frozenset({"animal", "object", "plant", "kind.mammal", "machine", "appliance", "furniture"})
_COUNTS = ("legs", "wheels")
# Nouns that stay true of the whole when they stand before another: a pet bird is a pet.
_TRUE_OF_THE_WHOLE = frozenset({"human", "pet", "animated", "carnivore", "herbivore", "predator", "liquid"})
_SEASONS = ("summer", "winter")
_CLAUSE = re.compile(
    r" (?:(?:that|which|who) |(?=(?:with|without|from|in|on|for|you|people|made|found|worn|known|native|\w{2,}ed) ))"
)
_USE_AND_PLACE = re.compile(r"(for .+) ((?:in|at) (?:the|an?|your) \w+(?: room)?|outside|outdoors|indoors|at home)")
_PARTICULAR = re.compile(r"(?:an?|one) (real )?(?:(?:specific|particular|named) )+(.+)")
_PART_OF = re.compile(r"(?:a )?(?:part|piece) of (an animal|a plant)")
_ROUND_THE_NOUN = re.compile(r"(\w+) (\w+) ((?:to|for) (?:humans|people|us))")
_COAT = re.compile(r"(?:have|has) (\w+) (fur|feathers|scales)")


def read_joined(text: str, read: ReadPart) -> Question | Unclear | None:
    """The second question may borrow the start of the first, and the first the end of the second."""
    text = re.sub(r" (?:both|either) ", " ", text)
    joints = list(re.finditer(r" (and|or|but) ", text))
    for joint in joints if len(joints) <= 2 and text.count(" ") < MOST_WORDS else ():
        left, right = text[: joint.start()], text[joint.end() :]
        words, following = left.split(), [word for word in right.split() if word not in FUNCTION_WORDS]
        if joint[1] == "or" and frozenset((*words[-1:], *following[:1])) in OPPOSITES:
            return Unclear(Trouble.NOT_YES_OR_NO)
        # "Is it not red or blue" could mean two things.
        if parse(left).negated and parse(right).frame is Frame.FRAGMENT:
            continue
        # In "a sea or land animal", the first part is not the sea.
        shared = [f"{left} {right.partition(' ')[2]}"] if right.count(" ") == 1 and len(following) == 2 else []
        first = _first_usable([*shared, left], read)
        if first is None:
            continue
        borrowed = [" ".join([*words[:count], right]) for count in range(len(words) - 1, 0, -1)]
        is_whole = parse(right).frame is not Frame.FRAGMENT
        second = _first_usable([right] if is_whole else borrowed[:1] + borrowed[1:][-3:] or [right], read)
        if isinstance(first, Question) and isinstance(second, Question):
            return _join(first.query, second.query, either=joint[1] == "or")
        if second and _is_name(first) and _is_name(second):
            return Unclear(Trouble.SEVERAL_GUESSES)
    return None


def _is_name(reading: Reading) -> bool:
    return not isinstance(reading, Question) or bool(reading.names)


def read_described(
    knowledge: Knowledge, sentence: Sentence, read: ReadPart, realm: str | None
) -> Question | Unclear | None:
    """ "A European city" is European and a city; "a bird that cannot fly" is a bird and does not fly."""
    if sentence.negated or sentence.body.count(" ") > MOST_WORDS:
        return None
    if sentence.frame is DO and (coat := _COAT.fullmatch(sentence.body)):
        colour, covering = read(Sentence(BE, f"{coat[1]} in colour")), read(Sentence(DO, f"have {coat[2]}"))
        if isinstance(colour, Question) and isinstance(covering, Question) and _subject(colour).startswith("colour."):
            return _join(colour.query, covering.query, either=False)
    if use := _USE_AND_PLACE.fullmatch(normalised(sentence.frame, sentence.body)[1]):
        purpose, place = (_usable(read(Sentence(BE, part))) for part in use.groups())
        if isinstance(purpose, Question) and isinstance(place, Question):
            return _join(purpose.query, place.query, either=False)
    if sentence.frame not in (BE, Frame.FRAGMENT):
        return None
    if one := _PARTICULAR.fullmatch(sentence.body):
        rest = sentence.saying(BE, f"a {one[1] or ''}{one[2]}")
        sort, named = read(rest) or read_described(knowledge, rest, read, realm), read(Sentence(BE, "one of a kind"))
        if isinstance(sort, Question) and isinstance(named, Question) and not sort.query.either:
            return _join(sort.query, named.query, either=False)
    if whole := _PART_OF.fullmatch(sentence.body):
        part, source = read(Sentence(BE, "part of something")), read(Sentence(BE, f"from {whole[1]}"))
        if isinstance(part, Question) and isinstance(source, Question):
            return _join(part.query, source.query, either=False)
    for noun, descriptions in _splits(sentence.body):
        kind = _usable(read(sentence.saying(BE, f"a {noun}")))
        if not isinstance(kind, Question):
            continue
        # With no article and no class, it may be two adjectives: "hot pink".
        is_class = any(knowledge.thing(name).kind_trait == _subject(kind) for name in kind.names)
        if not (is_class or sentence.body.startswith(("a ", "an ")) or noun == "character"):
            continue
        for description, is_adjective in descriptions:
            said = _usable(read(description))
            if not isinstance(said, Question) or (is_adjective and not _describes(knowledge, said, kind)):
                continue
            if _go_together(knowledge, kind, said, realm):
                return _join(kind.query, said.query, either=False)
    return None


def _splits(body: str) -> Iterator[tuple[str, list[tuple[Sentence, bool]]]]:
    """Each noun that it may have, with what the other words may ask, and whether they stand before it."""
    bare = re.sub(r"^an? ", "", body)
    for joint in _CLAUSE.finditer(bare):
        rest = bare[joint.end() :]
        clause = parse(f"it {rest}" if joint[0].strip() else f"is it {rest}")
        about_you = [parse(f"do {rest}")] if rest.startswith(("you ", "people ", "i ")) else []
        yield bare[: joint.start()], [(said, False) for said in (*map(_without_modal, about_you), clause)]
    # "A dangerous animal to humans" is an animal that is dangerous to humans.
    if split := _ROUND_THE_NOUN.fullmatch(bare):
        yield split[2], [(Sentence(BE, f"{split[1]} {split[3]}"), True)]
    words = bare.split()
    # What is "for storing food" is no food.
    for count in (1, 2) if 0 < len(words) <= 4 and words[0] not in PREPOSITIONS else ():
        if before := " ".join(words[:count]) if count < len(words) else "":
            places = [(Sentence(BE, f"{link} {before}"), False) for link in ("in", "from")]
            places += [(Sentence(BE, f"about {before}"), False)] * (before in _SEASONS)
            # An animal character does not come from an animal.
            places = [] if before in FUNCTION_WORDS or before in ("animal", "plant") else places
            yield " ".join(words[count:]), [(Sentence(BE, before), True), *places]


def _without_modal(sentence: Sentence) -> Sentence:
    return sentence.saying(sentence.frame, re.sub(r"^(?:can|could|would|might) ", "", sentence.body))


def _describes(knowledge: Knowledge, adjective: Question, kind: Question) -> bool:
    """A dog toy is no dog, and a toy car no car."""
    if adjective.query.lone_trait is None:
        return False
    trait = knowledge.trait(_subject(adjective))
    if trait.rule:
        return _subject(kind) in _SIZED_ALIKE or (isinstance(trait.rule, Threshold) and trait.rule.quantity in _COUNTS)
    is_noun = re.match(r"Is it (?:an? |food)", trait.question) is not None
    return not is_noun or trait.id in _TRUE_OF_THE_WHOLE


def _go_together(knowledge: Knowledge, kind: Question, said: Question, realm: str | None) -> bool:
    """If no member could answer yes, the words were misread: "a land vehicle" does not *live* on land."""
    clauses = [part.query.lone_trait for part in (kind, said)]
    if not all(clause and not clause.negated for clause in clauses):
        return True
    rows = knowledge.in_realm(realm) if realm else slice(None)
    members, described = (knowledge.facts[rows, knowledge.trait_index[_subject(part)]] for part in (kind, said))
    of_members = described[members == Fact.YES]
    return not of_members.size or bool((of_members != Fact.NO).any())


def _subject(question: Question) -> str:
    return question.query.clauses[0].subject


def _first_usable(texts: list[str], read: ReadPart) -> Reading | None:
    return next(filter(None, (_usable(read(parse(text))) for text in texts)), None)


def _usable(reading: Reading | None) -> Reading | None:
    too_long = isinstance(reading, Question) and len(reading.query.clauses) > 1
    return None if too_long or isinstance(reading, Unclear) else reading


def _join(first: Query, second: Query, either: bool) -> Question | Unclear:
    plain = {
        replace(part.clauses[0], negated=False, if_sizeless=None, given="", otherwise=False) for part in (first, second)
    }
    if len(plain) == 1:
        return Question(first) if first.clauses == second.clauses else Unclear(Trouble.NOT_YES_OR_NO)
    if first.is_spelling and second.is_spelling:
        return Unclear()
    reading = f"{first.reading[:-1]}, {'or' if either else 'and'} {second.reading[0].lower()}{second.reading[1:]}"
    return Question(Query(first.clauses + second.clauses, reading, either))
