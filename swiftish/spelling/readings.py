"""A typed string read as some word, and that reading's score: P(word | context) × P(typed | word)."""

from collections.abc import Iterable
from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.spelling.capitals import capitals_slip
from swiftish.spelling.error_model import Slip, chance
from swiftish.text.capitals import like
from swiftish.text.tokens import fold, lower


class Reading(NamedTuple):
    """One account of what was typed. It holds facts and no fitted number, so fitting can score it again cheaply."""

    word: str  # with its capitals
    ids: tuple[int, ...]  # none if the lexicon lacks it
    here: float  # P(word | context)
    usual: float  # P(word)
    rates: tuple[str, ...] = ()  # the names, in parameters/spelling.py, of what else must have happened
    stops_early: bool = False
    slips: tuple[Slip, ...] = ()
    is_listed: bool = False  # the string is a well-known misspelling of the word
    room: float = 0.0  # how much of their usual chance the context leaves to words that it does not call for

    @property
    def completes(self) -> bool:
        """Whether it only adds letters to those typed."""
        return self.stops_early and not self.slips

    def score(self) -> float:
        score = self.here
        if self.slips:
            # The context must not count much more against a word than against the unknown string that it would fix.
            score += fitted.UNCALLED_FOR * self.usual * self.room
            score *= self.error_chance() * (fitted.ORDINARY / (self.usual or fitted.ORDINARY)) ** fitted.RARE_POWER
        for name in self.rates:
            score *= getattr(fitted, name)
        return score

    def error_chance(self) -> float:
        if self.is_listed:
            return min(fitted.LISTED * chance(self.slips) + fitted.LISTED_LEAST, 1.0)
        return chance(self.slips)

    def with_ending(self, clitic: str) -> Reading:
        return self._replace(word=self.word + clitic, ids=(), rates=(*self.rates, "POSSESSIVE"))


def read_as(id: int, typed: str, prediction: Prediction, *rates: str, stops_early: bool = False) -> Reading:
    """The string as a word of the lexicon."""
    here, unigrams = prediction.probabilities.item(id), prediction.state.predictor.base.table.unigrams
    usual = unigrams.item(id) if id < len(unigrams) else here
    word, written = as_typed(prediction.form(id, "a"), typed, prediction)  # its form inside a sentence
    return Reading(word, (id,), here, usual, rates + written, stops_early)


def as_typed(word: str, typed: str, prediction: Prediction) -> tuple[str, tuple[str, ...]]:
    """The word with the typist's capitals, and the rates at which it would get them and the typed accents."""
    if typed.isascii() and typed.islower() and word.islower():  # nearly always
        return word, ()
    rates = capitals_slip(typed, word, prediction)
    is_stray = not typed.isascii() and _accents(typed) - set(lower(word))
    return like(typed, word), (*rates, "STRAY_ACCENT") if is_stray else rates


def slipped(readings: Iterable[Reading], share: float) -> float:
    """How much of other people's text is a string with this share, by slips in words that are commoner."""
    slips = (one for one in readings if one.slips and not one.stops_early)
    return sum(one.usual * one.error_chance() for one in slips if one.usual > 2 * share)


def _accents(typed: str) -> set[str]:
    """The letters of the Latin script that take an effort to type."""
    return {letter for letter in lower(typed) if letter > "\x80" and (letter < "\u0250" or fold(letter) != letter)}
