class OperatorError(Exception):
    """The message says what to mend."""
