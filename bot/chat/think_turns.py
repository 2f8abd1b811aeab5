"""A player's actions in the think round."""

import re

from bot.chat.buttons import Verb
from bot.chat.names import objection, one_line
from bot.chat.replies import text
from bot.chat.turn import NOT_NOW, Offer, Turn, offer_things
from engine import guesser
from engine.errors import IllegalMove
from engine.game import Game, advance
from engine.guesser import Ending, Response, ThinkRound
from engine.memory import Memory
from engine.reading import MAX_LENGTH, Reader
from engine.values import replace
from engine.words import fold

_RESPONSES = {
    Response.YES: "yes,y,yeah,yep,yup,ya,yea,sure,correct,right,true,definitely,of course,it is,yes it is,👍,✅",
    Response.PROBABLY: "probably,probably yes,prob,p,likely,i think so,mostly,usually,often,kind of,kinda,sort of",
    Response.DONT_KNOW: "dont know,i dont know,idk,dk,dunno,not sure,unsure,no idea,maybe,sometimes,depends,?,🤷",
    Response.PROBABLY_NOT: "probably not,probably no,pn,unlikely,not really,i dont think so,not usually,rarely",
    Response.NO: "no,n,nope,nah,never,wrong,false,definitely not,it isnt,it is not,no it isnt,👎,❌",
}
_PRESSES = {word: (Verb.ANSWER, str(response)) for response, words in _RESPONSES.items() for word in words.split(",")}
_PRESSES |= {
    "back": (Verb.BACK, ""),
    "undo": (Verb.BACK, ""),
    "skip": (Verb.SKIP, ""),
    "keep going": (Verb.KEEP_GOING, ""),
}
_CHATTER = re.compile(r"h+m+|u+[mh]+|(?:ha)+|lol|ok|okay|oh|wow|gg|yay|wait|what|help|i win|i won|.*\bnot\b.*")
_LEAD_IN = re.compile(r"(?i)^(?:(?:it|he|she)(?: is| was|['’]?s)|i (?:was thinking|thought) (?:of|about)|i meant) ")
TAUGHT_NAME_LENGTH = 40


def press(reader: Reader, game: Game, round_: ThinkRound, verb: Verb, argument: str, memory: Memory) -> Turn:
    knowledge = reader.knowledge
    match verb:
        case Verb.ANSWER if argument in tuple(Response):
            round_ = guesser.respond(knowledge, round_, Response(argument), memory)
        case Verb.BACK:
            round_ = guesser.back(round_)
        case Verb.SKIP if game.can_skip:
            round_ = guesser.leave(round_)
        case Verb.KEEP_GOING if game.can_keep_going:
            round_ = guesser.keep_going(knowledge, round_, memory)
        case Verb.GUESS if argument in knowledge.thing_index:
            round_ = guesser.tell(round_, argument)
        case Verb.WITHHOLD:
            round_ = guesser.tell(replace(round_, named=None), None)
        case _:
            raise IllegalMove
    return Turn(advance(knowledge, game, round_))


def typed(reader: Reader, game: Game, round_: ThinkRound, words: str, memory: Memory) -> Turn:
    conceded = round_.ending is Ending.CONCEDED
    if meant := _PRESSES.get(fold(words) or words.strip()[:1]):
        try:
            return press(reader, game, round_, *meant, memory)
        except IllegalMove:
            if meant[0] is not Verb.ANSWER:
                return Turn(game, NOT_NOW)
    elif conceded and len(words) <= MAX_LENGTH and (turn := _named(reader, game, round_, words)):
        return turn
    if conceded:
        return Turn(game, text("Just its name, please."))
    if round_.prompt and round_.prompt.is_guess:
        return Turn(game, text("This one is a plain yes or no."))
    return Turn(game, text("I ask the questions in this round. Answer yes, probably, don't know, probably not or no."))


def _named(reader: Reader, game: Game, round_: ThinkRound, words: str) -> Turn | None:
    """Telling it is final, so chatter or a slip of the finger must not be taken for an unknown thing."""
    knowledge, thing, name = reader.knowledge, reader.find(words), _LEAD_IN.sub("", one_line(words)).strip(" .!")
    if thing is None and (not fold(words) or _CHATTER.fullmatch(fold(words)) or words.rstrip().endswith("?")):
        return None
    # A slip away from a known name may be another thing altogether.
    is_slip = thing in reader.names.senses(name) and not reader.names.senses(name, typos=False)
    if thing and not is_slip:
        return Turn(advance(knowledge, game, guesser.tell(round_, thing.id)))
    if reason := objection(name, TAUGHT_NAME_LENGTH):
        return Turn(game, text(f"I know no such thing, and could not learn it: {reason}."))
    round_ = replace(round_, named=name)
    if near := tuple(dict.fromkeys(([thing.id] if thing else []) + list(reader.near_names(words)))):
        offers = (*offer_things(knowledge, near), Offer("📝 Teach", Verb.TEACH), Offer("I won't say", Verb.WITHHOLD))
        remark = text("Did you mean one of these? If it is something new, teach me.")
        return Turn(advance(knowledge, game, round_), remark, offers=offers, picking=True)
    return Turn(advance(knowledge, game, guesser.tell(round_, None)), text("I have never heard of that."))
