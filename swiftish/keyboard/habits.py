"""What someone's typing so far says about the help that they want."""

from swiftish.parameters import habits as fitted
from swiftish.personal.tally import Tally


def caution(typing: Tally) -> float:
    """How many times the usual evidence a completion needs.

    >>> [round(caution(Tally(completions=30, taken_back=n))) for n in (0, 3, 20)]
    [1, 2, 100]
    """
    return float(fitted.MOST_CAUTION ** (typing.taken_back / (typing.completions + fitted.BENEFIT_OF_DOUBT)))


def relies_on_bar(typing: Tally, picks: int) -> bool:
    """Whether they pick their words, and so would rather not type spaces after marks, or Shift."""
    return picks >= fitted.ENOUGH_PICKS or (typing.characters >= fitted.ENOUGH_TEXT and typing.saved > fitted.RELIANCE)
