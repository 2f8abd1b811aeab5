"""An admin sets up the daily post, in the channel where it should go."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.chat import notices
from bot.chat.buttons import command_button
from bot.chat.replies import Reply, bold, countdown, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.groups import Subscription
from engine.values import replace

DEFAULT_HOUR = 9
USAGE = "Give an hour, a time zone, cards or nocards, on or off, in any order: /setup 9 Europe/Berlin cards"
_HOUR = re.compile(r"(?<!\S)([0-9]{1,2})(?::00)? ?(am|pm)?(?!\S)")
_SWITCH = re.compile(r"\b(?:cards (?:on|off)|no ?cards|cards|on|off)\b")


async def setup(visit: Visit, words: str) -> list[Reply]:
    event, here = visit.event, visit.here
    assert here is not None
    if not event.admin:
        return [notices.ADMINS_ONLY]
    zone = str(visit.genie.calendar.zone)
    before = await visit.store.groups.subscription(here) or Subscription(here, DEFAULT_HOUR, zone, False, event.at, 0)
    # A switch on the summary must not move the post to wherever the summary is.
    home = before.home if visit.redraws else here
    try:
        chosen = _chosen(replace(before, home=home, since=visit.today, paused=False), words, event.at)
    except ValueError as error:
        return [Reply(lines(f"{error} Nothing was changed.", USAGE))]
    if event.lacking and home == here and (chosen.next_post_at or chosen.cards):
        missing = " and ".join(event.lacking)
        return [
            Reply(text("I can't post here yet. Give me ", bold(missing), " in this channel, then use /setup again."))
        ]
    await visit.store.groups.subscribe(chosen)
    return [_summary(visit, chosen)]


def next_post(subscription: Subscription, after: datetime) -> datetime:
    """An hour that a clock change skips falls an hour later, and one that it repeats counts once."""
    zone = ZoneInfo(subscription.zone)
    days = (after.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(3))
    moments = (datetime.combine(day, time(subscription.hour), zone).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment > after)


def zones_like(typed: str) -> list[str]:
    wanted = typed.strip().lower().replace(" ", "_")
    return sorted({zone for name, zone in _zones().items() if wanted in name})[:25]


def _chosen(subscription: Subscription, words: str, now: datetime) -> Subscription:
    words, is_on = words.lower(), True
    for switch in _SWITCH.findall(words):
        if "cards" in switch:
            subscription = replace(subscription, cards=switch in ("cards", "cards on"))
            is_on = is_on and subscription.next_post_at is not None
        else:
            is_on = switch == "on"
    if match := _HOUR.search(words):
        hour = int(match[1])
        if hour > (12 if match[2] else 23):
            raise ValueError("That is no hour of the day.")
        subscription = replace(subscription, hour=hour % 12 + 12 * (match[2] == "pm") if match[2] else hour)
    if rest := "_".join(_SWITCH.sub("", _HOUR.sub("", words, 1)).split()):
        if rest not in _zones():
            raise ValueError("I found no whole hour or time zone that I know in that.")
        subscription = replace(subscription, zone=_zones()[rest])
    return replace(subscription, next_post_at=next_post(subscription, now) if is_on else None)


@cache
def _zones() -> dict[str, str]:
    """By full name, by city, and as UTC+2, which the zone database writes with the opposite sign."""
    names = sorted(available_timezones() - {"localtime", "Factory"}, key=len, reverse=True)
    offsets = {f"{base}{hours:+}": f"Etc/GMT{-hours:+}" for hours in range(-12, 15) for base in ("utc", "gmt")}
    return {form.lower(): name for name in names for form in (name.rpartition("/")[2], name)} | offsets


def _summary(visit: Visit, chosen: Subscription) -> Reply:
    zone = re.sub(r"Etc/GMT([+-])", lambda match: "UTC-" if match[1] == "+" else "UTC+", chosen.zone)
    if chosen.next_post_at is None:
        post = text("🔕 ", bold("The daily post is off."))
    else:
        when = bold(f"{chosen.hour:02}:00, {zone}")
        post = text(
            "✅ I will post the daily here at ", when, ": next ", countdown(chosen.next_post_at, visit.event.at), "."
        )
    summary = lines(
        post,
        "Cards are posted here as players finish." if chosen.cards else "Players share their own cards.",
        None if visit.event.surface.posts else "But this platform lets me speak only when spoken to.",
        quiet("To change the time: /setup 18 Europe/Berlin"),
    )
    buttons = [
        command_button(
            *(("Stop posting cards", "setup", "nocards") if chosen.cards else ("Post cards", "setup", "cards"))
        ),
        command_button(*(("Turn off", "setup", "off") if chosen.next_post_at else ("Turn on", "setup", "on"))),
    ]
    return Reply(summary, rows(buttons), replaces=visit.redraws)
