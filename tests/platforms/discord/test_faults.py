"""Discord's servers fail, throttle and repeat, on the loopback fake."""

import asyncio
from dataclasses import replace

import pytest

from tests.platforms.discord.fake import USER_ID
from tests.platforms.discord.serving import serving


@pytest.fixture(autouse=True)
async def _running(host, fake, no_errors_logged):
    async with serving(replace(host, settings=fake.settings)):
        await fake.until(lambda: fake.identifies)
        yield


@pytest.mark.parametrize("status", [502, 429])
async def test_a_reply_that_is_refused_for_now_is_retried(fake, status):
    board = await fake.slash("think")
    fake.reply_faults.append(status)
    assert "Question 2" in (await fake.press(board, "No"))["content"]
    assert not fake.reply_faults


async def test_a_reply_that_hangs_delays_no_other(fake):
    fake.reply_faults.append("hang")
    hanging = asyncio.create_task(fake.slash("help"))
    await fake.until(lambda: not fake.reply_faults)
    assert "Question 1" in (await fake.slash("think"))["content"]
    assert not hanging.done()
    fake.unhang.set()
    await hanging


async def test_a_game_goes_on_across_a_dropped_gateway(fake):
    board = await fake.slash("think")
    await fake.hang_up()
    await fake.until(lambda: fake.resumes)
    assert "Question 2" in (await fake.press(board, "No"))["content"]


async def test_an_interaction_that_is_sent_again_is_applied_once(fake, conversation):
    await fake.slash("think")
    fake.context = {"id": "777"}
    for repeats in (1, 2):
        asking = asyncio.create_task(fake.slash("ask", text="no"))
        await fake.until(lambda repeats=repeats: sum("/777/" in request for request in fake.requests) >= repeats)
        asking.cancel()
    assert (await conversation.view("discord", str(USER_ID))).turns == 1
