"""All that a reader looks things up in. It is slow to build and depends on the base alone, so it can be stored."""

from engine.knowledge import Knowledge
from engine.reading.names import Names
from engine.reading.offers import Offers
from engine.reading.phrases import Phrases
from engine.reading.typos import Typos


class Index:
    def __init__(self, knowledge: Knowledge) -> None:
        self.names = Names(knowledge)
        self.phrases = Phrases(knowledge)
        self.typos = Typos(self.names, self.phrases.words)
        self.offers = Offers(knowledge, self.phrases.written)
