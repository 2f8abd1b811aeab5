"""Typed settings, from the environment or a `.env` file in the working folder."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.env_file import SettingsError, read_env_file

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
NAMES = (
    "DISCORD_TOKEN",
    "TELEGRAM_TOKEN",
    "DATABASE_URL",
    "TIMEZONE",
    "DAILY_SALT",
    "ENCODER",
    "LOG_LEVEL",
    "MONITOR_ADDRESS",
    "DISCORD_SHARDS",
    "TELEGRAM_WEBHOOK_URL",
    "TELEGRAM_WEBHOOK_ADDRESS",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
    "TELEGRAM_API_URL",
)


class Address(NamedTuple):
    """Where to listen. With port 0 the system picks one."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Shards(NamedTuple):
    ids: range
    total: int


MONITOR, WEBHOOK = Address("127.0.0.1", 9720), Address("127.0.0.1", 8720)


@dataclass(frozen=True)
class Settings:
    discord_token: str | None = field(default=None, repr=False)
    telegram_token: str | None = field(default=None, repr=False)
    database_url: str = field(default="sqlite:///hunch.db", repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    discord_shards: Shards | None = None
    telegram_api_url: str | None = None
    telegram_webhook_url: str | None = None
    telegram_webhook_address: Address = WEBHOOK
    monitor_address: Address | None = MONITOR
    daily_salt: str | None = field(default=None, repr=False)
    zone: tzinfo = UTC
    log_level: str = "INFO"
    encoder: str | None = None
    # What looks like a slip, though Hunch can run with it.
    doubts: tuple[str, ...] = ()

    @property
    def secrets(self) -> list[str]:
        return [secret for secret in (self.discord_token, self.telegram_token) if secret]


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file, and an empty value means unset."""
    written = read_env_file(env_file)
    values = written | dict(environment)

    def get(name: str) -> str | None:
        return values.get(f"HUNCH_{name}", "").strip() or None

    def url(name: str, *schemes: str) -> str | None:
        value = get(name)
        try:
            if value is None or (urlsplit(value).scheme in schemes and urlsplit(value).hostname):
                return value and value.rstrip("/")
        except ValueError:
            pass
        raise SettingsError(f"HUNCH_{name} must be a URL that starts with {schemes[0]}:// or {schemes[1]}://")

    def address(name: str, default: Address) -> Address:
        parts = re.fullmatch(r"(?:(?:\[([\da-fA-F:.]+)\]|([\w.-]+)):)?(\d{1,5})", get(name) or str(default), re.ASCII)
        if not parts or int(parts[3]) > 65535:
            raise SettingsError(f"HUNCH_{name} must be a port, or a host and a port such as {default}")
        return Address(parts[1] or parts[2] or default.host, int(parts[3]))

    level = (get("LOG_LEVEL") or Settings.log_level).upper()
    if level not in LOG_LEVELS:
        raise SettingsError(f"HUNCH_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
    is_monitored = (get("MONITOR_ADDRESS") or "").lower() != "off"
    return Settings(
        discord_token=get("DISCORD_TOKEN"),
        telegram_token=get("TELEGRAM_TOKEN"),
        database_url=get("DATABASE_URL") or Settings.database_url,
        discord_api_url=url("DISCORD_API_URL", "https", "http"),
        discord_gateway_url=url("DISCORD_GATEWAY_URL", "wss", "ws"),
        discord_shards=_shards(get("DISCORD_SHARDS")),
        telegram_api_url=url("TELEGRAM_API_URL", "https", "http"),
        telegram_webhook_url=url("TELEGRAM_WEBHOOK_URL", "https", "http"),
        telegram_webhook_address=address("TELEGRAM_WEBHOOK_ADDRESS", WEBHOOK),
        monitor_address=address("MONITOR_ADDRESS", MONITOR) if is_monitored else None,
        daily_salt=get("DAILY_SALT"),
        zone=_zone(get("TIMEZONE")),
        log_level=level,
        encoder=get("ENCODER"),
        doubts=tuple(_doubts(env_file, written)),
    )


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SettingsError(f"HUNCH_TIMEZONE is {name!r}, which is no time zone; an example is Europe/Berlin") from None


def _shards(value: str | None) -> Shards | None:
    if value is None:
        return None
    if parts := re.fullmatch(r"(?:(\d{1,5})(?:-(\d{1,5}))?/)?(\d{1,5})", value.replace(" ", "")):
        total = int(parts[3])
        first, last = (int(parts[1]), int(parts[2] or parts[1])) if parts[1] else (0, total - 1)
        if first <= last < total:
            return Shards(range(first, last + 1), total)
    raise SettingsError("HUNCH_DISCORD_SHARDS must be a count such as 8, or a part of it, from 0: 0-3/8, 4-7/8 or 5/8")


def _doubts(env_file: Path, written: Mapping[str, str]) -> Iterator[str]:
    """Other programs may share the file, so a name is doubted only if it looks meant for Hunch."""
    for name in written:
        bare = name.upper().removeprefix("HUNCH_")
        if name == "HUNCH_KNOWLEDGE_DIR":
            yield f"{name} is read from the environment only, and not from {env_file}"
        elif name == f"HUNCH_{bare}" and bare in NAMES:
            continue
        elif like := get_close_matches(bare, NAMES, n=1, cutoff=0.8):
            if f"HUNCH_{like[0]}" not in written or name.startswith("HUNCH_"):
                yield f"{env_file} has {name}, which is no setting. Did you mean HUNCH_{like[0]}?"
        elif re.fullmatch("HUNCH_[A-Z_]+", name):
            yield f"{env_file} has {name}, which is no setting"
    for stray in (f"{env_file.name}.txt", "env.txt"):
        if not env_file.exists() and env_file.with_name(stray).is_file():
            yield f"{stray} is not read. Rename it to {env_file.name}"
