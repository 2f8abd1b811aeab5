class IllegalMove(Exception):
    """The rules do not allow this move now. The game is unchanged."""
