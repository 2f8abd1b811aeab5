"""Draw the leaderboards."""

from bot.chat.buttons import command_button
from bot.chat.commands import DAILY_BUTTON
from bot.chat.replies import Reply, Text, bold, counted, lines, quiet, rows, text
from bot.store.records import Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ranking_reply(standings: list[Standing], puzzle: int | None, *, alone: bool) -> Reply:
    """One puzzle's board, or with None all time. `alone` means that there is no group to rank."""
    title = f"Hunch #{puzzle}" if puzzle else "All time"
    nobody = f"{'You have not' if alone else 'Nobody here has'} finished {'it' if puzzle else 'a daily'} yet."
    board = lines(
        text("🏆 ", bold(title)),
        *(_row(standing, puzzle) for standing in standings),
        None if standings else nobody,
        None if puzzle or not standings else quiet("A solve earns a point, and one more for each turn to spare."),
        quiet("Use /top in a group to see its ranking.") if alone else None,
    )
    other = command_button("All time", "top", "all") if puzzle else command_button("Today", "top", "today")
    return Reply(board, rows([other, DAILY_BUTTON]))


def _row(standing: Standing, puzzle: int | None) -> Text:
    if puzzle is None:
        score = f"{counted(standing.points, 'point')} · {standing.solved}/{standing.played} solved"
    else:
        score = (counted(standing.turns, "turn") if standing.solved else "unsolved") + " 🤥" * standing.lies_caught
    place = _MEDALS.get(standing.rank) if standing.solved else None
    return text(place or f"{standing.rank}.", " ", bold(standing.name), f" · {score}")
