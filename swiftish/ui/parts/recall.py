"""Up and Down through earlier messages."""

from typing import NamedTuple

from swiftish.keyboard.draft import Origin
from swiftish.personal.bans import Bans
from swiftish.text.gaps import blanked
from swiftish.text.tokens import GAP


class Sent(NamedTuple):
    """A message of this run, with each character's origin."""

    text: str
    origins: bytes
    is_private: bool = False


class Recall:
    """One walk back from the newest message: through this run's, then the stored ones, which have gaps for secrets."""

    def __init__(self, sent: list[Sent], stored: list[str], bans: Bans | None = None) -> None:
        self._bans = bans or Bans()
        self._messages = [Sent("", b""), *reversed(sent)]
        self._stored = list(stored)
        self._place = 0

    def step(self, back: bool) -> Sent:
        while back and self._stored and self._place + 1 == len(self._messages):
            text = self._stored.pop().replace(GAP, "…")
            if text != self._messages[-1].text:
                self._messages.append(Sent(text, bytes([Origin.OLD]) * len(text)))
        self._place = max(0, min(self._place + (1 if back else -1), len(self._messages) - 1))
        return self._censored(self._messages[self._place])

    def _censored(self, message: Sent) -> Sent:
        """With an ellipsis in place of whatever has been forgotten since it was sent."""
        text, origins = with_ellipses(blanked(message.text, self._bans.find(message.text)), message.origins)
        return message._replace(text=text, origins=origins)


def with_ellipses(text: str, origins: bytes) -> tuple[str, bytes]:
    """One in place of each run of gaps."""
    places = [place for place in range(len(text)) if not (place and text[place - 1] == text[place] == GAP)]
    return "".join(text[place] for place in places).replace(GAP, "…"), bytes(origins[place] for place in places)
