"""Up and Down through earlier messages."""

from typing import NamedTuple

from swiftish.keyboard.draft import Origin
from swiftish.text.tokens import GAP


class Sent(NamedTuple):
    text: str
    origins: bytes
    is_private: bool = False


class Recall:
    """One walk back from the newest message: through this run's, then the stored ones, which have gaps for secrets."""

    def __init__(self, sent: list[Sent], stored: list[str]) -> None:
        self._messages = [Sent("", b""), *reversed(sent)]
        self._stored = list(stored)
        self._place = 0

    def step(self, back: bool) -> Sent:
        while back and self._stored and self._place + 1 == len(self._messages):
            text = self._stored.pop().replace(GAP, "…")
            if text != self._messages[-1].text:
                self._messages.append(Sent(text, bytes([Origin.OLD]) * len(text)))
        self._place = max(0, min(self._place + (1 if back else -1), len(self._messages) - 1))
        return self._messages[self._place]
