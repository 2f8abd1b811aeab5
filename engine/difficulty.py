"""The three difficulties."""

from enum import StrEnum


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @property
    def genie_questions(self) -> int:
        return {"easy": 16, "normal": 20, "hard": 25}[self]

    @property
    def player_turns(self) -> int:
        return {"easy": 25, "normal": 20, "hard": 14}[self]

    @property
    def multiplier(self) -> float:
        return {"easy": 1.0, "normal": 1.35, "hard": 1.75}[self]
