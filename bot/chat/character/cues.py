"""Which moment a round has reached, and which of that moment's lines is due.

Nothing remembers what was said. A cue's number is worked out from the game, and only ever rises for its moment.
"""

from dataclasses import dataclass

from bot.chat.character.script import Moment
from engine import scoring
from engine.game import Game, Verdict
from engine.guesser import Ending, Prompt, Response, Step, ThinkRound
from engine.knowledge import Knowledge
from engine.secret_round import Act, Move, SecretRound

# Levels of confidence.
NARROWING, SURE = 0.12, 0.4
# An answer throws the genie if it leaves no more than this share of its confidence.
THROWN = 0.7
CLOSING_TURNS = 4
# Nothing much has happened at these, so the genie speaks at every other one.
_ROUTINE = (Moment.CURIOUS, Moment.NARROWING, Moment.SHRUGGED, Moment.ANSWERING, Moment.CLOSING)


@dataclass(frozen=True, slots=True)
class Cue:
    moment: Moment
    # None where the genie keeps quiet.
    number: int | None = 0


def think_cue(knowledge: Knowledge, round_: ThinkRound, before: ThinkRound | None, revision: int) -> Cue:
    """Back erases at most one earlier use of a moment, so adding the Backs to its count keeps the number rising."""
    if round_.closed:
        return Cue(_think_ending(knowledge, round_))
    # Each Back spends a revision, and so did the step that it undid.
    backs = max(revision - _progress(round_), 0) // 2
    if before and _progress(before) > _progress(round_):
        return Cue(Moment.UNDONE, max(backs - 1, 0))
    if round_.prompt is None:
        return Cue(Moment.CONCEDING, round_.extensions + backs)
    if before and before.extensions < round_.extensions:
        return Cue(Moment.SECOND_WIND, before.extensions + backs)
    prompts = [*(step.prompt for step in round_.steps), round_.prompt]
    return _latest(list(map(_think_moment, [None, *round_.steps], prompts)), backs)


def secret_cue(moves: tuple[Move, ...], limit: int, before: tuple[Move, ...]) -> Cue:
    """It is not given the secret or the lie. Nor does it look at an answer, which the lie would have changed."""
    if any(move.corrected and not earlier.corrected for move, earlier in zip(moves, before, strict=False)):
        return Cue(Moment.CAUGHT)
    moments, turns_left = [Moment.HIDING], limit
    for move in moves:
        # A refund is left out, since it would move earlier questions from one moment to another.
        turns_left -= max(move.cost, 1)
        moments.append(_secret_moment(move, turns_left))
    cue = _latest(moments)
    # A declined question changes the round, but is no move.
    return Cue(cue.moment, None) if moves and len(moves) == len(before) else cue


def final_cue(game: Game, round_: SecretRound, brags: bool) -> Cue:
    """The ending has one line. Where a lie went uncaught, `brags` gives it to that."""
    if brags and round_.lie is not None and not round_.lie_caught:
        return Cue(Moment.GOT_AWAY)
    if round_.solved:
        return Cue(Moment.OUTPACED if game.result and game.result.verdict is Verdict.LOST else Moment.SOLVED)
    return Cue(Moment.SURRENDERED if round_.gave_up else Moment.UNSOLVED)


def _latest(moments: list[Moment], skipped: int = 0) -> Cue:
    *earlier, moment = moments
    count = earlier.count(moment)
    if moment not in _ROUTINE:
        return Cue(moment, count + skipped)
    return Cue(moment, None if count % 2 else count // 2 + skipped)


def _progress(round_: ThinkRound) -> int:
    return round_.turns + round_.extensions


def _think_moment(last: Step | None, prompt: Prompt) -> Moment:
    if last is None:
        return Moment.OPENING
    if last.prompt.is_guess:
        return Moment.MISSED
    if prompt.is_guess:
        return Moment.GUESSING if prompt.confidence >= SURE else Moment.LONG_SHOT
    if last.response is Response.DONT_KNOW:
        return Moment.SHRUGGED
    if last.prompt.confidence >= NARROWING and prompt.confidence <= THROWN * last.prompt.confidence:
        return Moment.THROWN
    if prompt.confidence >= SURE:
        return Moment.SURE
    return Moment.NARROWING if prompt.confidence >= NARROWING else Moment.CURIOUS


def _think_ending(knowledge: Knowledge, round_: ThinkRound) -> Moment:
    if round_.ending is Ending.GUESSED:
        return Moment.GLOATING
    if round_.thing is None:
        return Moment.UNHEARD_OF if round_.named else Moment.WITHHELD
    return Moment.STUMPED if scoring.is_fair_stump(knowledge, round_) else Moment.DISPUTING


def _secret_moment(move: Move, turns_left: int) -> Moment:
    if move.heat:
        return Moment(move.heat)
    if move.act is Act.HINT:
        return Moment.HINTING
    if move.act is Act.WRONG_CALL:
        return Moment.ACCUSED
    return Moment.CLOSING if turns_left <= CLOSING_TURNS else Moment.ANSWERING
