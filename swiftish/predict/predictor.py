"""The base model, bent toward the user.

The base distribution is tilted toward the words that the user favours and has used lately. Then what
they wrote after the last one, two, three and four words is interpolated onto it, each with a discount.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.encoding import Stream
from swiftish.personal.model import Personal
from swiftish.personal.phrases import Followers, ladder
from swiftish.predict.base import Base
from swiftish.predict.prediction import Prediction

CONTEXT = 20_000  # characters; earlier text is not looked at
HISTORY = 30  # tokens that the base model sees
NEW_WORD = 2e-7  # the base probability of a word that only the user knows
HABIT_PRIOR, HABIT_POWER = 3000.0, 0.7
HABIT_SHARE = 0.03
RECENT, RECENT_PRIOR, RECENT_POWER, RECENT_HALF = 600, 400.0, 0.4, 60.0
RECENT_SHARE = 0.03
DRAFT_WEIGHT = 1.0
DISCOUNTS = [0.8, 0.8, 0.8, 0.8]
STRENGTHS = [3.0, 3.0, 3.0, 3.0]


class Refiner(Protocol):
    """A slower, better model, which has the last word."""

    failure: str | None  # why it is not running, if it is not

    def refine(self, prediction: Prediction) -> Prediction:
        """A copy with better probabilities and `unrefined` set or, if they are not ready, the same prediction."""

    def prepare(self, text: str) -> None:
        """This context is likely to be asked for next."""

    def close(self) -> None: ...


class Predictor:
    """`personal` is replaced, lexicon and all, after a forget or an import. The base model's ids never change."""

    def __init__(self, base: Base, personal: Personal) -> None:
        self.base, self.personal = base, personal
        self.refiner: Refiner | None = None
        self.is_slip: Callable[[str], bool] = lambda word: False  # whether an unknown word looks like a typo
        self._withheld = frozenset(base.table.withheld.tolist())
        self._habits_of: tuple[Personal, int] | None = None
        self._last: tuple[tuple[str, bool, Personal, int], Prediction] | None = None
        self._size = 0

    def predict(self, text: str, *, echo: bool = True) -> Prediction:
        """The word after this text. With `echo`, the text's own words count as the user's newest."""
        key = (text[-CONTEXT:], echo, self.personal, self.personal.version)
        if not self._last or self._last[0] != key:
            self._last = key, self._mix(key[0], echo)
        if self.refiner and not self._last[1].unrefined:
            self._last = key, self.refiner.refine(self._last[1])
        return self._last[1]

    def _mix(self, text: str, echo: bool) -> Prediction:
        personal = self.personal
        ids, styles = personal.encoder.draft(text)
        personal.encoder.drop_forced_capitals(ids, styles)
        self._catch_up()
        history = ids[-HISTORY:].tolist()
        newest = personal.newest
        if echo:
            newest = newest.then(Stream(ids, styles, np.full(len(ids), DRAFT_WEIGHT, np.float32)))

        size, known = len(personal.lexicon), len(personal.lexicon.base)
        p = np.empty(size, np.float32)
        self.base.distribution(history, p[:known])
        p[known:] = NEW_WORD
        p *= self._tilt[:size]

        recent = newest.ids[-RECENT:]
        ages = _FADING[RECENT - len(recent) :]
        ages = ages[keep := (recent != BREAK) & (recent != personal.lexicon.start)]
        recent = recent[keep].astype(np.intp)
        if len(recent):
            lately = self._totals(recent, ages)
            p[recent] *= (1 + lately / (RECENT_PRIOR * self._usual.take(recent))) ** RECENT_POWER

        rungs = list(ladder(history, personal.counted, newest))
        left, layers = 1.0, []
        for length, rung in reversed(list(enumerate(rungs))):
            words, shares = self._discounted(rung, DISCOUNTS[length], STRENGTHS[length])
            layers.append((words, shares * left))
            left *= 1 - float(shares.sum())
        if len(recent):
            share = RECENT_SHARE * min(1.0, len(recent) / 20)
            layers.append((recent, ages * (left * share / float(ages.sum()))))
            left *= 1 - share
        base_weight = left / float(p @ self._ones[:size])
        p *= base_weight
        for words, shares in layers:
            np.add.at(p, words, shares)
        return Prediction(text, p, personal, ids, styles, rungs, base_weight, self._withheld, self.is_slip)

    def _discounted(self, rung: Followers, discount: float, strength: float) -> tuple[Array, Array]:
        words = rung.ids.astype(np.intp)
        kept = 1 - discount / np.maximum(self._totals(words, rung.weights), 1)
        return words, rung.weights * kept / (float(rung.weights.sum()) + strength)

    def _totals(self, ids: Array, weights: Array) -> Array:
        """For each entry, the weight of all the entries with its id."""
        np.add.at(self._scratch, ids, weights)
        totals = self._scratch.take(ids)
        self._scratch[ids] = 0
        return totals

    def _catch_up(self) -> None:
        personal = self.personal
        if self._habits_of == (personal, personal.version) and len(personal.lexicon) <= self._size:
            return
        self._habits_of, self._size = (personal, personal.version), len(personal.lexicon) + 1000
        self._scratch, self._ones = np.zeros(self._size, np.float32), np.ones(self._size, np.float32)
        self._usual = np.full(self._size, NEW_WORD, np.float32)
        np.maximum(self.base.table.unigrams, 1e-9, out=self._usual[: len(personal.lexicon.base)])
        self._tilt = np.ones(self._size, np.float32)
        self._tilt[personal.used] = (1 + personal.weights / (HABIT_PRIOR * self._usual[personal.used])) ** HABIT_POWER


_FADING = (1 / (1 + np.arange(RECENT)[::-1] / RECENT_HALF)).astype(np.float32)
