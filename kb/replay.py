"""The genie against answers that people gave."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from engine import guesser
from engine.difficulty import Difficulty
from engine.guesser import Ending, Response
from engine.knowledge import ODDS_SCALE, Knowledge
from engine.reading import Question, Reader
from engine.words import fold

Ratings = dict[str, dict[str, float]]
_SCALE = (Response.NO, Response.PROBABLY_NOT, Response.DONT_KNOW, Response.PROBABLY, Response.YES)


@dataclass
class Replayed:
    subject: str
    known: bool
    won: bool = False
    asked: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)


def read_ratings(path: Path) -> Ratings:
    """By subject, then question. The header is optional."""
    ratings: Ratings = defaultdict(dict)
    # "DOG" and "dog" are one subject, under its first spelling.
    spellings: dict[str, str] = {}
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    for number, row in enumerate(csv.reader(lines, delimiter="\t"), 1):
        cells = [cell.strip() for cell in row]
        if not any(cells) or (not ratings and [cell.lower() for cell in cells[:2]] == ["subject", "question"]):
            continue
        try:
            subject, question, value = cells[0], cells[1], float(cells[2])
        except (IndexError, ValueError):
            value = -1
        if not (0 <= value <= 1 and subject and question):
            raise ValueError(f"{path}:{number}: expected subject<TAB>question<TAB>a value from 0 to 1, such as 0.75")
        ratings[spellings.setdefault(fold(subject), subject)][spellings.setdefault(fold(question), question)] = value
    if not ratings:
        raise ValueError(f"{path} holds no answers")
    return ratings


def replay(reader: Reader, ratings: Ratings) -> Iterator[Replayed]:
    recorded = _recorded_traits(reader, ratings)
    for subject, answers in ratings.items():
        thing = reader.names.find(subject)
        game = Replayed(subject, known=thing is not None)
        if thing:
            asked = {trait: found for trait, ways in recorded.items() for found in ways[::-1] if found[0] in answers}
            _play(reader.knowledge, thing.id, asked, answers, game)
        yield game


def _recorded_traits(reader: Reader, ratings: Ratings) -> dict[str, list[tuple[str, bool]]]:
    """For each trait, the recorded questions that ask it, and whether each asks its reverse."""
    recorded = defaultdict(list)
    for question in dict.fromkeys(question for answers in ratings.values() for question in answers):
        reading = reader.read(question)
        if isinstance(reading, Question) and (clause := reading.query.lone_trait):
            recorded[clause.subject].append((question, clause.negated))
    return recorded


def _play(
    knowledge: Knowledge, secret: str, recorded: dict[str, tuple[str, bool]], answers: dict[str, float], game: Replayed
) -> None:
    knowledge = _limited_to(knowledge, frozenset(recorded))
    round_ = guesser.start(knowledge, Difficulty.NORMAL.genie_questions)
    while prompt := round_.prompt:
        if prompt.is_guess:
            game.guesses.append(knowledge.thing(prompt.subject).name)
            value = float(prompt.subject == secret)
        else:
            question, reverse = recorded[prompt.subject]
            game.asked.append(question)
            value = 1 - answers[question] if reverse else answers[question]
        round_ = guesser.respond(knowledge, round_, _SCALE[round(value * 4)])
    game.won = round_.ending is Ending.GUESSED


@lru_cache(maxsize=1)
def _limited_to(knowledge: Knowledge, traits: frozenset[str]) -> Knowledge:
    """A trait that is even odds for everything tells the genie nothing, so it is never asked."""
    usable = np.array([trait.id in traits for trait in knowledge.traits[: knowledge.askable]])
    return replace(knowledge, odds=np.where(usable, knowledge.odds, np.uint8(ODDS_SCALE // 2)))
