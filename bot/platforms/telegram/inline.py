"""Inline mode: a player sends their latest card to any chat."""

import logging

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from telegram.error import TelegramError

from bot.platforms.telegram.client import describe

log = logging.getLogger(__name__)
# The start parameter that opens the daily with no group behind it.
PLAY = "daily"


async def offer_card(bot: Bot, query_id: str, card: str | None) -> None:
    play = InlineKeyboardMarkup.from_button(InlineKeyboardButton("🧞 Play", url=f"{bot.link}?start={PLAY}"))
    title, _, rest = (card or "").partition("\n")
    results = (
        [InlineQueryResultArticle("card", title, InputTextMessageContent(card), play, description=rest)] if card else []
    )
    try:
        # Telegram would otherwise show one player's card to the next who asks.
        await bot.answer_inline_query(
            query_id,
            results,
            cache_time=0,
            is_personal=True,
            button=None if card else InlineQueryResultsButton("Play today's Hunch to get a card", start_parameter=PLAY),
        )
    except TelegramError as error:
        log.info("Telegram did not take an inline answer (%s)", describe(error, bot.token))
