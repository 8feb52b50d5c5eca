"""Finishing a message that the user often sends, as the fish shell does a command."""

from bisect import bisect_left
from collections.abc import Sequence

import regex

from swiftish.ngram.vocabulary import AFTER_EVERY_LETTER
from swiftish.parameters import suggest as fitted
from swiftish.text.tokens import GAP

FEWEST = 2  # sendings that make a habit
LONG_OPENING = 6  # words
LONGEST = 300  # characters of a message that can be recalled
_STEP = regex.compile(rf" *(?:[\w'’]+|(?![\s{GAP}])\X)")  # a word or a mark, with the space before it


class Recall:
    """Messages in sorted order, so that those which begin alike stand together.

    >>> Recall(["see you at noon", "see you at home", "see you at noon", "so long"]).rest("see y")
    'ou at noon'
    """

    def __init__(self, messages: Sequence[str]) -> None:
        self._messages = sorted(_uncapitalised(message[:LONGEST]) for message in messages)

    def rest(self, start: str) -> str:
        """What followed this start, for as long as most of the messages agree.

        A few words that end no message are only a common opening, which the language model judges better.
        """
        messages = self._messages
        text = start = _uncapitalised(start)
        low, high = self._span(start, 0, len(messages))
        # Whatever over half of them go on with, the middle one does.
        while high - low >= FEWEST and (step := _STEP.match(messages[(low + high) // 2], len(text))):
            first, last = self._span(text + step[0], low, high)
            if last - first < max(FEWEST, fitted.RECALL * (high - low)) or step.end() == LONGEST:
                break
            text, low, high = text + step[0], first, last
        is_whole = high - low >= FEWEST and messages[low + FEWEST - 1].rstrip(GAP + " ") == text
        return text[len(start) :] if is_whole or len(text.split()) >= LONG_OPENING else ""

    def _span(self, start: str, low: int, high: int) -> tuple[int, int]:
        first = bisect_left(self._messages, start, low, high)
        return first, bisect_left(self._messages, start + AFTER_EVERY_LETTER, first, high)


def _uncapitalised(text: str) -> str:
    """A message is the same one with or without its first capital."""
    return text[:1].lower() + text[1:]
