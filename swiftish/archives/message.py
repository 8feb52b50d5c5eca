"""What the readers find in an archive."""

from typing import NamedTuple


class Message(NamedTuple):
    """Something the user wrote."""

    text: str
    time: float | None = None  # Unix seconds
    id: str | None = None  # the same in every export that holds this message; its prefix names the format
