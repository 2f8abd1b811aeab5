"""Draw the secret round."""

from itertools import accumulate

from bot.chat.buttons import Keypad, Verb, command_button
from bot.chat.character.asides import Aside
from bot.chat.moves import ANSWERS, describe
from bot.chat.replies import METER, Rows, Text, Tone, bold, counted, lines, meter, paragraphs, quiet, rows, text
from bot.chat.turn import Turn
from engine import keeper
from engine.field import Suggestion
from engine.game import Game
from engine.guesser import Ending
from engine.knowledge import Knowledge
from engine.secret_round import HINT_COST, SecretRound


def board(
    knowledge: Knowledge, turn: Turn, round_: SecretRound, keypad: Keypad, whole: bool, aside: Aside
) -> tuple[Text, Rows]:
    """A whole board lists every move. Otherwise the chat above holds the earlier ones."""
    realm = knowledge.realms[round_.realm]
    offered = turn.offered(keypad)
    suggestions = () if offered else keeper.suggest(knowledge, round_)
    questions = [knowledge.trait(suggestion.trait).question for suggestion in suggestions]
    opening = lines(
        text("🧞 ", bold("I am hiding something."), " Its realm: ", bold(realm.name), f" {realm.emoji}"),
        f"Ask your own yes-or-no questions or tap mine, then name it. A hint costs {HINT_COST} turns.",
        "Beware: I may lie exactly once.",
        _target(turn.game),
    )
    # It is full only at the start, and never empty.
    left = meter(max(METER * round_.turns_left // round_.limit, 1) / METER)
    footer = lines(
        text(aside.face, f"{left} ", bold(f"{counted(round_.turns_left, 'turn')} left")),
        quiet(f"Realm: {realm.name} {realm.emoji}") if whole and round_.moves else None,
        *(quiet(f"{question} ({_reason(one)})") for question, one in zip(questions, suggestions, strict=True)),
    )
    told = paragraphs(opening if whole and not round_.moves else None, log(knowledge, turn, round_, whole), turn.remark)
    return (
        paragraphs(lines(told, aside.line), footer),
        rows(
            *offered,
            *(
                [keypad(question, Verb.QUESTION, one.trait)]
                for question, one in zip(questions, suggestions, strict=True)
            ),
            [
                keypad("Ask", Verb.ASK, tone=Tone.MAIN),
                keypad("💡 Hint", Verb.HINT) if round_.can_hint else None,
                keypad("🤥 Call the lie", Verb.CALL) if round_.can_call else None,
            ],
            [
                command_button("🚩 You misread me", "misread") if turn.reworded and not keypad.party else None,
            ],
        ),
    )


def log(knowledge: Knowledge, turn: Turn, round_: SecretRound, whole: bool) -> Text:
    first = 0 if whole else len(round_.moves) - turn.news
    numbered = list(zip(turn_numbers(round_), round_.moves, strict=True))[first:]
    return lines(*(text("↩️ " if move.corrected else f"{n}. ", describe(knowledge, move)) for n, move in numbered))


def turn_numbers(round_: SecretRound) -> list[int]:
    """Moves are numbered by turns spent, so that the last agrees with the result after a hint or a refund."""
    return list(accumulate(move.cost for move in round_.moves))


def ending(knowledge: Knowledge, round_: SecretRound, aside: Aside) -> Text:
    thing = knowledge.thing(round_.secret)
    if round_.solved:
        how = f"You read me in {counted(round_.turns, 'turn')}."
    else:
        how = "You gave up." if round_.gave_up else "You are out of turns."
    reveal = text(f"{how} It was ", bold(thing.phrase), f" {thing.emoji}")
    return lines(reveal, quiet(thing.about), confession(round_), aside.spoken)


def confession(round_: SecretRound) -> Text:
    if round_.lie is None:
        return text("😇 I told no lie.")
    move = round_.moves[round_.lie]
    assert move.query is not None and move.answer is not None
    truth = move.answer if move.corrected else move.answer.negated()
    whose = "You caught my lie:" if move.corrected else f"I lied at turn {turn_numbers(round_)[round_.lie]}:"
    return text(f"🤥 {whose} {move.query.reading} The truth was ", ANSWERS[truth], ".")


def _target(game: Game) -> str | None:
    think = game.think
    if think is None or game.secret is None or think.ending is not Ending.GUESSED:
        return None
    return f"Name it within {counted(min(think.turns, game.secret.limit), 'turn')}, and the duel is yours."


def _reason(suggestion: Suggestion) -> str:
    if abs(suggestion.share - 0.5) < 0.08:
        return "halves the field"
    return f"true of {max(round(suggestion.share * 10), 1)} in 10" if suggestion.share < 0.95 else "true of nearly all"
