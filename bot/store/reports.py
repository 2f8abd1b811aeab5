"""What players say about the facts, by playing or by flagging, and the operator's word on it."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from bot.store import lessons
from bot.store.queries import Queries, reads, replace_row, writes
from bot.store.tables import corrections, flags, testimonies
from engine.facts import Fact
from engine.guesser import ThinkRound
from engine.memory import is_taught
from engine.testimony import Testimony

# One player's influence is capped at their latest rounds, one for each thing; the genie learns from the latest of all.
PLAYERS_TESTIMONIES, ALL_TESTIMONIES = 40, 30_000
MOST_FLAGS = 50


@dataclass(frozen=True, slots=True)
class Flag:
    reading: str
    # The fact that the player holds to be true, or the words that were misread.
    claim: str
    thing: str | None = None
    trait: str | None = None


@dataclass(frozen=True, slots=True)
class Flagged:
    # The first of the flags that say the same.
    number: int
    players: int
    flag: Flag


class Reports(Queries):
    @reads
    def latest_testimony(self, connection: Connection) -> tuple[int, int]:
        """Changes whenever the testimonies do."""
        number, count = connection.execute(select(func.max(testimonies.c.id), func.count())).one()
        return number or 0, count

    @reads
    def testimonies(self, connection: Connection) -> list[Testimony]:
        rows = connection.execute(select(testimonies).order_by(testimonies.c.id.desc()).limit(ALL_TESTIMONIES))
        return [Testimony(row.player_id, row.thing, lessons.decode(row.answers)) for row in rows]

    @writes
    def flag(self, connection: Connection, player: int, flag: Flag) -> bool:
        """False means that the player has too many flags waiting."""
        theirs = [Flag(*row) for row in connection.execute(select(*_SAID).where(flags.c.player_id == player))]
        if flag not in theirs and len(theirs) < MOST_FLAGS:
            values = {"reading": flag.reading, "claim": flag.claim, "thing": flag.thing, "trait": flag.trait}
            connection.execute(insert(flags).values(player_id=player, **values))
        return flag in theirs or len(theirs) < MOST_FLAGS

    @reads
    def flagged(self, connection: Connection) -> list[Flagged]:
        alike = select(func.min(flags.c.id), func.count(), *_SAID).group_by(*_SAID)
        rows = connection.execute(alike.order_by(func.count().desc(), func.min(flags.c.id)))
        return [Flagged(number, players, Flag(*said)) for number, players, *said in rows]

    @writes
    def dismiss(self, connection: Connection, flag: Flag) -> None:
        connection.execute(delete(flags).filter_by(reading=flag.reading, claim=flag.claim, thing=flag.thing))

    @reads
    def corrections(self, connection: Connection) -> dict[tuple[str, str], Fact | None]:
        rows = connection.execute(select(corrections).order_by(corrections.c.thing, corrections.c.trait))
        return {(row.thing, row.trait): Fact[row.fact] if row.fact else None for row in rows}

    @writes
    def rule(self, connection: Connection, thing: str, trait: str, fact: Fact | None) -> None:
        """Correct a fact or, with None, let the shipped one stand. Either answers its flags."""
        replace_row(connection, corrections, thing=thing, trait=trait, fact=None if fact is None else fact.name)
        connection.execute(delete(flags).filter_by(thing=thing, trait=trait))


_SAID = (flags.c.reading, flags.c.claim, flags.c.thing, flags.c.trait)
_THEIRS = testimonies.c.player_id == bindparam("player")
_DROP_SAME = delete(testimonies).where(_THEIRS, testimonies.c.thing == bindparam("thing"))
_OLDER = select(testimonies.c.id).where(_THEIRS).order_by(testimonies.c.id.desc()).offset(PLAYERS_TESTIMONIES)
_DROP_OLDER = delete(testimonies).where(testimonies.c.id.in_(_OLDER.scalar_subquery()))


def keep_testimony(connection: Connection, player: int, round_: ThinkRound | None) -> None:
    if round_ is None or round_.thing is None or is_taught(round_.thing):
        return
    values = {"player_id": player, "thing": round_.thing, "answers": lessons.encode(round_.answers)}
    connection.execute(_DROP_SAME, {"player": player, "thing": round_.thing})
    connection.execute(insert(testimonies), values)
    connection.execute(_DROP_OLDER, {"player": player})
