"""The one error that users are meant to see."""


class SwiftishError(Exception):
    """Something the user can put right. The message is one line: the cause, then the remedy."""
