"""Go over a finished secret round: what each question was worth, and what the genie would have asked."""

import asyncio

from bot.chat.buttons import command_button, number
from bot.chat.card import A_LOT, mark
from bot.chat.moves import describe
from bot.chat.replies import Reply, Text, bold, counted, lines, paragraphs, quiet, rows, text
from bot.chat.secret_board import confession
from bot.chat.visit import Visit
from bot.store.records import Session
from engine.game import Game
from engine.knowledge import Knowledge
from engine.review import Judged, best, judge
from engine.secret_round import Act

NOTHING_TO_REVIEW = Reply(text("Finish a secret round first, and I will go over it with you."))


async def finished(visit: Visit, game_id: str) -> Session | None:
    """The player's own finished game of that id, or else their latest."""
    games = visit.store.games
    wanted = number(game_id)
    session = await (games.latest(visit.player.id, running=False) if wanted is None else games.get(wanted))
    return session if session and session.player == visit.player.id and session.game.result else None


async def review(visit: Visit, words: str) -> list[Reply]:
    session = await finished(visit, words)
    if session is None or session.game.secret is None:
        return [NOTHING_TO_REVIEW]
    asked = any(move.query for move in session.game.secret.moves)
    buttons = rows([command_button("🚩 Flag an answer", "flag", session.id) if asked else None])
    return [Reply(await asyncio.to_thread(_review, visit.knowledge, session.game), buttons)]


def _review(knowledge: Knowledge, game: Game) -> Text:
    round_, result = game.secret, game.result
    assert round_ is not None and result is not None
    judged, thing = judge(knowledge, round_), knowledge.thing(round_.secret)
    finest = best(judged)
    took = f"You took {counted(round_.turns, 'turn')}" if round_.solved else "You did not solve it"
    return paragraphs(
        text("🔍 ", bold(f"Your hunt for {thing.phrase}"), f" {thing.emoji}"),
        lines(*(_line(knowledge, one) for one in judged)),
        lines(
            text("⭐ Your best: ", describe(knowledge, finest.move)) if finest else None,
            confession(round_),
            f"⛳ {took}; " + (f"par is {result.par}." if result.par else "I could not solve it either."),
        ),
    )


def _line(knowledge: Knowledge, judged: Judged) -> Text:
    move, told = judged.move, describe(knowledge, judged.move)
    if move.query is None:
        return told
    if judged.is_lie:
        return text("🤥 ", told, " · the lie")
    # Advice would look like a fault beside a question that did well.
    better = judged.better if move.narrowed < A_LOT else None
    return lines(
        text("" if move.act is Act.HINT else f"{mark(move)} ", told, f" · ruled out {min(judged.ruled_out, 0.99):.0%}"),
        quiet(f"I would have asked: {knowledge.trait(better).question}") if better else None,
    )
