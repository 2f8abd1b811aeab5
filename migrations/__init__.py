"""Alembic migrations. They ship in the wheel, and `bot.store.database` applies them at start."""
