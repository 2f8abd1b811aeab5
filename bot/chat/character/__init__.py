"""The genie as a character: what it says in passing, and its face."""
