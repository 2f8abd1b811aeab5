"""Free text to a question, a guess or "unclear"."""

from engine.reading.reader import MAX_LENGTH, Reader
from engine.reading.readings import Ambiguous, Guess, Question, Reading, Trouble, Unclear

__all__ = ["MAX_LENGTH", "Ambiguous", "Guess", "Question", "Reader", "Reading", "Trouble", "Unclear"]
