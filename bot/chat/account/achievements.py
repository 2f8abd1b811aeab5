"""Ranks and achievements, which follow from a profile and are announced once."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.replies import Reply, bold, counted, lines, paragraphs, text
from bot.chat.visit import Visit
from bot.store.profiles import Profile
from engine.values import replace


@dataclass(frozen=True, slots=True)
class Achievement:
    # Stored, so it never changes.
    id: str
    emoji: str
    title: str
    deed: str
    earned: Callable[[Profile], object]


@dataclass(frozen=True, slots=True)
class Rank:
    emoji: str
    title: str
    duels_won: int


RANKS = (
    Rank("🕯️", "Wisher", 0),
    Rank("🪔", "Lamp Rubber", 3),
    Rank("🔮", "Seer", 10),
    Rank("🌟", "Oracle", 30),
    Rank("👑", "Genie's Bane", 100),
)
ACHIEVEMENTS = (
    Achievement("first_win", "⚡", "First Win", "win a duel", lambda p: p.duels_won),
    Achievement("six", "🎯", "Sharpshooter", "solve a secret in six turns", lambda p: min(p.turns, default=7) <= 6),
    Achievement("lie", "🤥", "Lie Detector", "catch the lie", lambda p: p.lies_caught),
    Achievement("ten_lies", "🕵️", "Inquisitor", "catch ten lies", lambda p: p.lies_caught >= 10),
    Achievement("stump", "🏳️", "Unreadable", "stump the genie fairly", lambda p: p.stumps),
    Achievement("hard", "💪", "The Hard Way", "solve a secret on hard", lambda p: p.hard_solves),
    Achievement("under_par", "⛳", "Under Par", "need fewer turns than the genie would", lambda p: p.under_par),
    Achievement("streak_3", "🔥", "Warming Up", "play the daily 3 days running", lambda p: p.best_streak >= 3),
    Achievement("streak_7", "📅", "A Week of Wishes", "play the daily 7 days running", lambda p: p.best_streak >= 7),
    Achievement("streak_30", "🌙", "Thirty Nights", "play the daily 30 days running", lambda p: p.best_streak >= 30),
    Achievement("fifty", "🧠", "Mind Reader", "solve fifty secrets", lambda p: p.solves >= 50),
    Achievement("teacher", "📝", "Tutor", "teach the genie something", lambda p: p.taught),
    Achievement("party", "🎉", "Life of the Party", "solve a party's secret", lambda p: p.party_solves),
)


def _promotion(rank: Rank) -> Achievement:
    deed, needed = f"your new rank, for {counted(rank.duels_won, 'duel')} won", rank.duels_won
    return Achievement(f"rank_{needed}", rank.emoji, rank.title, deed, lambda p: p.duels_won >= needed)


_ANNOUNCED = {one.id: one for one in (*ACHIEVEMENTS, *map(_promotion, RANKS[1:]))}


def rank_of(profile: Profile) -> tuple[Rank, Rank | None]:
    """The player's rank, and the next."""
    higher = [rank for rank in RANKS if rank.duels_won > profile.duels_won]
    return RANKS[-len(higher) - 1], next(iter(higher), None)


async def announced(visit: Visit, replies: list[Reply], *, above: bool = False) -> list[Reply]:
    """The replies, with what the player has just earned added to the last: `above`, if it ends in a question."""
    profiles, player = visit.store.profiles, visit.player.id
    profile = await profiles.get(player, visit.today)
    earned = [id_ for id_, one in _ANNOUNCED.items() if id_ not in profile.achievements and one.earned(profile)]
    new = [_ANNOUNCED[id_] for id_ in await profiles.award(player, earned)] if earned else []
    news = lines(*(text("🏅 ", bold(one.title), f": {one.deed}") for one in new))
    last = replies[-1]
    return [*replies[:-1], replace(last, text=paragraphs(news, last.text) if above else paragraphs(last.text, news))]
