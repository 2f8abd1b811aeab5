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
    false,
    true,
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
    # The name that they chose. `name` is what is shown, and follows it or the platform's.
    Column("nickname", Text),
    Column("difficulty", Text, nullable=False, server_default="normal"),
    Column("realm", Text),
    Column("world", Boolean, nullable=False, server_default=false()),
    Column("flavour", Boolean, nullable=False, server_default=true()),
    # The platform to be reminded on, and the last puzzle that a reminder was considered for.
    Column("reminder", Text),
    Column("reminded", Integer, nullable=False, server_default="0"),
    Column("party_solves", Integer, nullable=False, server_default="0"),
    Index(None, "reminder", "reminded"),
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
    # The puzzle number of the day that it counts for.
    Column("day", Integer, nullable=False, server_default="0"),
    Index(None, "player_id", "day"),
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

# Sums of `results`, kept as they come in, so that a board is read and not computed. They can always be rebuilt.
standings = Table(
    "standings",
    metadata,
    Column("board", Text, primary_key=True),
    _player(primary_key=True),
    # The lowest leads.
    Column("sort_key", BigInteger, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("points", "turns", "solved", "played", "lies_caught")),
    # The last puzzle on which the board is shown; null for all time.
    Column("last_day", Integer),
    Index(None, "board", "sort_key", "player_id"),
    Index(None, "player_id"),
    sqlite_with_rowid=False,
)

# Puzzles that break nobody's streak.
forgiven = Table("forgiven", metadata, Column("puzzle", Integer, primary_key=True, autoincrement=False))

achievements = Table("achievements", metadata, _player(primary_key=True), Column("name", Text, primary_key=True))

# The groups that an admin has set up.
groups = Table(
    "groups",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("group_id", Text, primary_key=True),
    Column("topic", Text),
    Column("hour", Integer, nullable=False),
    Column("zone", Text, nullable=False),
    Column("cards", Boolean, nullable=False),
    # Null when the daily post is off.
    Column("next_post_at", DateTime(timezone=True)),
    Column("paused", Boolean, nullable=False),
    # The puzzles of the latest set-up, and of the latest post.
    Column("since", Integer, nullable=False),
    Column("posted", Integer, nullable=False),
    Index(None, "platform", "next_post_at"),
)

# A Telegram group gets a new id when it becomes a supergroup, and old links still hold the old one.
moved_groups = Table(
    "moved_groups",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("old_id", Text, primary_key=True),
    Column("new_id", Text, nullable=False),
)

parties = Table(
    "parties",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("group_id", Text, nullable=False),
    # Empty, not null, outside a topic, so that the constraint holds.
    Column("topic", Text, nullable=False),
    Column("host_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("revision", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("last", Text),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("updated_at", DateTime(timezone=True), nullable=False),
    UniqueConstraint("platform", "group_id", "topic"),
    Index(None, "host_id"),
    sqlite_autoincrement=True,
)

party_guests = Table(
    "party_guests",
    metadata,
    Column("party_id", Id, ForeignKey("parties.id", ondelete="CASCADE"), primary_key=True),
    _player(primary_key=True),
    # The `recency` of their own latest game when they last turned to the party.
    Column("recency", Integer, nullable=False),
    Index(None, "player_id"),
)

link_codes = Table(
    "link_codes",
    metadata,
    _player(primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)

# Open puzzles that a deleted player had begun, by a keyed hash of the account. Cleared once the puzzle closes.
spent_dailies = Table(
    "spent_dailies",
    metadata,
    Column("account", Text, primary_key=True),
    Column("puzzle", Integer, primary_key=True),
)

# The platforms' ids of events that have been applied. They name no player, and are cleared after two days.
receipts = Table(
    "receipts",
    metadata,
    Column("event", Text, primary_key=True),
    Column("handled_at", DateTime(timezone=True), nullable=False),
    Index(None, "handled_at"),
    sqlite_with_rowid=False,
)

# Things that players have taught. Games hold their ids, so an id is never reused.
lessons = Table(
    "lessons",
    metadata,
    Column("id", Id, primary_key=True),
    _player(),
    Column("name", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Column("like_thing", Text, nullable=False),
    Column("answers", Text, nullable=False),
    # The operator's word on it: null until given.
    Column("approved", Boolean),
    UniqueConstraint("player_id", "folded"),
    Index(None, "approved"),
    sqlite_autoincrement=True,
)

lesson_groups = Table(
    "lesson_groups",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("group_id", Text, primary_key=True),
    Column("lesson_id", Id, ForeignKey("lessons.id", ondelete="CASCADE"), primary_key=True),
    # An admin's word on it: null until given.
    Column("approved", Boolean),
    Index(None, "lesson_id"),
)

# Each player's latest answers about a thing, which the genie learns from.
testimonies = Table(
    "testimonies",
    metadata,
    Column("id", Id, primary_key=True),
    _player(),
    Column("thing", Text, nullable=False),
    Column("answers", Text, nullable=False),
    UniqueConstraint("player_id", "thing"),
    sqlite_autoincrement=True,
)

# What players say is wrong. A fact has a thing, and a trait if it was one; a misreading has neither.
flags = Table(
    "flags",
    metadata,
    Column("id", Id, primary_key=True),
    _player(),
    Column("thing", Text),
    Column("trait", Text),
    Column("reading", Text, nullable=False),
    # The fact that the player holds to be true, or the words that were misread.
    Column("claim", Text, nullable=False),
    Index(None, "player_id"),
    sqlite_autoincrement=True,
)

# The operator's word on a fact. With a null `fact`, the shipped one stands.
corrections = Table(
    "corrections",
    metadata,
    Column("thing", Text, primary_key=True),
    Column("trait", Text, primary_key=True),
    Column("fact", Text),
)
