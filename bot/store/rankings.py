"""The leaderboard query."""

from sqlalchemy import Executable, Integer, cast, func, or_, select

from bot.store.records import Home
from bot.store.tables import members, players, results

SHOWN = 10


def standings_query(home: Home | None, player: int, puzzle: int | None) -> Executable:
    """The leaders of a group, and the player's own row, as the fields of a `Standing`. Ties share a rank."""
    points, lies = func.sum(results.c.points), func.sum(cast(results.c.lie_caught, Integer))
    merit = (points.desc(), lies.desc())
    totals = select(
        results.c.player_id,
        func.row_number().over(order_by=(*merit, func.max(results.c.finished_at), results.c.player_id)).label("line"),
        func.rank().over(order_by=merit).label("rank"),
        points.label("points"),
        func.sum(results.c.turns).label("turns"),
        func.sum(cast(results.c.solved, Integer)).label("solved"),
        func.count().label("played"),
        lies.label("lies_caught"),
    ).where(results.c.ranked)
    if puzzle is not None:
        totals = totals.where(results.c.puzzle == puzzle)
    if home is None:
        totals = totals.where(results.c.player_id == player)
    else:
        group = select(members.c.player_id).where(members.c.platform == home.platform, members.c.group_id == home.group)
        totals = totals.where(results.c.player_id.in_(group))
    board = totals.group_by(results.c.player_id).subquery()
    return (
        select(
            board.c.rank,
            players.c.name,
            board.c.points,
            board.c.turns,
            board.c.solved,
            board.c.played,
            board.c.lies_caught,
        )
        .join_from(board, players, players.c.id == board.c.player_id)
        .where(or_(board.c.line <= SHOWN, board.c.player_id == player))
        .order_by(board.c.line)
    )
