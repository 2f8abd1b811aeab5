"""Two questions asked as one."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.knowledge import Knowledge
from engine.queries import Query
from engine.reading.phrases import Phrases
from engine.reading.readings import Question, Reading, Trouble, Unclear
from engine.reading.sentence import Frame, Sentence, parse

ReadPart = Callable[[Sentence], Reading | None]


def read_joined(text: str, read: ReadPart) -> Question | Unclear | None:
    """Two questions joined by *and*, *but* or *or*. The second may borrow the start of the first."""
    for joint in re.finditer(r" (and|or|but) ", text):
        left, right = text[: joint.start()], text[joint.end() :]
        first, words = _usable(read(parse(left))), left.split()
        # "Is it not red or blue" could mean two things.
        if first is None or (parse(left).negated and parse(right).frame is Frame.FRAGMENT):
            continue
        sides = [*(" ".join([*words[:count], right]) for count in range(len(words) - 1, 0, -1)), right]
        second = next(filter(None, (_usable(read(parse(side))) for side in sides)), None)
        if isinstance(first, Question) and isinstance(second, Question):
            return _join(first.query, second.query, either=joint[1] == "or")
        if second:
            return Unclear(Trouble.SEVERAL_GUESSES)
    return None


def read_described(
    knowledge: Knowledge, phrases: Phrases, sentence: Sentence, read: ReadPart
) -> Question | Unclear | None:
    """A class with one adjective: "a European city" is European, and a city."""
    match = re.fullmatch(r"(an? )?(\w+) (.+)", sentence.body)
    if not match or sentence.negated or sentence.frame not in (Frame.BE, Frame.FRAGMENT):
        return None
    # Only a word that is asked without an article is an adjective: an action film is not "an action".
    if not phrases.match(Sentence(Frame.BE, match[2])):
        return None
    adjective, noun = (_usable(read(Sentence(Frame.BE, body))) for body in (match[2], f"a {match[3]}"))
    # With no article and no name, it may be two adjectives: "hot pink".
    if not (isinstance(adjective, Question) and isinstance(noun, Question) and (noun.names or match[1])):
        return None
    clause = adjective.query.lone_trait
    # A small planet is not small, and a dog toy is no dog.
    if clause is None or adjective.names or knowledge.trait(clause.subject).rule:
        return None
    return _join(adjective.query, noun.query, either=False)


def _usable(reading: Reading | None) -> Reading | None:
    too_long = isinstance(reading, Question) and len(reading.query.clauses) > 1
    return None if too_long or isinstance(reading, Unclear) else reading


def _join(first: Query, second: Query, either: bool) -> Question | Unclear:
    if len({replace(part.clauses[0], negated=False, if_sizeless=None) for part in (first, second)}) == 1:
        return Question(first) if first.clauses == second.clauses else Unclear(Trouble.NOT_YES_OR_NO)
    if first.is_spelling and second.is_spelling:
        return Unclear()
    reading = f"{first.reading[:-1]}, {'or' if either else 'and'} {second.reading[0].lower()}{second.reading[1:]}"
    return Question(Query(first.clauses + second.clauses, reading, either))
