"""Typed settings, from the environment or a `.env` file in the working folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dotenv.parser import parse_stream

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class SettingsError(Exception):
    """The message is fit to show an operator, and holds no secret."""


@dataclass(frozen=True)
class Settings:
    discord_token: str | None = field(default=None, repr=False)
    telegram_token: str | None = field(default=None, repr=False)
    database_url: str = field(default="sqlite:///hunch.db", repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    telegram_api_url: str | None = None
    daily_salt: str | None = field(default=None, repr=False)
    zone: tzinfo = UTC
    log_level: str = "INFO"
    encoder: str | None = None

    @property
    def secrets(self) -> list[str]:
        return [secret for secret in (self.discord_token, self.telegram_token) if secret]


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file, and an empty value means unset."""
    values = _read_env_file(env_file) | dict(environment)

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

    level = (get("LOG_LEVEL") or Settings.log_level).upper()
    if level not in LOG_LEVELS:
        raise SettingsError(f"HUNCH_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
    return Settings(
        discord_token=get("DISCORD_TOKEN"),
        telegram_token=get("TELEGRAM_TOKEN"),
        database_url=get("DATABASE_URL") or Settings.database_url,
        discord_api_url=url("DISCORD_API_URL", "https", "http"),
        discord_gateway_url=url("DISCORD_GATEWAY_URL", "wss", "ws"),
        telegram_api_url=url("TELEGRAM_API_URL", "https", "http"),
        daily_salt=get("DAILY_SALT"),
        zone=_zone(get("TIMEZONE")),
        log_level=level,
        encoder=get("ENCODER"),
    )


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SettingsError(f"HUNCH_TIMEZONE is {name!r}, which is no time zone; an example is Europe/Berlin") from None


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}") from None
    for binding in bindings:
        # The line itself is not shown, since it may hold a token.
        if binding.error or (binding.key and (binding.value is None or not binding.key.isprintable())):
            source = binding.original.string
            line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            raise SettingsError(f"{path}, line {line}: expected NAME=value")
    return {binding.key: binding.value for binding in bindings if binding.key and binding.value is not None}
