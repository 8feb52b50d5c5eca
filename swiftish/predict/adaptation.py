"""The two ways in which counts move a distribution: rescaling it, and being interpolated with it."""

from typing import NamedTuple

import numpy as np

from swiftish.ngram.packing import Array


class UnigramRescaling(NamedTuple):
    """Favours the words that some text has more of than the language does, in every context alike.

        P'(w | h) ∝ P(w | h) · (1 + c(w) / (prior · P(w) + floor)) ^ power

    This is Kneser, Peters and Klakow's (1997) factor (P_text(w) / P(w)) ^ power, with P_text smoothed toward the
    marginal P. The floor keeps one use of a very rare word from counting without limit.
    """

    prior: float
    floor: float
    power: float

    def factors(self, counts: Array, marginal: Array) -> Array:
        factors: Array = (1 + counts / (self.prior * marginal + self.floor)) ** self.power
        return factors


class Discounting(NamedTuple):
    """One order of the user's n-grams, interpolated with what the shorter contexts give, P'.

        P(w | h) = most · (c(h w) - d(w)) / (c(h) + strength) + λ(h) · P'(w)

    λ is whatever is left. This is absolute discounting with a strength, as in Teh's (2006) Pitman-Yor model.
    """

    strength: float
    most: float = 1.0

    def kept(self, counts: Array, discounts: Array | float) -> Array:
        """The share of each count that its discount leaves. A count under one loses as large a share as one does."""
        shares: Array = 1 - discounts / np.maximum(counts, 1)
        return shares

    def whole[T: (float, Array)](self, total: T) -> T:
        """What the kept counts are shares of, given c(h)."""
        whole: T = (total + self.strength) / self.most
        return whole


def discounts_by_plausibility(shorter: Array, trust: float, plausible: float) -> Array:
    """Larger for a word that P' finds unlikely, since one such use is more often chance or a slip.

    d(w) = 1 - trust · P'(w) / (P'(w) + plausible)
    """
    discounts: Array = 1 - trust * shorter / (shorter + plausible)
    return discounts


class Unnormalised:
    """A distribution that is being worked on: P(w) = values[w] · scale.

    Interpolating then touches only the words that gain, and the whole vocabulary is scaled once, at the end.
    """

    def __init__(self, values: Array) -> None:
        self.values = values
        self.scale = 1 / float(np.einsum("i->", values))  # several times quicker than sum

    def interpolate(self, words: Array, weights: Array, whole: float) -> None:
        """Give each word its weight's share of the whole, and the rest to the distribution as it was."""
        self.scale *= 1 - float(weights.sum()) / whole
        np.add.at(self.values, words, weights * np.float32(1 / (whole * self.scale)))

    def normalised(self) -> Array:
        self.values *= self.scale
        return self.values
