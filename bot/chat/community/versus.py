"""One player against a friend, over the dailies that both have finished."""

import re
from statistics import mean

from bot.chat.buttons import command_button, number
from bot.chat.commands import DAILY_BUTTON
from bot.chat.names import NAME_LENGTH, one_line
from bot.chat.replies import Reply, bold, counted, in_pairs, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.profiles import DailyResult
from engine.boards import Board, Kind, Period

OFFERED, RECENT = 8, 10
NO_FRIENDS = Reply(text("Nobody else here has played yet. Try /versus in a group where a friend has."))
NO_SUCH_FRIEND = Reply(text("Nobody of that name has played in this group. Use /versus alone for a list."))


async def versus(visit: Visit, words: str) -> list[Reply]:
    home, store = await visit.circle(), visit.store
    if home is None:
        return [NO_FRIENDS]
    if mention := re.fullmatch(r"<@!?(\d+)>", words):
        friend = await store.players.find(home.platform, mention[1])
        return await rival(visit, str(friend.id)) if friend else [NO_SUCH_FRIEND]
    if name := one_line(words).removeprefix("@")[:NAME_LENGTH]:
        found = await store.groups.members_called(home, name, OFFERED + 1)
    else:
        page = await store.boards.page(Board.on(visit.today, Kind.DAILY, Period.ALL), home, None, 0)
        found = [(standing.player, standing.name) for standing in page.standings]
    friends = [(player, called) for player, called in found if player != visit.player.id][:OFFERED]
    friends = [(player, called) for player, called in friends if called.lower() == name.lower()] or friends
    if not friends:
        return [NO_SUCH_FRIEND if name else NO_FRIENDS]
    if name and len(friends) == 1:
        return await rival(visit, str(friends[0][0]))
    buttons = [command_button(called, "rival", player) for player, called in friends]
    return [Reply(text("⚔️ Against whom?"), rows(*in_pairs(buttons)), private=not visit.exposed)]


async def rival(visit: Visit, words: str) -> list[Reply]:
    """The id comes from a button, so it counts only for somebody in the same group."""
    home, friend, store = await visit.circle(), number(words), visit.store
    name = await store.groups.member(home, friend) if home and friend and friend != visit.player.id else None
    if name is None or friend is None:
        return [NO_SUCH_FRIEND]
    mine, theirs = await store.profiles.dailies(visit.player.id), await store.profiles.dailies(friend)
    both = sorted(mine.keys() & theirs.keys())
    marks = [_mark(mine[puzzle], theirs[puzzle]) for puzzle in both]
    streaks = [await store.profiles.streak(one, visit.today, pending=True) for one in (visit.player.id, friend)]
    record = lines(
        text("⚔️ ", bold(visit.player.name), f" {marks.count('✅')} – {marks.count('❌')} ", bold(name)),
        f"{counted(len(both), 'puzzle')} played by both, {marks.count('➖')} drawn"
        if both
        else "No puzzle in common yet.",
        "".join(marks[-RECENT:]),
        f"Turns to a solve: {_average(mine, both)} against {_average(theirs, both)}" if both else None,
        f"Streak: {streaks[0]} against {streaks[1]}",
        quiet("Fewer turns win a day, and a caught lie breaks a tie.") if both else None,
    )
    return [Reply(record, rows([DAILY_BUTTON]), private=visit.event.group is None)]


def _mark(mine: DailyResult, theirs: DailyResult) -> str:
    merits = (mine.points, mine.lie_caught), (theirs.points, theirs.lie_caught)
    return "➖" if merits[0] == merits[1] else "✅" if merits[0] > merits[1] else "❌"


def _average(results: dict[int, DailyResult], puzzles: list[int]) -> str:
    turns = [results[puzzle].turns for puzzle in puzzles if results[puzzle].points]
    return f"{mean(turns):.1f}" if turns else "none"
