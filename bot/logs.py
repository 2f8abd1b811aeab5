"""Logging to standard error, with tokens removed."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote

# At INFO or DEBUG these log URLs that hold tokens, and what players typed.
_CHATTY = ("aiosqlite", "alembic", "asyncio", "discord", "httpcore", "httpx", "sqlalchemy", "telegram")
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class Redactor(logging.Formatter):
    """Works on the formatted record, so that tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = [form for secret in secrets for form in (secret, quote(secret, safe=""), repr(secret)[1:-1])]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", line)


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redactor(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.getLogger().level))
