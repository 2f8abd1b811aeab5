"""The Discord adapter: it acknowledges, translates, escapes and sends, and knows no rule of the game."""

from bot.platforms.discord.service import serve

__all__ = ["serve"]
