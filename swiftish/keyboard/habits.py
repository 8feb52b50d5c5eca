"""What someone's typing so far says about the help that they want."""

from swiftish.personal.tally import Tally

BENEFIT_OF_DOUBT = 10  # completions that count as kept before any is made
MOST_CAUTION = 10_000  # for someone who takes every one back
RELIANCE, ENOUGH_TEXT = 0.25, 40  # the share of keys saved that only picking gives, over so many characters at least
ENOUGH_PICKS = 5  # in one message, which shows the same before there is any history


def caution(typing: Tally) -> float:
    """How many times the usual evidence a completion needs.

    >>> [round(caution(Tally(completions=30, taken_back=n))) for n in (0, 3, 20)]
    [1, 2, 100]
    """
    return float(MOST_CAUTION ** (typing.taken_back / (typing.completions + BENEFIT_OF_DOUBT)))


def relies_on_bar(typing: Tally, picks: int) -> bool:
    """Whether they pick their words, and so would rather not type spaces after marks, or Shift."""
    return picks >= ENOUGH_PICKS or (typing.characters >= ENOUGH_TEXT and typing.saved > RELIANCE)
