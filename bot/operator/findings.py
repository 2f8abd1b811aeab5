"""What `hunch doctor` reports."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    OK = "ok"
    # Hunch runs, though perhaps not as its operator meant.
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    grade: Grade
    subject: str
    # Unless all is well, it says what to do.
    words: str

    def __str__(self) -> str:
        return f"{self.grade:<5} {self.subject:<10} {self.words}"
