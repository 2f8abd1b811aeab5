import asyncio
import logging
from dataclasses import replace

import pytest

from bot.chat.character.asides import EMOJI
from bot.chat.replies import Mood
from tests.platforms.discord.serving import serving

pytestmark = pytest.mark.usefixtures("no_errors_logged")


async def test_the_faces_are_uploaded_once_and_shown_inline(host, fake):
    for _ in range(2):
        async with serving(replace(host, settings=fake.settings, stop=asyncio.Event())):
            await fake.until(lambda: len(fake.emojis) == len(Mood))
            while "<:" not in (board := (await fake.slash("think"))["content"]):
                pass
            assert f"\n<:hunch_curious:{fake.emojis['hunch_curious']['id']}> " in board
        await fake.until(lambda: not fake.sockets)
    assert sum(one.startswith("POST") and one.endswith("/emojis") for one in fake.requests) == len(Mood)


async def test_plain_emojis_stand_in_if_discord_refuses(host, fake, caplog):
    caplog.set_level(logging.INFO)
    fake.emojis = None
    async with serving(replace(host, settings=fake.settings)):
        await fake.until(lambda: "plain emojis" in caplog.text)
        assert EMOJI[Mood.CURIOUS] in (await fake.slash("think"))["content"]
