"""The installation's own random keys."""

import secrets

from sqlalchemy import Connection, select

from bot.store.queries import insert_if_new
from bot.store.tables import private_keys


def stored_key(connection: Connection, name: str) -> str | None:
    return connection.scalars(select(private_keys.c.value).where(private_keys.c.name == name)).first()


def private_key(connection: Connection, name: str) -> str:
    """It is made the first time that it is asked for."""
    insert_if_new(connection, private_keys, name=name, value=secrets.token_hex(32))
    return str(stored_key(connection, name))
