"""What the model is asked."""

from typing import NamedTuple

BEGIN = 0  # the token that stood between the documents that it was trained on
NOTHING = BEGIN  # stands for no token, as no text has it


class Request(NamedTuple):
    """For each token's probability after a text or, with `firsts`, after the text and each of those tokens."""

    preamble: str  # what it reads first
    text: str
    firsts: tuple[int, ...] = ()

    def leads_to(self, other: Request) -> bool:
        return self.preamble == other.preamble and other.text != self.text and other.text.startswith(self.text)


class Stale(Exception):
    """Nobody wants the answer any more."""
