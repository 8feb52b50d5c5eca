"""What parts and screens tell the app. Any thread may post one."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message


@dataclass
class Said(Message):
    """Something for the user to read, until their next key."""

    text: str
    is_error: bool = False


class Changed(Message):
    """The screen is out of date."""


class Improved(Message):
    """The model has a better prediction for the same text."""


@dataclass
class Invoke(Message):
    """Run this between two keys, on the app's thread. A SwiftishError that it raises is shown."""

    act: Callable[[], object]
