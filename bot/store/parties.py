"""Party games, which belong to a channel."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from bot.store import games, groups
from bot.store.prepared import Prepared
from bot.store.queries import Queries, looks_up, replace_row, utc, writes_briefly
from bot.store.records import Conflict, Home
from bot.store.tables import parties, party_guests, players
from engine.game import Game
from engine.values import replace

_IS_GUEST = (party_guests.c.party_id == parties.c.id) & (party_guests.c.player_id == bindparam("player"))
_HERE = Prepared(
    select(parties, party_guests.c.recency)
    .outerjoin(party_guests, _IS_GUEST)
    .where(*(parties.c[name] == bindparam(name) for name in ("platform", "group_id", "topic")))
)


@dataclass(frozen=True, slots=True)
class Party:
    id: int
    revision: int
    game: Game
    host: int | None
    started_at: datetime
    updated_at: datetime
    last: str | None = None
    # The recency of the player's own latest game when they last turned to the party; None if they never have.
    joined: int | None = None


class Parties(Queries):
    @looks_up
    def here(self, connection: Connection, home: Home, player: int) -> Party | None:
        """A channel keeps only its latest party."""
        place = {"platform": home.platform, "group_id": home.group, "topic": home.topic or ""}
        row = _HERE.first(connection, player=player, **place)
        if row is None:
            return None
        times = utc(row.started_at), utc(row.updated_at)
        return Party(row.id, row.revision, games.decode(row.state), row.host_id, *times, row.last, row.recency)

    @writes_briefly
    def begin(
        self, connection: Connection, home: Home, host: int, game: Game, at: datetime, old: Party | None
    ) -> Party:
        """If another party has begun there since `old`, this is a conflict."""
        if old:
            connection.execute(delete(parties).where(parties.c.id == old.id, parties.c.revision == old.revision))
        made = insert(parties).values(
            platform=home.platform,
            group_id=home.group,
            topic=home.topic or "",
            host_id=host,
            revision=0,
            state=games.encode(game),
            started_at=utc(at),
            updated_at=utc(at),
        )
        party = Party(connection.execute(made.returning(parties.c.id)).scalar_one(), 0, game, host, at, at)
        _welcome(connection, party, host, home)
        return party

    @writes_briefly
    def save(self, connection: Connection, party: Party, home: Home, player: int, at: datetime, changed: bool) -> Party:
        """Store this player's move, and credit them if it solved the secret."""
        saved = replace(party, revision=party.revision + changed, updated_at=at if changed else party.updated_at)
        unchanged = update(parties).where(parties.c.id == party.id, parties.c.revision == party.revision)
        values = {"revision": saved.revision, "last": saved.last, "updated_at": utc(saved.updated_at)}
        if not connection.execute(unchanged.values(state=games.encode(saved.game), **values)).rowcount:
            raise Conflict
        _welcome(connection, party, player, home)
        if changed and saved.game.secret and saved.game.secret.solved:
            solver = update(players).where(players.c.id == player)
            connection.execute(solver.values(party_solves=players.c.party_solves + 1))
        return saved


def _welcome(connection: Connection, party: Party, player: int, home: Home) -> None:
    recency = connection.scalar(games.LAST_RECENCY, {"player": player})
    replace_row(connection, party_guests, party_id=party.id, player_id=player, recency=recency)
    groups.join(connection, player, home)
