"""The genie against answers that people gave."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from engine import guesser
from engine.difficulty import Difficulty
from engine.guesser import Ending, Response, ThinkRound
from engine.memory import BLANK, Memory
from engine.reading import Question, Reader
from engine.values import replace
from engine.words import fold
from kb.selfplay import TRUTHFUL, Player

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
    return map(Recording(reader, ratings).play, ratings)


class Recording:
    """People's answers, and which of the genie's questions each one answers."""

    def __init__(self, reader: Reader, ratings: Ratings) -> None:
        self._knowledge, self.ratings, self.thing = reader.knowledge, ratings, reader.names.find
        # For each trait, the recorded questions that ask it, and whether each asks its reverse.
        self._recorded = defaultdict(list)
        for question in dict.fromkeys(question for answers in ratings.values() for question in answers):
            reading = reader.read(question)
            if isinstance(reading, Question) and (clause := reading.query.lone_trait):
                self._recorded[clause.subject].append((question, clause.negated))

    def play(self, subject: str, memory: Memory = BLANK) -> Replayed:
        if self.thing(subject) is None:
            return Replayed(subject, known=False)
        round_, questions = self.round(subject, memory), self._questions(subject)
        asked = [questions[trait][0] for trait, _ in round_.answers]
        guesses = [self._knowledge.thing(guess).name for guess in round_.guesses]
        return Replayed(subject, True, round_.ending is Ending.GUESSED, asked, guesses)

    def round(
        self, subject: str, memory: Memory, player: Player = TRUTHFUL, random: Random | None = None
    ) -> ThinkRound:
        """Play a known subject. The player adds their own noise to the recorded answers."""
        knowledge, secret, questions = self._knowledge, self.thing(subject), self._questions(subject)
        assert secret is not None
        barred = [
            column for column, trait in enumerate(knowledge.traits[: knowledge.askable]) if trait.id not in questions
        ]
        memory = replace(memory, barred=np.array(barred, np.intp))
        round_ = guesser.start(knowledge, Difficulty.NORMAL.genie_questions, memory)
        while prompt := round_.prompt:
            if prompt.is_guess:
                value = float(prompt.subject == secret.id)
            else:
                question, reverse = questions[prompt.subject]
                luck, value = random.random() if random else 0.5, self.ratings[subject][question]
                value = 0.5 if luck < player.shrugs else 1 - value if reverse != (luck >= 1 - player.flips) else value
            round_ = guesser.respond(knowledge, round_, _SCALE[round(value * 4)], memory)
        return round_

    def _questions(self, subject: str) -> dict[str, tuple[str, bool]]:
        answers = self.ratings[subject]
        return {trait: way for trait, ways in self._recorded.items() for way in ways[::-1] if way[0] in answers}
