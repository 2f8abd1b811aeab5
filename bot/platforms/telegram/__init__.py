"""Hunch on Telegram, by long polling or a webhook."""

from bot.platforms.telegram.service import serve

__all__ = ["serve"]
