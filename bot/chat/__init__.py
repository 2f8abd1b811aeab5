"""The one conversation layer: an event in, replies out. Every word that a player reads is here."""
