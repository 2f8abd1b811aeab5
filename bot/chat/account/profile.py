"""`me`: a player's record. It names no secret, since a group may see it."""

import asyncio

from bot.chat.account.achievements import ACHIEVEMENTS, rank_of
from bot.chat.account.turn_chart import turn_chart
from bot.chat.buttons import command_button
from bot.chat.commands import DAILY_BUTTON
from bot.chat.replies import Reply, Text, bold, counted, lines, paragraphs, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.profiles import Played, Profile


async def me(visit: Visit, words: str) -> list[Reply]:
    profile = await visit.store.profiles.get(visit.player.id, visit.today)
    chart = await asyncio.to_thread(turn_chart, profile.turns) if profile.turns else None
    record = paragraphs(
        _heading(visit.player.name, profile),
        _totals(profile),
        lines(bold("Recent"), *map(_game, profile.recent)) if profile.recent else "No games yet.",
        _achievements(profile),
    )
    buttons = rows([DAILY_BUTTON, command_button("⚔️ Head to head", "versus"), command_button("Settings", "settings")])
    return [Reply(record, buttons, private=visit.event.group is None, attachment=chart)]


def _heading(name: str, profile: Profile) -> Text:
    rank, higher = rank_of(profile)
    return lines(
        text(f"{rank.emoji} ", bold(name), f" · {rank.title}"),
        quiet(f"Next rank: {higher.title}, at {higher.duels_won} duels won") if higher else None,
    )


def _totals(profile: Profile) -> Text:
    p = profile
    return lines(
        f"🔥 Streak {p.streak} · best {p.best_streak}" if p.best_streak else None,
        f"⚡ Duels: won {_rate(p.duels_won, p.duels)}" if p.duels else None,
        f"🔮 Secret: solved {_rate(p.solves, p.secret_rounds)}" if p.secret_rounds else None,
        quiet(f"Score {p.secret_total:,} · best {p.secret_best}") if p.secret_rounds else None,
        f"💭 Think: stumped me in {_rate(p.stumps, p.think_rounds)}" if p.think_rounds else None,
        quiet(f"Score {p.think_total:,} · best {p.think_best}") if p.think_rounds else None,
        f"🤥 {counted(p.lies_caught, 'lie')} caught" if p.lies_caught else None,
        f"📝 {counted(p.taught, 'thing')} taught" if p.taught else None,
        f"🎉 {counted(p.party_solves, 'party secret')} solved" if p.party_solves else None,
    )


def _rate(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})"


def _game(played: Played) -> str:
    if played.turns is not None:
        outcome = f"solved in {played.turns}" if played.solved else "unsolved"
    else:
        read = f"read in {played.genie_turns}" if played.genie_turns else "unscored"
        outcome = "stumped me" if played.stumped else read
    title = f"Hunch #{played.puzzle}" if played.puzzle else played.mode.capitalize()
    return " · ".join(filter(None, [title, outcome, played.verdict]))


def _achievements(profile: Profile) -> Text:
    won = [one for one in ACHIEVEMENTS if one.id in profile.achievements or one.earned(profile)]
    next_ = next((one for one in ACHIEVEMENTS if one not in won), None)
    return lines(
        bold(f"Achievements: {len(won)} of {len(ACHIEVEMENTS)}"),
        " · ".join(f"{one.emoji} {one.title}" for one in won),
        quiet(f"Next, {next_.title}: {next_.deed}") if next_ else None,
    )
