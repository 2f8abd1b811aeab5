"""The commands that an operator runs against the database."""
