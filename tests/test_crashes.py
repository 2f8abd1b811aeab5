"""`hunch run` is killed again and again while players send moves that would show if lost or made twice."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from bot.chat.buttons import GamePress, parse
from bot.store import standings
from bot.store.database import open_database
from bot.store.games import decode
from tests.databases import sql
from tests.platforms.telegram.fake import FakeTelegram
from tests.processes import environment

KILLS, PLAYERS, BACKLOG = 50, 8, 12
SCRIPT = ["/think", "dunno", "dunno", "dunno", "/quit", "/secret", "hint", "hint", "/quit"]


class Crowd:
    """They type on without waiting for replies, each from a place of their own in the script."""

    def __init__(self, telegram):
        self._telegram, self.said = telegram, {telegram.user(f"P{number}"): 0 for number in range(PLAYERS)}
        self._speakers = cycle(self.said)

    def speak(self, user):
        user.say(SCRIPT[self.said[user] % len(SCRIPT)])
        self.said[user] += 1

    def keep_up(self, random):
        while len(self._telegram.pending) < BACKLOG:
            user = next(self._speakers)
            for _ in range(random.randint(1, 3)):
                self.speak(user)

    def finish(self):
        for user in self.said:
            while self.said[user] % len(SCRIPT):
                self.speak(user)

    def boards_seen(self):
        buttons = (button for user in self.said for message in user.chat.shown for button in message.buttons)
        presses = (parse(button.get("callback_data", "")) for button in buttons)
        return {(press.game, press.revision) for press in presses if isinstance(press, GamePress)}


@pytest.fixture
async def telegram():
    async with FakeTelegram() as fake:
        yield fake


@pytest.fixture
async def running(knowledge, telegram, database_url, tmp_path):
    variables = environment(database_url=database_url) | telegram.environment
    program = Path(__file__).with_name("respawning.py")
    pipe = asyncio.subprocess.PIPE
    with (tmp_path / "log").open("wb") as log:
        parent = await asyncio.create_subprocess_exec(
            sys.executable, "-P", program, stdin=pipe, stdout=pipe, stderr=log, cwd=tmp_path, env=variables
        )

    @asynccontextmanager
    async def start(ending):
        parent.stdin.write(b"\n")
        process = int(await parent.stdout.readline())
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.kill(process, ending)
            code = int(await parent.stdout.readline())
        assert code == (0 if ending is signal.SIGTERM else -ending)

    yield start
    parent.stdin.close()
    await parent.wait()


async def under_load(telegram, crowd, random):
    """Return at a random moment after the bot's first reply."""
    sent = len(telegram.called("sendMessage"))
    crowd.keep_up(random)
    await telegram.until(lambda: len(telegram.called("sendMessage")) > sent)
    for _ in range(random.randrange(12)):
        crowd.keep_up(random)
        await asyncio.sleep(0.005)


def receipts(database_url):
    return {int(event.rpartition(":")[2]) for (event,) in sql(database_url, "SELECT event FROM receipts")}


@pytest.mark.timeout(400)
async def test_fifty_kills_lose_no_turn_and_double_none(running, telegram, database_url, tmp_path):
    random, crowd, applied_yet_unconfirmed = Random(7), Crowd(telegram), 0
    for _ in range(KILLS):
        async with running(signal.SIGKILL):
            await under_load(telegram, crowd, random)
        revisions, applied = dict(sql(database_url, "SELECT id, revision FROM games")), receipts(database_url)
        assert all(revisions[game] >= shown for game, shown in crowd.boards_seen())
        unconfirmed = {update["update_id"] for update in telegram.pending}
        assert {update["update_id"] for update in telegram.updates} - unconfirmed <= applied
        applied_yet_unconfirmed += len(unconfirmed & applied)
    assert applied_yet_unconfirmed, "no kill fell between a commit and its confirmation"

    crowd.finish()
    async with running(signal.SIGTERM):
        await telegram.until(lambda: not telegram.pending)
    for user, said in crowd.said.items():
        theirs = f"JOIN accounts USING (player_id) WHERE user_id = '{user.id}'"
        games = [decode(state) for (state,) in sql(database_url, f"SELECT state FROM games {theirs} ORDER BY id")]
        assert [(game.mode, game.round.turns) for game in games] == [("think", 3), ("secret", 4)] * (
            said // len(SCRIPT)
        )
        assert sql(database_url, f"SELECT count(*) FROM results {theirs}") == [(len(games),)]
    boards = sql(database_url, "SELECT * FROM standings")
    async with open_database(database_url) as database:
        await database.write(standings.rebuild_all)
    assert boards and sql(database_url, "SELECT * FROM standings") == boards
    assert sql(database_url, "PRAGMA integrity_check") == [("ok",)]
    assert " ERROR " not in (tmp_path / "log").read_text()


async def test_sigterm_under_load_answers_every_turn_that_it_took(running, telegram, database_url):
    random, crowd = Random(7), Crowd(telegram)
    async with running(signal.SIGTERM):
        await under_load(telegram, crowd, random)
    applied = receipts(database_url)
    assert len(telegram.called("sendMessage")) == len(applied) > 0
    assert {update["update_id"] for update in telegram.updates if update not in telegram.pending} == applied
