"""Hunch on Telegram, by long polling."""

from bot.platforms.telegram.service import serve

__all__ = ["serve"]
