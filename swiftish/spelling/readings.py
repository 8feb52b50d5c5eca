"""A typed string read as some word, and that reading's score: P(word | context) × P(typed | word)."""

from collections.abc import Iterable
from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.spelling.error_model import Slip, chance

ORDINARY = 1e-5  # the share of a word that is misspelled as often as the rates say


class Reading(NamedTuple):
    """One account of what was typed. It holds facts and no fitted number, so fitting can score it again cheaply."""

    word: str  # with its capitals
    ids: tuple[int, ...]  # none if only the word list has it
    here: float  # P(word | context)
    usual: float  # P(word)
    rates: tuple[str, ...] = ()  # the names, in parameters/spelling.py, of what else must have happened
    slips: tuple[Slip, ...] = ()
    stops_early: bool = False
    is_listed: bool = False  # the string is a well-known misspelling of the word

    @property
    def completes(self) -> bool:
        """Whether it only adds letters to those typed."""
        return self.stops_early and not self.slips

    def score(self) -> float:
        score = self.here
        for name in self.rates:
            score *= getattr(fitted, name)
        if self.slips and score:
            score *= self.error_chance() * (ORDINARY / self.usual) ** fitted.RARE_POWER
        return score

    def error_chance(self) -> float:
        if self.is_listed:
            return min(fitted.LISTED * chance(self.slips) + fitted.LISTED_LEAST, 1.0)
        return chance(self.slips)


def slipped(readings: Iterable[Reading], share: float) -> float:
    """How much of other people's text is a string with this share, by slips in words that are commoner."""
    return sum(
        one.usual * one.error_chance()
        for one in readings
        if one.slips and not one.stops_early and one.usual > 2 * share
    )
