"""A prediction that the transformer has had a say in."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Protocol

from swiftish.ngram.packing import Array
from swiftish.predict.prediction import Prediction
from swiftish.predict.transformer.mixture import Mixture
from swiftish.predict.transformer.shares import Shares
from swiftish.text.tokens import fold


class Source(Protocol):
    def follow(self, prediction: Prediction, firsts: list[int]) -> Array | None:
        """What follows each of these tokens, if that is known yet."""

    def expect(self, prediction: Prediction, id: int, typed: str) -> None:
        """This word is now the likeliest."""


class Refined(Prediction):
    """Its probabilities get more exact as letters are typed, since they show which words need a second pass."""

    def __init__(self, counted: Prediction, shares: Shares, mixture: Mixture, source: Source) -> None:
        super().__init__(**{field.name: getattr(counted, field.name) for field in fields(counted)})
        self.unrefined, self.probabilities = counted, mixture.of(shares.words())
        self._shares, self._mixture, self._source = shares, mixture, source
        self._settled: set[str] = set()

    def ranked(self, typed: str = "") -> Iterator[int]:
        if (key := fold(typed)) not in self._settled and self._settle(key):
            self._settled.add(key)
            if (best := next(super().ranked(typed), None)) is not None:
                self._source.expect(self, best, typed)
        return super().ranked(typed)

    def _settle(self, key: str) -> bool:
        """Make the second pass for the words that start like this, if they need one. False while it is under way."""
        lexicon = self.lexicon
        own = [id for id in lexicon.own_starting_with(key) if id < len(self.probabilities)]
        if firsts := self._shares.in_doubt(lexicon.base.starting_with(key), own):
            if (rows := self._source.follow(self, firsts)) is None:
                return False
            for token, seconds in zip(firsts, rows, strict=True):
                self._shares.follow(token, seconds)
            self.probabilities[:] = self._mixture.of(self._shares.words())  # in place: callers hold on to it
        return True
