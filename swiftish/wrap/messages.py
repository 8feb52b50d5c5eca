"""What passes between the session and the keyboard's process, as lines of JSON.

A request is a method of `service.Service` and its arguments. What comes back is always the whole `State`.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class State:
    """The keyboard, as the session needs to know it."""

    handled: int = -1  # the number of requests so far; -1 while it loads
    text: str = ""  # what the current stretch of typing should be
    labels: Sequence[str] | None = None  # the suggestions, best first; None until they have been worked out
    is_armed: bool = False  # whether Space takes the first
    phrase: str = ""
    notice: str = ""  # for the row, while it has no suggestions
    trouble: str = ""  # while there is any, no key is changed

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> State:
        return cls(**json.loads(line))
