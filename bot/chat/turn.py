"""The result of applying one action to a game, before it is stored or drawn."""

from dataclasses import dataclass

from msgspec import Struct

from bot.chat.buttons import Keypad, Verb
from bot.chat.replies import Rows, Text, rows, text
from engine.game import Game
from engine.knowledge import Knowledge

NOT_NOW = text("You can't do that just now.")


@dataclass(frozen=True, slots=True)
class Offer:
    """A button that has no revision yet."""

    label: str
    verb: Verb
    argument: str = ""


class Turn(Struct, frozen=True):
    game: Game
    # Said above the board.
    remark: Text = ()
    # What came of a question or a guess, in the bridge's words.
    last: str | None = None
    # Choices that the remark asks for.
    offers: tuple[Offer, ...] = ()
    # The offers stand alone, in place of the board.
    picking: bool = False
    # How many of the latest moves are news.
    news: int = 0
    # How typed words were read, if that is not plainly what they say.
    reworded: str | None = None
    # The game that the action was applied to.
    before: Game | None = None
    # The game has just been dealt.
    begun: bool = False

    @property
    def is_eventful(self) -> bool:
        return self.begun or self.before not in (None, self.game)

    def offered(self, keypad: Keypad) -> Rows:
        return rows(*([keypad(offer.label, offer.verb, offer.argument)] for offer in self.offers))


def offer_things(knowledge: Knowledge, things: tuple[str, ...]) -> tuple[Offer, ...]:
    return tuple(Offer(knowledge.thing(thing).name, Verb.GUESS, thing) for thing in things)
