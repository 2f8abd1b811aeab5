"""The schema. Times are UTC; platforms' ids are text. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

# SQLite rebuilds a table to alter it, and can then only find constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)
Id = BigInteger().with_variant(Integer, "sqlite")


def _player(*, primary_key: bool = False) -> Column[int]:
    return Column(
        "player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, primary_key=primary_key
    )


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    sqlite_autoincrement=True,
)

accounts = Table(
    "accounts",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    _player(),
    Index(None, "player_id"),
)

# Who has played in which group. No platform's member list is ever read.
members = Table(
    "members",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("group_id", Text, primary_key=True),
    _player(primary_key=True),
    Index(None, "player_id"),
)

# Old buttons hold game ids, so an id is never reused.
games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    _player(),
    Column("puzzle", Integer),
    Column("revision", Integer, nullable=False),
    Column("running", Boolean, nullable=False),
    # Rises each time the player turns to a game: the highest is their current one. Clocks can tie or run backwards.
    Column("recency", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("last", Text),
    Column("home_platform", Text),
    Column("home_group", Text),
    Column("home_topic", Text),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("updated_at", DateTime(timezone=True), nullable=False),
    UniqueConstraint("player_id", "puzzle"),
    Index(None, "player_id", "recency"),
    sqlite_autoincrement=True,
)

# One row for each finished game. It stands without the game's row, so that old games can be cleared.
results = Table(
    "results",
    metadata,
    Column("game_id", Id, primary_key=True, autoincrement=False),
    _player(),
    Column("mode", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("puzzle", Integer),
    Column("ranked", Boolean, nullable=False),
    Column("secret", Text),
    Column("solved", Boolean, nullable=False),
    Column("turns", Integer),
    Column("lie_caught", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    Column("stumped", Boolean, nullable=False),
    Column("genie_turns", Integer),
    Column("par", Integer),
    Column("verdict", Text),
    Column("think_score", Integer),
    Column("secret_score", Integer),
    Column("finished_at", DateTime(timezone=True), nullable=False),
    UniqueConstraint("player_id", "puzzle"),
    Index(None, "puzzle"),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
    Column("lie_at", Integer),
)

# The installation's own random keys.
private_keys = Table(
    "private_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
