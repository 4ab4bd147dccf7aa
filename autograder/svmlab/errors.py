"""The one error that commands report without a traceback."""


class UsageError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""
