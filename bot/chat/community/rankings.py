"""The leaderboards."""

from dataclasses import dataclass

from bot.chat import notices
from bot.chat.buttons import command_button, number
from bot.chat.commands import DAILY_BUTTON, SPECS
from bot.chat.replies import Button, Reply, Rows, Text, bold, counted, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.boards import Standing
from engine.boards import BEST_GAMES, Board, Kind, Period
from engine.values import replace

LAST_PAGE = 1000
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS = {
    Period.TODAY: "Today",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL: "All time",
    Period.STREAKS: "Streaks",
}
_KINDS = {Kind.DAILY: "Puzzles", Kind.THINK: "Think scores", Kind.SECRET: "Secret scores"}
_SYNONYMS = {"alltime": "all", "streak": "streaks", "server": "group", "global": "world", "day": "today"}
_FILLER = ("this", "time", "page", "scores")


@dataclass(frozen=True, slots=True)
class Choice:
    period: Period = Period.TODAY
    kind: Kind = Kind.DAILY
    world: bool = False
    page: int = 0

    def button(self, label: str) -> Button:
        return command_button(label, "top", self.period, self.kind, "world" if self.world else "group", self.page + 1)


async def top(visit: Visit, words: str) -> list[Reply]:
    choice = _choice(words)
    if choice is None:
        return [notices.needs(SPECS["top"])]
    home, board = await visit.circle(), Board.on(visit.today, choice.kind, choice.period, choice.world)
    page, alone = await visit.store.boards.page(board, home, visit.player.id, choice.page), not (home or choice.world)
    shown = [*page.standings, *filter(None, [page.own])]
    words_shown = lines(
        text("🏆 ", bold(_title(board, visit.today))),
        *(row(board, standing, visit.player.id) for standing in sorted(shown, key=lambda standing: standing.rank)),
        None if shown else f"{'You are not' if alone else 'Nobody is'} on this board yet.",
        quiet(rule) if shown and (rule := _rule(board)) else None,
        quiet("Use /top in a group to see its ranking.") if alone else None,
    )
    private, switched = visit.event.group is None, visit.redraws and bool(words)
    return [Reply(words_shown, _buttons(choice, page.more), private, replaces=switched)]


def row(board: Board, standing: Standing, viewer: int | None = None) -> Text:
    sums, name = standing.sums, standing.name
    if board.world and not standing.world:
        name = "You" if standing.player == viewer else "Someone"
    if board.period is Period.STREAKS:
        score = counted(sums.points, "day")
    elif board.kind is not Kind.DAILY:
        score = f"{sums.points:,} in {counted(sums.played, 'game')}"
    elif board.period is Period.TODAY:
        score = (counted(sums.turns, "turn") if sums.solved else "unsolved") + " 🤥" * sums.lies_caught
    elif board.period is Period.ALL:
        score = f"{counted(sums.points, 'point')} · {sums.solved}/{sums.played} solved"
    else:
        score = f"{sums.solved} solved · {counted(sums.points, 'point')}"
    place = _MEDALS.get(standing.rank) if sums.points else None
    return text(place or f"{standing.rank}.", " ", bold(name), f" · {score}")


def _choice(words: str) -> Choice | None:
    choice = Choice()
    for typed in words.lower().replace("-", " ").split():
        word = _SYNONYMS.get(typed, typed)
        if word in tuple(Period):
            choice = replace(choice, period=Period(word))
        elif word in tuple(Kind):
            choice = replace(choice, kind=Kind(word))
        elif word in ("group", "world"):
            choice = replace(choice, world=word == "world")
        elif page := number(word):
            choice = replace(choice, page=min(page, LAST_PAGE) - 1)
        elif word not in _FILLER:
            return None
    return replace(choice, kind=Kind.DAILY) if choice.period is Period.STREAKS else choice


def _title(board: Board, today: int) -> str:
    is_daily = board.kind is Kind.DAILY
    period = f"Hunch #{today}" if is_daily and board.period is Period.TODAY else _PERIODS[board.period]
    return " · ".join(filter(None, [period, None if is_daily else _KINDS[board.kind], "World" * board.world]))


def _rule(board: Board) -> str | None:
    if board.kind is not Kind.DAILY:
        return f"Your best {BEST_GAMES} games of each day count, practice too."
    if board.period is Period.ALL:
        return "A solve earns a point, and one more for each turn to spare."
    if board.period in (Period.WEEK, Period.MONTH):
        return "Most solves lead; then points, for turns to spare."
    return "Show your name here with /settings." if board.world else None


def _buttons(choice: Choice, more: bool) -> Rows:
    first = replace(choice, page=0)
    kinds = {} if choice.period is Period.STREAKS else _KINDS
    return rows(
        [
            replace(choice, page=choice.page - 1).button("◀ Previous") if choice.page else None,
            replace(choice, page=choice.page + 1).button("Next ▶") if more else None,
        ],
        [replace(first, period=one).button(label) for one, label in _PERIODS.items() if one is not choice.period],
        [
            *(replace(first, kind=one).button(label) for one, label in kinds.items() if one is not choice.kind),
            replace(first, world=not choice.world).button("This group" if choice.world else "🌍 World"),
        ],
        [DAILY_BUTTON, command_button("⚔️ Head to head", "versus")],
    )
