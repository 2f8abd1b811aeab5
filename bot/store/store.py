"""Every query. They are plain SQLAlchemy Core, so that they run on PostgreSQL too."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Executable, Row, ScalarSelect, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.rankings import standings_query
from bot.store.records import Conflict, Home, Session, Standing
from bot.store.tables import accounts, games, members, players, private_keys, puzzles, results
from engine.game import Game, Hidden
from engine.scoring import daily_points

RECENT_SECRETS = 200
_DECODER = msgspec.json.Decoder(Game)


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find_player(self, platform: str, user: str) -> int | None:
        row = await self._account(platform, user)
        return row.id if row else None

    async def player(self, platform: str, user: str, name: str, at: datetime) -> int:
        """The account's player, made on first sight and renamed when the platform's name changes."""
        row = await self._account(platform, user)
        if row and row.name == name:
            return int(row.id)
        async with self._writing() as connection:
            if row:
                await connection.execute(update(players).where(players.c.id == row.id).values(name=name))
                return int(row.id)
            made = insert(players).values(name=name, created_at=at.astimezone(UTC)).returning(players.c.id)
            player = int((await connection.execute(made)).scalar_one())
            await connection.execute(insert(accounts).values(platform=platform, user_id=user, player_id=player))
            return player

    async def session(self, game_id: int) -> Session | None:
        return await self._session(games.c.id == game_id)

    async def daily(self, player: int, puzzle: int) -> Session | None:
        return await self._session(games.c.player_id == player, games.c.puzzle == puzzle)

    async def latest(self, player: int, *, running: bool = False, practice: bool = False) -> Session | None:
        """The game that the player last turned to, if need be among the running or the practice ones."""
        only = [games.c.running] * running + [games.c.puzzle.is_(None)] * practice
        return await self._session(games.c.player_id == player, *only)

    async def begin(self, player: int, game: Game, home: Home | None, at: datetime) -> Session:
        """Store a new game. Practice takes the place of unfinished practice, and never of a daily."""
        async with self._writing() as connection:
            if game.puzzle is None:
                unfinished = (games.c.player_id == player, games.c.running, games.c.puzzle.is_(None))
                await connection.execute(delete(games).where(*unfinished))
            values = _game_values(player, game, home, at)
            made = insert(games).values(
                player_id=player, puzzle=game.puzzle, revision=0, started_at=at.astimezone(UTC), **values
            )
            game_id = (await connection.execute(made.returning(games.c.id))).scalar_one()
            await _join(connection, player, home)
        return Session(game_id, player, 0, game, home=home)

    async def save(self, session: Session, home: Home | None, at: datetime, *, changed: bool, ranked: bool) -> Session:
        """Store the session as the player's current one, with its result if it has just ended, in one transaction."""
        saved = replace(session, revision=session.revision + changed, home=home or session.home)
        values = _game_values(saved.player, saved.game, saved.home, at)
        async with self._writing() as connection:
            unchanged = (games.c.id == session.id, games.c.revision == session.revision)
            written = await connection.execute(
                update(games).where(*unchanged).values(revision=saved.revision, last=saved.last, **values)
            )
            if not written.rowcount:
                raise Conflict
            await _join(connection, saved.player, home)
            if saved.game.result and not await connection.scalar(
                select(results.c.game_id).where(results.c.game_id == saved.id)
            ):
                await connection.execute(insert(results).values(_result_values(saved, at, ranked)))
        return saved

    async def last_home(self, player: int, platform: str) -> Home | None:
        session = await self._session(games.c.player_id == player, games.c.home_platform == platform)
        return session.home if session else None

    async def recent_secrets(self, player: int) -> set[str]:
        recent = select(results.c.secret).where(results.c.player_id == player, results.c.secret.is_not(None))
        return {row.secret for row in await self._read(recent.order_by(results.c.game_id.desc()).limit(RECENT_SECRETS))}

    async def ranked_puzzles(self, player: int) -> set[int]:
        ranked = select(results.c.puzzle).where(results.c.player_id == player, results.c.ranked)
        return {row.puzzle for row in await self._read(ranked)}

    async def standings(self, home: Home | None, player: int, puzzle: int | None) -> list[Standing]:
        return [Standing(**row._asdict()) for row in await self._read(standings_query(home, player, puzzle))]

    async def puzzle(self, number: int) -> Hidden | None:
        found = await self._read(select(puzzles.c.secret, puzzles.c.lie_at).where(puzzles.c.number == number))
        return Hidden(found[0].secret, found[0].lie_at) if found else None

    async def daily_secrets(self) -> list[str]:
        return [row.secret for row in await self._read(select(puzzles.c.secret))]

    async def keep_puzzle(self, number: int, drawn: Hidden) -> Hidden:
        """The first draw to be stored is the puzzle for good."""
        await self._insert_if_new(insert(puzzles).values(number=number, secret=drawn.secret, lie_at=drawn.lie_at))
        return await self.puzzle(number) or drawn

    async def private_key(self, name: str) -> str:
        """A random key, made the first time that it is asked for."""
        stored = select(private_keys.c.value).where(private_keys.c.name == name)
        if not await self._read(stored):
            await self._insert_if_new(insert(private_keys).values(name=name, value=secrets.token_hex(32)))
        return str((await self._read(stored))[0].value)

    async def _account(self, platform: str, user: str) -> Row[Any] | None:
        query = select(players.c.id, players.c.name).join(accounts)
        return next(
            iter(await self._read(query.where(accounts.c.platform == platform, accounts.c.user_id == user))), None
        )

    async def _session(self, *conditions: ColumnElement[bool]) -> Session | None:
        for row in await self._read(select(games).where(*conditions).order_by(games.c.recency.desc()).limit(1)):
            home = Home(row.home_platform, row.home_group, row.home_topic) if row.home_platform else None
            return Session(row.id, row.player_id, row.revision, _DECODER.decode(row.state), row.last, home)
        return None

    async def _read(self, query: Executable) -> Sequence[Row[Any]]:
        async with self._database.reads.connect() as connection:
            return (await connection.execute(query)).all()

    async def _insert_if_new(self, statement: Executable) -> None:
        with suppress(Conflict):
            async with self._writing() as connection:
                await connection.execute(statement)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._database.writes.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict from error


async def _join(connection: AsyncConnection, player: int, home: Home | None) -> None:
    if home:
        member = {"platform": home.platform, "group_id": home.group, "player_id": player}
        if not (await connection.execute(select(members).filter_by(**member))).first():
            await connection.execute(insert(members).values(member))


def _next_recency(player: int) -> ScalarSelect[int]:
    theirs = games.alias()
    return (
        select(func.coalesce(func.max(theirs.c.recency), 0) + 1).where(theirs.c.player_id == player).scalar_subquery()
    )


def _game_values(player: int, game: Game, home: Home | None, at: datetime) -> dict[str, object]:
    return {
        "state": msgspec.json.encode(game).decode(),
        "running": game.result is None,
        "recency": _next_recency(player),
        "home_platform": home and home.platform,
        "home_group": home and home.group,
        "home_topic": home and home.topic,
        "updated_at": at.astimezone(UTC),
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
        "finished_at": at.astimezone(UTC),
    }
