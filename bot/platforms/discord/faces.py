"""Show the genie's face among words, as the application's own emojis."""

import asyncio
import logging

import discord

from bot.chat.character.face import face_png
from bot.chat.replies import Mood, Reply, Span
from bot.platforms.discord.failures import FAILURES, describe
from bot.platforms.discord.markdown import Markup
from engine.values import replace

log = logging.getLogger(__name__)
EMOJI_SIZE = 128


class Faces:
    """Until a mood's emoji is known, or if it never is, the plain one in the text stands."""

    def __init__(self) -> None:
        self._markup: dict[Mood | None, Span] = {}
        self._loading: asyncio.Task[None] | None = None

    def start_loading(self, client: discord.Client) -> None:
        """In the background, so that no turn waits for a picture."""
        self._loading = self._loading or asyncio.create_task(self._load(client))

    async def stop_loading(self) -> None:
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])

    def worn(self, replies: list[Reply]) -> list[Reply]:
        return [replace(one, text=tuple(self._markup.get(span.mood, span) for span in one.text)) for one in replies]

    async def _load(self, client: discord.Client) -> None:
        """Discord keeps them, so only the first start uploads any."""
        try:
            kept = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
            for mood in Mood:
                name = f"hunch_{mood}"
                if name not in kept:
                    image = await asyncio.to_thread(face_png, mood, EMOJI_SIZE)
                    kept[name] = await client.create_application_emoji(name=name, image=image)
                self._markup[mood] = Markup(str(kept[name]))
        except FAILURES as error:
            log.info("Discord did not take the genie's faces (%s), so plain emojis stand in", describe(error))
        except (KeyError, TypeError):
            log.info("Discord's list of emojis could not be read, so plain ones stand in")
