"""A player's actions in the secret round."""

from bot.chat.buttons import Verb
from bot.chat.moves import ANSWERS, describe
from bot.chat.replies import bold, counted, lines, quiet, shortened, text
from bot.chat.turn import Offer, Turn, offer_things
from engine import keeper
from engine.errors import IllegalMove
from engine.game import Game, advance, quit_round
from engine.keeper import LAST_LIE, Declined, Outcome
from engine.reading import MAX_LENGTH, Ambiguous, Guess, Question, Reader, Reading, Trouble, Unclear
from engine.secret_round import HINT_COST, SecretRound
from engine.values import replace
from engine.words import fold

FREE = quiet("No turn spent.")
_TROUBLES = {
    Trouble.NOT_UNDERSTOOD: "I can't tell: that is no question or name that I know.",
    Trouble.NOT_YES_OR_NO: "I can't tell you that: ask something that takes a yes or a no.",
    Trouble.STRAY_ANSWER: "You ask in this round, and I answer.",
    Trouble.SEVERAL_GUESSES: "One guess at a time, please.",
    Trouble.NO_SUCH_THING: "I can't tell what that is: I know nothing by that name.",
    Trouble.TOO_LONG: f"That is too long. Keep it within {MAX_LENGTH} characters.",
}
_DECLINES = {
    Declined.UNSURE: "I can't tell.",
    Declined.SPELLING_SPENT: "You have had your one question about the spelling.",
}


def press(reader: Reader, game: Game, round_: SecretRound, verb: Verb, argument: str) -> Turn:
    knowledge = reader.knowledge
    match verb:
        case Verb.QUESTION if argument in knowledge.trait_index:
            return _play(reader, game, round_, reader.for_trait(argument))
        case Verb.GUESS if argument in knowledge.thing_index:
            return _play(reader, game, round_, reader.for_thing(argument, round_.realm))
        case Verb.HINT:
            return _hint(reader, game, round_)
        case Verb.CALL:
            return _pick_lie(game, round_)
        case Verb.ACCUSE if argument.isdecimal():
            return _accuse(reader, game, keeper.call_lie(round_, int(argument)))
    raise IllegalMove


def typed(reader: Reader, game: Game, round_: SecretRound, words: str) -> Turn:
    match fold(words):
        case "hint" | "a hint" | "hint please" | "give me a hint":
            return _hint(reader, game, round_)
        case "call the lie" | "call lie" | "you lied" | "liar":
            return _pick_lie(game, round_)
        case "i give up" | "give up":
            return Turn(quit_round(reader.knowledge, game))
    reading = reader.read(words, round_.realm)
    turn = _play(reader, game, round_, reading)
    if isinstance(reading, Question) and not set(fold(words).split()) <= set(fold(reading.query.reading).split()):
        return replace(turn, reworded=reading.query.reading)
    return turn


def guessed(reader: Reader, game: Game, round_: SecretRound, name: str) -> Turn:
    return _play(reader, game, round_, reader.read_name(name, round_.realm))


def _play(reader: Reader, game: Game, round_: SecretRound, reading: Reading) -> Turn:
    knowledge = reader.knowledge
    match reading:
        case Unclear(foreign=True):
            return Turn(game, text("🤔 I can't tell what that means. English only, please. ", FREE), "unclear")
        case Unclear(trouble, traits, things):
            offers = tuple(Offer(knowledge.trait(trait).question, Verb.QUESTION, trait) for trait in traits)
            offers += offer_things(knowledge, things)
            said = "I can't tell what you mean. Was it one of these?" if offers else _TROUBLES[trouble]
            return Turn(game, text("🤔 ", said, " ", FREE), "unclear", offers)
        case Ambiguous(things):
            offers = offer_things(knowledge, things)
            return Turn(
                game, text("🤔 Which one? " if len(things) > 1 else "🤔 Is this your guess? ", FREE), "unclear", offers
            )
        case Guess(thing, names):
            outcome = keeper.guess(knowledge, round_, thing, names)
        case Question(query, names):
            outcome = keeper.ask(knowledge, round_, query, names)
            if outcome.declined:
                remark = text("🤷 ", query.reading, " ", bold(_DECLINES[outcome.declined]), " ", FREE)
                return Turn(advance(knowledge, game, outcome.round), remark, outcome.word)
    if outcome.repeated and outcome.move:
        return Turn(game, lines(describe(knowledge, outcome.move), text("You asked that before. ", FREE)), outcome.word)
    return Turn(advance(knowledge, game, outcome.round), last=outcome.word, news=1)


def _hint(reader: Reader, game: Game, round_: SecretRound) -> Turn:
    if not round_.can_hint:
        return Turn(game, text(f"A hint costs {counted(HINT_COST, 'turn')}, and you would have none left to use it."))
    outcome = keeper.hint(reader.knowledge, round_)
    if outcome.declined:
        return Turn(game, text("I have nothing left to hint at. ", FREE))
    return Turn(advance(reader.knowledge, game, outcome.round), news=1)


def _pick_lie(game: Game, round_: SecretRound) -> Turn:
    if not round_.can_call:
        return Turn(game, text("You have made your one call." if round_.yes_or_no else "I have answered nothing yet."))
    offers = []
    for position in round_.yes_or_no[:LAST_LIE]:
        move = round_.moves[position]
        assert move.query is not None and move.answer is not None
        label = f"{shortened(move.query.reading, 60)} {ANSWERS[move.answer].text}"
        offers.append(Offer(label, Verb.ACCUSE, str(position)))
    remark = lines(
        text("🤥 ", bold("Which answer was the lie?")),
        "Right, and I correct it and return its turn. Wrong, and it costs you one.",
        quiet("A lie is always among my first seven yeses and noes.") if len(round_.yes_or_no) > LAST_LIE else None,
    )
    return Turn(game, remark, offers=(*offers, Offer("Never mind", Verb.REDRAW)), picking=True)


def _accuse(reader: Reader, game: Game, outcome: Outcome) -> Turn:
    assert outcome.move is not None
    if outcome.move.corrected:
        verdict = text("🤥 ", bold("Caught!"), " Have your turn back.")
    else:
        verdict = text("😇 ", bold("That one was true."), " The insult costs you a turn.")
    return Turn(
        advance(reader.knowledge, game, outcome.round), lines(verdict, describe(reader.knowledge, outcome.move))
    )
