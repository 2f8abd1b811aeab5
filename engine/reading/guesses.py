"""Decide what a name in a question comes to: a guess, a question about a class, or "which one?"."""

import re

from engine import queries
from engine.knowledge import Knowledge, Thing
from engine.reading.lexicon import FUNCTION_WORDS
from engine.reading.names import Names, is_proper
from engine.reading.readings import Ambiguous, Guess, Question
from engine.reading.sentence import Frame, Sentence
from engine.words import fold, plurals, unqualified

# From this fame, a name is meant even if it looks like an adjective: Germany, but not Sleepy.
WELL_KNOWN = 6
_OF_INDIVIDUALS, _OF_ROLES_AND_GENRES = ("fiction", "people", "history"), ("people", "culture")
_IS_A = re.compile(r"(?:is|was|are|were) (.+?) an? ")
_KIND_OF = re.compile(r"^(?:an?|some|any) (?:kind|type|sort|species|breed|form|variety) of (?:an? )?")
_OF_SOME_KIND = re.compile(r" of (?:some|any) (?:kind|sort|type)$")
_CHATTER = frozenset({"hello", "hi", "help", "thanks", "sorry", "wow", "ok", "okay", "stop", "go", "now", "again"})


def named(names: Names, sentence: Sentence, *, typos: bool = False) -> tuple[Thing, ...]:
    if sentence.frame not in (Frame.BE, Frame.FRAGMENT):
        return ()
    body = sentence.body
    return names.senses(body, typos=typos) or names.senses(_OF_SOME_KIND.sub("", _KIND_OF.sub("a ", body)), typos=typos)


def is_firm(names: Names, thing: Thing, body: str, realm: str | None) -> bool:
    """Whether the words can hardly be anything but this name. "Frozen", "square" and "wireless" can."""
    if body in _CHATTER:
        return False
    if is_proper(thing):
        return not (names.is_everyday(body) or names.is_adjective(body))
    if " " in body or not names.knows(body):
        return True
    if body == fold(unqualified(thing.name)):
        return (
            bool(thing.kind_trait) or not names.is_everyday(body) or (thing.realm == realm and not _is_countable(thing))
        )
    return body in plurals(fold(unqualified(thing.name)))


def is_worth_a_turn(names: Names, thing: Thing, sentence: Sentence, typed: str, realm: str | None) -> bool:
    """Whether a name that is not firm is still taken as a guess, without asking first."""
    body, is_here = sentence.body, thing.realm == (realm or thing.realm)
    if not is_proper(thing):
        if sentence.frame is Frame.FRAGMENT:
            return body not in _CHATTER
        if body == fold(unqualified(thing.name)):
            return is_here or not _is_countable(thing)
        # A phone is called a mobile, but "is it mobile" is hardly a guess.
        return is_here and (body.endswith("s") or not _is_countable(thing)) and not names.is_adjective(body)
    # Phones put a capital at the start of anything, so only one further on tells.
    spellings = (unqualified(thing.name), *thing.aliases)
    if any(name in typed[1:] or (name in typed and (is_here or " " in name)) for name in spellings):
        return body not in _CHATTER
    if all(word in FUNCTION_WORDS or word in _CHATTER for word in body.split()) or body.startswith(("a ", "an ")):
        return False
    return is_here and (thing.fame >= WELL_KNOWN or not names.is_adjective(body))


def may_describe(thing: Thing, tidied: str, realm: str | None) -> bool:
    """Of a person or a film, "a gamer" or "a musical" is no guess at the word, and a no to it would be a lie."""
    asked = _IS_A.match(tidied)
    if not asked or is_proper(thing) or realm not in _OF_INDIVIDUALS or thing.realm not in _OF_ROLES_AND_GENRES:
        return False
    return thing.realm != realm or asked[1] in ("he", "she")


def _is_countable(thing: Thing) -> bool:
    return thing.phrase.startswith(("a ", "an "))


def for_thing(
    knowledge: Knowledge, thing_id: str, realm: str | None, namesakes: tuple[str, ...] = ()
) -> Question | Guess:
    thing = knowledge.thing(thing_id)
    if thing.kind_trait and (realm or thing.realm) in thing.kind_realms:
        return Question(queries.about_trait(knowledge, thing.kind_trait), (thing.id, *namesakes))
    return Guess(thing.id, namesakes)


def choose(
    knowledge: Knowledge, senses: tuple[Thing, ...], typed: str, realm: str | None
) -> Question | Guess | Ambiguous:
    here = [thing for thing in senses if thing.realm == realm]
    first, *others = here or senses[:1]
    if others and not f" {fold(typed)}".endswith(f" {fold(first.name)}"):
        return Ambiguous(tuple(thing.id for thing in (first, *others[:4])))
    # "Prince" is the display name of one thing, and the very name of another.
    namesakes = tuple(thing.id for thing in others if fold(unqualified(thing.name)) == fold(first.name))
    return for_thing(knowledge, first.id, realm, namesakes)
