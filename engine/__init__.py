"""The rules of the game. No I/O: time and randomness are arguments."""
