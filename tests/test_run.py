"""`hunch run` as a process, against loopback fakes of both platforms."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from aiohttp import ClientSession

from tests.platforms.discord.fake import FakeDiscord
from tests.platforms.telegram.fake import FakeTelegram
from tests.processes import HUNCH, environment

pytestmark = pytest.mark.usefixtures("knowledge")
WRONG = "999:wrong-token"
# Seconds for a process to load the base and its libraries, on a busy machine.
STARTING = 90


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
async def telegram():
    async with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def running(tmp_path, discord, telegram):
    @asynccontextmanager
    async def start(**settings):
        variables = environment(log_level="debug") | discord.environment | telegram.environment | settings
        with (tmp_path / "output").open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                *HUNCH, "run", cwd=tmp_path, env=variables, stdout=output, stderr=output
            )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    return start


async def stopped(process):
    process.terminate()
    return await asyncio.wait_for(process.wait(), 30)


def errors(tmp_path, *tokens):
    output = (tmp_path / "output").read_text()
    assert not any(token in output for token in (*tokens, "Traceback"))
    return [line for line in output.splitlines() if " ERROR " in line]


async def test_both_platforms_play_in_one_process_and_stop_cleanly(running, discord, telegram, tmp_path):
    async with running() as process:
        await discord.until(lambda: discord.identifies, STARTING)
        assert "Question 1 " in str(await discord.slash("daily"))
        assert "Question 1 " in (await telegram.user("Ann").ask("/daily")).text
        assert await stopped(process) == 0
    assert errors(tmp_path, discord.token, telegram.token) == []
    assert "oauth2/authorize" in (tmp_path / "output").read_text()


async def test_killed_at_question_7_the_old_button_gives_question_8(running, telegram):
    ann = telegram.user("Ann")
    async with running() as process:
        await telegram.until(lambda: telegram.called("getUpdates"), STARTING)
        board = await ann.ask("/think")
        for _ in range(6):
            board = await ann.tap(board, "Don't know")
        assert "Question 7 " in board.text
        # Otherwise the last press might come again, and redraw question 7.
        await telegram.confirmed()
        process.kill()
    async with running():
        await telegram.until(lambda: len(telegram.called("deleteWebhook")) > 1, STARTING)
        assert "Question 8 " in (await ann.tap(board, "No")).text


@pytest.mark.only_on("postgres")
async def test_two_processes_share_shards_a_webhook_and_a_new_database(running, discord, telegram, blank_url, tmp_path):
    def logged(pattern):
        return re.findall(pattern, (tmp_path / "output").read_text())

    shared = {
        "HUNCH_DATABASE_URL": blank_url,
        "HUNCH_TELEGRAM_WEBHOOK_URL": "https://hunch.example",
        "HUNCH_TELEGRAM_WEBHOOK_ADDRESS": "0",
        "HUNCH_MONITOR_ADDRESS": "0",
    }
    first, second = (running(HUNCH_DISCORD_SHARDS=f"{shard}/2", **shared) for shard in range(2))
    async with first as one, second as other, ClientSession(raise_for_status=True) as session:
        await discord.until(lambda: len(logged("Telegram is ready|Discord is connected")) == 4, STARTING)
        ann = telegram.user("Ann")
        async with telegram.proxying(*logged(r"webhook at (\S+)")):
            assert "Question 2 " in (await ann.tap(await ann.ask("/think"), "Don't know")).text
        assert "Question 1 " in str(await discord.slash("daily"))
        for origin in logged(r"(\S+)/health"):
            assert (await (await session.get(f"{origin}/health")).json())["status"] == "ok"
            metrics = await (await session.get(f"{origin}/metrics")).text()
            assert 'hunch_turn_seconds_count{platform="telegram"} 1.0' in metrics
        assert [await stopped(one), await stopped(other)] == [0, 0]
    assert sorted(identify["shard"] for identify in discord.identifies) == [[0, 2], [1, 2]]
    assert errors(tmp_path, discord.token, telegram.token, telegram.webhook_secret) == []


async def test_a_wrong_discord_token_is_one_line_and_telegram_runs_on(running, discord, telegram, tmp_path):
    async with running(HUNCH_DISCORD_TOKEN=WRONG) as process:
        await discord.until(lambda: errors(tmp_path), STARTING)
        assert "Question 1 " in (await telegram.user("Ann").ask("/think")).text
        assert await stopped(process) == 0
    (line,) = errors(tmp_path, WRONG, telegram.token)
    assert "HUNCH_DISCORD_TOKEN" in line


async def test_a_wrong_telegram_token_is_one_line_and_discord_runs_on(running, discord, tmp_path):
    async with running(HUNCH_TELEGRAM_TOKEN=WRONG) as process:
        await discord.until(lambda: discord.identifies and errors(tmp_path), STARTING)
        assert "Question 1 " in str(await discord.slash("think"))
        assert await stopped(process) == 0
    (line,) = errors(tmp_path, WRONG, discord.token)
    assert "HUNCH_TELEGRAM_TOKEN" in line


async def test_with_no_working_token_it_fails(running, tmp_path):
    async with running(HUNCH_DISCORD_TOKEN=WRONG, HUNCH_TELEGRAM_TOKEN=WRONG) as process:
        assert await asyncio.wait_for(process.wait(), STARTING) == 1
    assert len(errors(tmp_path, WRONG)) == 2
