"""Groups: who plays in them, and their daily post."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Table, delete, exists, func, select, update

from bot.store import standings
from bot.store.queries import Queries, insert_if_new, reads, replace_row, utc, writes
from bot.store.records import Home
from bot.store.tables import games, groups, lesson_groups, members, moved_groups, parties, players, results

POSTS_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class Subscription:
    home: Home
    hour: int
    zone: str
    cards: bool
    next_post_at: datetime | None
    since: int
    posted: int = 0
    paused: bool = False


class Groups(Queries):
    @reads
    def subscription(self, connection: Connection, home: Home) -> Subscription | None:
        row = connection.execute(select(groups).where(*of(groups, home))).first()
        return _subscription(row) if row else None

    @writes
    def subscribe(self, connection: Connection, subscription: Subscription) -> None:
        values, home = asdict(subscription), subscription.home
        del values["home"]
        replace_row(connection, groups, platform=home.platform, group_id=home.group, topic=home.topic, **values)

    @reads
    def due(self, connection: Connection, platform: str, at: datetime) -> list[Subscription]:
        due = select(groups).where(groups.c.platform == platform, groups.c.next_post_at <= utc(at), ~groups.c.paused)
        return [_subscription(row) for row in connection.execute(due.limit(POSTS_AT_ONCE))]

    @writes
    def reschedule(self, connection: Connection, seen: Subscription, at: datetime, posted: int) -> bool:
        """Only one of the processes that saw this post due is told True."""
        unchanged = update(groups).where(*of(groups, seen.home), groups.c.next_post_at == seen.next_post_at)
        return bool(connection.execute(unchanged.values(next_post_at=utc(at), posted=posted)).rowcount)

    @writes
    def pause(self, connection: Connection, home: Home, paused: bool = True) -> None:
        connection.execute(update(groups).where(*of(groups, home)).values(paused=paused))

    @reads
    def has_played(self, connection: Connection, home: Home, first: int, last: int) -> bool:
        return _has_played(connection, home, first, last)

    @reads
    def streak(self, connection: Connection, home: Home, puzzle: int) -> int:
        """The run of puzzles, ending with this one, that some member finished in time."""
        spared, length = standings.forgiven_puzzles(connection), 0
        while (played := _has_played(connection, home, puzzle, puzzle)) or puzzle in spared:
            length, puzzle = length + played, puzzle - 1
        return length

    @reads
    def member(self, connection: Connection, home: Home, player: int) -> str | None:
        """Their name, if they have played in this group."""
        in_group = exists(members_of(home).where(members.c.player_id == player))
        return connection.scalars(select(players.c.name).where(players.c.id == player, in_group)).first()

    @reads
    def members_called(self, connection: Connection, home: Home, name: str, most: int) -> list[tuple[int, str]]:
        called = func.lower(players.c.name).startswith(func.lower(_escaped(name)), escape="/")
        found = select(players.c.id, players.c.name).where(players.c.id.in_(members_of(home)), called)
        return [(row.id, row.name) for row in connection.execute(found.order_by(players.c.name).limit(most))]

    @reads
    def current_id(self, connection: Connection, platform: str, group: str) -> str:
        moved = select(moved_groups.c.new_id).filter_by(platform=platform, old_id=group)
        return connection.scalar(moved) or group

    @writes
    def move(self, connection: Connection, platform: str, old_id: str, new_id: str) -> None:
        """Give all that a group has to its new id. Doing it twice changes nothing."""
        old, new = Home(platform, old_id), Home(platform, new_id)
        insert_if_new(connection, moved_groups, platform=platform, old_id=old_id, new_id=new_id)
        for table in (members, groups, lesson_groups):
            for row in connection.execute(select(table).where(*of(table, old))).all():
                insert_if_new(connection, table, **row._asdict() | {"group_id": new_id})
            connection.execute(delete(table).where(*of(table, old)))
        if not connection.execute(select(parties.c.id).where(*of(parties, new))).first():
            connection.execute(update(parties).where(*of(parties, old)).values(group_id=new_id))
        theirs = games.c.player_id.in_(members_of(new))
        from_old = update(games).where(theirs, games.c.home_platform == platform, games.c.home_group == old_id)
        connection.execute(from_old.values(home_group=new_id))


def of(table: Table, home: Home) -> tuple[ColumnElement[bool], ...]:
    return table.c.platform == home.platform, table.c.group_id == home.group


def members_of(home: Home) -> Select[int]:
    return select(members.c.player_id).where(*of(members, home))


def join(connection: Connection, player: int, home: Home | None) -> None:
    if home:
        insert_if_new(connection, members, platform=home.platform, group_id=home.group, player_id=player)


def resume_posts(connection: Connection, home: Home) -> None:
    connection.execute(update(groups).where(*of(groups, home), groups.c.paused).values(paused=False))


def _has_played(connection: Connection, home: Home, first: int, last: int) -> bool:
    theirs = exists().where(results.c.player_id == members.c.player_id, results.c.puzzle.between(first, last))
    return connection.execute(members_of(home).where(theirs.where(results.c.ranked)).limit(1)).first() is not None


def _escaped(name: str) -> str:
    return "".join(f"/{letter}" if letter in "/%_" else letter for letter in name)


def _subscription(row: Row[Any]) -> Subscription:
    home, next_post_at = Home(row.platform, row.group_id, row.topic), row.next_post_at and utc(row.next_post_at)
    return Subscription(home, row.hour, row.zone, row.cards, next_post_at, row.since, row.posted, row.paused)
