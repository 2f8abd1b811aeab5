"""Settings, boards, groups, parties, linking, and what the genie learns."""

from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Moment = sa.DateTime(timezone=True)
DAY_BEFORE_THE_FIRST = date(2026, 12, 24)


def _link(table: str, column: str = "player_id", to: str = "players") -> sa.Column[int]:
    key = sa.ForeignKey(f"{to}.id", ondelete="CASCADE", name=f"fk_{table}_{column}")
    return sa.Column(column, Id, key, nullable=False)


def _required(kind: type[sa.Text | sa.Integer | sa.Boolean], *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _index(table: str, *columns: str) -> None:
    op.create_index("_".join(("ix", table, *columns)), table, list(columns))


def upgrade() -> None:
    _settings()
    _boards()
    _groups()
    _accounts()
    _learning()
    _receipts()


def _settings() -> None:
    columns: list[sa.Column[Any]] = [
        *(sa.Column(name, sa.Text) for name in ("nickname", "realm", "reminder")),
        sa.Column("difficulty", sa.Text, nullable=False, server_default="normal"),
        sa.Column("world", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("flavour", sa.Boolean, nullable=False, server_default=sa.true()),
        *(sa.Column(name, sa.Integer, nullable=False, server_default="0") for name in ("reminded", "party_solves")),
    ]
    for column in columns:
        op.add_column("players", column)
    _index("players", "reminder", "reminded")


def _boards() -> None:
    op.add_column("results", sa.Column("day", sa.Integer, nullable=False, server_default="0"))
    if op.get_bind().dialect.name == "sqlite":
        elapsed = f"CAST(julianday(finished_at) - julianday('{DAY_BEFORE_THE_FIRST}') AS INTEGER)"
    else:
        elapsed = f"CAST(finished_at AT TIME ZONE 'UTC' AS DATE) - DATE '{DAY_BEFORE_THE_FIRST}'"
    op.execute(f"UPDATE results SET day = COALESCE(puzzle, {elapsed})")
    _index("results", "player_id", "day")
    op.create_table(
        "standings",
        sa.Column("board", sa.Text, nullable=False),
        _link("standings"),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        *_required(sa.Integer, "points", "turns", "solved", "played", "lies_caught"),
        sa.Column("last_day", sa.Integer),
        sa.PrimaryKeyConstraint("board", "player_id", name="pk_standings"),
        sqlite_with_rowid=False,
    )
    _index("standings", "board", "sort_key", "player_id")
    _index("standings", "player_id")
    op.create_table(
        "forgiven",
        sa.Column("puzzle", sa.Integer, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("puzzle", name="pk_forgiven"),
    )
    op.create_table(
        "achievements",
        _link("achievements"),
        sa.Column("name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "name", name="pk_achievements"),
    )


def _groups() -> None:
    op.create_table(
        "groups",
        *_required(sa.Text, "platform", "group_id", "zone"),
        *_required(sa.Integer, "hour", "since", "posted"),
        *_required(sa.Boolean, "cards", "paused"),
        sa.Column("topic", sa.Text),
        sa.Column("next_post_at", Moment),
        sa.PrimaryKeyConstraint("platform", "group_id", name="pk_groups"),
    )
    _index("groups", "platform", "next_post_at")
    op.create_table(
        "moved_groups",
        *_required(sa.Text, "platform", "old_id", "new_id"),
        sa.PrimaryKeyConstraint("platform", "old_id", name="pk_moved_groups"),
    )
    op.create_table(
        "parties",
        sa.Column("id", Id, nullable=False),
        *_required(sa.Text, "platform", "group_id", "topic", "state"),
        sa.Column("host_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL", name="fk_parties_host_id")),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("last", sa.Text),
        *(sa.Column(name, Moment, nullable=False) for name in ("started_at", "updated_at")),
        sa.PrimaryKeyConstraint("id", name="pk_parties"),
        sa.UniqueConstraint("platform", "group_id", "topic", name="uq_parties_platform_group_id_topic"),
        sqlite_autoincrement=True,
    )
    _index("parties", "host_id")
    op.create_table(
        "party_guests",
        _link("party_guests", "party_id", "parties"),
        _link("party_guests"),
        sa.Column("recency", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("party_id", "player_id", name="pk_party_guests"),
    )
    _index("party_guests", "player_id")


def _accounts() -> None:
    op.create_table(
        "link_codes",
        _link("link_codes"),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("expires_at", Moment, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_link_codes"),
        sa.UniqueConstraint("code", name="uq_link_codes_code"),
    )
    op.create_table(
        "spent_dailies",
        sa.Column("account", sa.Text, nullable=False),
        sa.Column("puzzle", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("account", "puzzle", name="pk_spent_dailies"),
    )


def _receipts() -> None:
    op.create_table(
        "receipts",
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("handled_at", Moment, nullable=False),
        sa.PrimaryKeyConstraint("event", name="pk_receipts"),
        sqlite_with_rowid=False,
    )
    _index("receipts", "handled_at")


def _learning() -> None:
    op.create_table(
        "lessons",
        sa.Column("id", Id, nullable=False),
        _link("lessons"),
        *_required(sa.Text, "name", "folded", "like_thing", "answers"),
        sa.Column("approved", sa.Boolean),
        sa.PrimaryKeyConstraint("id", name="pk_lessons"),
        sa.UniqueConstraint("player_id", "folded", name="uq_lessons_player_id_folded"),
        sqlite_autoincrement=True,
    )
    _index("lessons", "approved")
    op.create_table(
        "lesson_groups",
        *_required(sa.Text, "platform", "group_id"),
        _link("lesson_groups", "lesson_id", "lessons"),
        sa.Column("approved", sa.Boolean),
        sa.PrimaryKeyConstraint("platform", "group_id", "lesson_id", name="pk_lesson_groups"),
    )
    _index("lesson_groups", "lesson_id")
    op.create_table(
        "testimonies",
        sa.Column("id", Id, nullable=False),
        _link("testimonies"),
        *_required(sa.Text, "thing", "answers"),
        sa.PrimaryKeyConstraint("id", name="pk_testimonies"),
        sa.UniqueConstraint("player_id", "thing", name="uq_testimonies_player_id_thing"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "flags",
        sa.Column("id", Id, nullable=False),
        _link("flags"),
        *(sa.Column(name, sa.Text) for name in ("thing", "trait")),
        *_required(sa.Text, "reading", "claim"),
        sa.PrimaryKeyConstraint("id", name="pk_flags"),
        sqlite_autoincrement=True,
    )
    _index("flags", "player_id")
    op.create_table(
        "corrections",
        *_required(sa.Text, "thing", "trait"),
        sa.Column("fact", sa.Text),
        sa.PrimaryKeyConstraint("thing", "trait", name="pk_corrections"),
    )
