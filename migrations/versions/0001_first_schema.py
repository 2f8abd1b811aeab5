"""Players, their games and results, and the daily puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Moment = sa.DateTime(timezone=True)


def _player(table: str) -> sa.Column[int]:
    link = sa.ForeignKey("players.id", ondelete="CASCADE", name=f"fk_{table}_player_id")
    return sa.Column("player_id", Id, link, nullable=False)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", Moment, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "accounts",
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        _player("accounts"),
        sa.PrimaryKeyConstraint("platform", "user_id", name="pk_accounts"),
    )
    op.create_index("ix_accounts_player_id", "accounts", ["player_id"])
    op.create_table(
        "members",
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("group_id", sa.Text, nullable=False),
        _player("members"),
        sa.PrimaryKeyConstraint("platform", "group_id", "player_id", name="pk_members"),
    )
    op.create_index("ix_members_player_id", "members", ["player_id"])
    op.create_table(
        "games",
        sa.Column("id", Id, nullable=False),
        _player("games"),
        sa.Column("puzzle", sa.Integer),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("running", sa.Boolean, nullable=False),
        sa.Column("recency", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("last", "home_platform", "home_group", "home_topic")),
        sa.Column("started_at", Moment, nullable=False),
        sa.Column("updated_at", Moment, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("player_id", "puzzle", name="uq_games_player_id_puzzle"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_games_player_id_recency", "games", ["player_id", "recency"])
    op.create_table(
        "results",
        sa.Column("game_id", Id, nullable=False, autoincrement=False),
        _player("results"),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("mode", "difficulty")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("ranked", "solved", "lie_caught", "stumped")),
        *(
            sa.Column(name, sa.Integer)
            for name in ("puzzle", "turns", "genie_turns", "par", "think_score", "secret_score")
        ),
        *(sa.Column(name, sa.Text) for name in ("secret", "verdict")),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("finished_at", Moment, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_results"),
        sa.UniqueConstraint("player_id", "puzzle", name="uq_results_player_id_puzzle"),
    )
    op.create_index("ix_results_puzzle", "results", ["puzzle"])
    op.create_table(
        "puzzles",
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("lie_at", sa.Integer),
        sa.PrimaryKeyConstraint("number", name="pk_puzzles"),
    )
    op.create_table(
        "private_keys",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_private_keys"),
    )
