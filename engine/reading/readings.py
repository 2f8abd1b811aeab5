"""What typed text can turn out to be."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.queries import Query


class Trouble(Enum):
    NOT_UNDERSTOOD = auto()
    NOT_YES_OR_NO = auto()
    STRAY_ANSWER = auto()
    SEVERAL_GUESSES = auto()
    NO_SUCH_THING = auto()
    TOO_LONG = auto()


@dataclass(frozen=True, slots=True)
class Question:
    query: Query
    # Things that the words also name. If the secret is one of them, the question wins.
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Guess:
    thing: str
    # Other things of the very same name. The guess is right for any of them.
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ambiguous:
    things: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Unclear:
    trouble: Trouble = Trouble.NOT_UNDERSTOOD
    # Traits, or else things, that may have been meant.
    offers: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    # It seems to be in another language.
    foreign: bool = False


Reading = Question | Guess | Ambiguous | Unclear
