"""Games, and the results that they leave."""

from datetime import datetime
from functools import cache

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from bot.store import groups, reports, standings
from bot.store.prepared import Prepared
from bot.store.queries import Queries, insert_if_new, looks_up, utc, writes_briefly
from bot.store.records import Conflict, Home, Session
from bot.store.tables import games, results
from engine.game import Game
from engine.scoring import daily_points
from engine.values import replace

RECENT_SECRETS = 200
_DECODER = msgspec.json.Decoder(Game)
_THEIRS = games.c.player_id == bindparam("player")
_others = games.alias()
LAST_RECENCY = select(func.coalesce(func.max(_others.c.recency), 0)).where(_others.c.player_id == bindparam("player"))
_BY_ID = Prepared(select(games).where(games.c.id == bindparam("game")))
_LATEST = select(games).where(_THEIRS).order_by(games.c.recency.desc()).limit(1)
_DAILY = Prepared(select(games).where(_THEIRS, games.c.puzzle == bindparam("puzzle")))
_LAST_ON_PLATFORM = Prepared(_LATEST.where(games.c.home_platform == bindparam("platform")))
_RECENT_SECRETS = Prepared(
    select(results.c.secret)
    .where(results.c.player_id == bindparam("player"), results.c.secret.is_not(None))
    .order_by(results.c.game_id.desc())
    .limit(RECENT_SECRETS)
)
_BEGIN = Prepared(insert(games).values(recency=LAST_RECENCY.scalar_subquery() + 1).returning(games.c.id))
_DROP_PRACTICE = Prepared(
    delete(games).where(_THEIRS, games.c.running, games.c.puzzle.is_(None), games.c.id != bindparam("game"))
)
_SAVE = Prepared(
    update(games)
    .where(games.c.id == bindparam("game"), games.c.revision == bindparam("loaded"))
    .values(recency=LAST_RECENCY.scalar_subquery() + 1)
)


class Games(Queries):
    @looks_up
    def get(self, connection: Connection, game_id: int) -> Session | None:
        return _found(connection, _BY_ID, game=game_id)

    @looks_up
    def daily(self, connection: Connection, player: int, puzzle: int) -> Session | None:
        return _found(connection, _DAILY, player=player, puzzle=puzzle)

    @looks_up
    def latest(
        self, connection: Connection, player: int, *, running: bool | None = None, daily: bool | None = None
    ) -> Session | None:
        """The game that the player last turned to, if need be among the running or finished, daily or practice."""
        return _found(connection, _latest_among(running, daily), player=player)

    @looks_up
    def last_home(self, connection: Connection, player: int, platform: str) -> Home | None:
        session = _found(connection, _LAST_ON_PLATFORM, player=player, platform=platform)
        return session.home if session else None

    @looks_up
    def recent_secrets(self, connection: Connection, player: int) -> set[str]:
        return {row.secret for row in _RECENT_SECRETS.all(connection, player=player)}

    @writes_briefly
    def begin(self, connection: Connection, player: int, game: Game, home: Home | None, at: datetime) -> Session:
        """Store a new game. Practice takes the place of unfinished practice, and never of a daily."""
        new = {"player_id": player, "puzzle": game.puzzle, "revision": 0, "started_at": utc(at)}
        game_id = _BEGIN.first(connection, **_game_values(player, game, home, at), **new).id
        if game.puzzle is None:
            _DROP_PRACTICE.change(connection, player=player, game=game_id)
        elif home:
            groups.resume_posts(connection, home)
        groups.join(connection, player, home)
        return Session(game_id, player, 0, game, at, home=home)

    @writes_briefly
    def save(
        self,
        connection: Connection,
        session: Session,
        home: Home | None,
        at: datetime,
        *,
        changed: bool,
        today: int,
        ranked: bool,
    ) -> Session:
        """Store the session as the player's current one, with its result if it has just ended."""
        saved = replace(session, revision=session.revision + changed, home=home or session.home, updated_at=at)
        values = _game_values(saved.player, saved.game, saved.home, at)
        values |= {"game": session.id, "loaded": session.revision, "revision": saved.revision, "last": saved.last}
        if not _SAVE.change(connection, **values):
            raise Conflict
        if home != session.home:
            groups.join(connection, saved.player, home)
        day = saved.game.puzzle or today
        if saved.game.result and insert_if_new(connection, results, day=day, **_result_values(saved, at, ranked)):
            standings.record(connection, saved.player, saved.id, day)
            reports.keep_testimony(connection, saved.player, saved.game.think)
        return saved


def encode(game: Game) -> str:
    return msgspec.json.encode(game).decode()


def decode(state: str) -> Game:
    return _DECODER.decode(state)


@cache
def _latest_among(running: bool | None, daily: bool | None) -> Prepared:
    only = [] if running is None else [games.c.running == running]
    only += [] if daily is None else [games.c.puzzle.is_not(None) if daily else games.c.puzzle.is_(None)]
    return Prepared(_LATEST.where(*only))


def _found(connection: Connection, query: Prepared, **parameters: object) -> Session | None:
    if (row := query.first(connection, **parameters)) is None:
        return None
    home = Home(row.home_platform, row.home_group, row.home_topic) if row.home_platform else None
    game = decode(row.state)
    return Session(row.id, row.player_id, row.revision, game, utc(row.updated_at), row.last, home, row.recency)


def _game_values(player: int, game: Game, home: Home | None, at: datetime) -> dict[str, object]:
    return {
        "state": encode(game),
        "running": game.result is None,
        "player": player,
        "home_platform": home and home.platform,
        "home_group": home and home.group,
        "home_topic": home and home.topic,
        "updated_at": utc(at),
    }


def _result_values(session: Session, at: datetime, ranked: bool) -> dict[str, object]:
    game, secret, result = session.game, session.game.secret, session.game.result
    assert result is not None
    return {
        "game_id": session.id,
        "player_id": session.player,
        "mode": game.mode.value,
        "difficulty": game.difficulty.value,
        "puzzle": game.puzzle,
        "ranked": ranked,
        "secret": secret and secret.secret,
        "solved": bool(secret and secret.solved),
        "turns": secret and secret.turns,
        "lie_caught": bool(secret and secret.lie_caught),
        "points": daily_points(secret) if secret and ranked else 0,
        "stumped": result.stumped,
        "genie_turns": result.genie_turns,
        "par": result.par,
        "verdict": result.verdict and result.verdict.value,
        "think_score": result.think_score,
        "secret_score": result.secret_score,
        "finished_at": utc(at),
    }
