"""One distribution out of the transformer's and the n-grams': a weighted geometric mean, but for habits."""

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.predict.base.model import Base
from swiftish.predict.prediction import Prediction

# Powers. Dividing by the base model leaves what is particular to the user, which the transformer knows least.
NEURAL, HEDGED, COUNTED, GENERAL = 0.5, 0.41, 0.15, -0.09
EARLY_NEURAL, EARLY_COUNTED = -0.4, 0.33  # added at a message's first word, half at its second, and so on
HEDGE = 0.1  # of the n-grams' figure, added to the transformer's so that it cannot rule a word out
RARE = 1e-5  # added to the base model's
STUTTER = 0.6  # what is left of the word just written
HABIT_CONTEXT, HABIT_USES, HABIT_LEAD = 3, 1.5, 1.2


class Mixture:
    def __init__(self, base: Base, prediction: Prediction) -> None:
        p, early = prediction.probabilities, 1 / len(prediction.ids)
        general = np.zeros(len(p), np.float32)
        base.distribution(prediction.state.history, general[: len(prediction.lexicon.base)])
        self._counted = p ** (COUNTED + EARLY_COUNTED * early) * (general + RARE) ** GENERAL
        if (last := prediction.ids.item(-1)) >= 0:
            self._counted[last] *= STUTTER
        self._hedge, self._power = HEDGE * p, NEURAL + EARLY_NEURAL * early
        self._habit = _habit(prediction)

    def of(self, neural: Array) -> Array:
        mixed = (neural + 1e-12) ** self._power * (neural + self._hedge) ** HEDGED * self._counted
        if self._habit is not None and mixed.argmax() != self._habit:
            mixed[self._habit] = HABIT_LEAD * mixed.max()
        return np.asarray(mixed / mixed.sum())


def _habit(prediction: Prediction) -> int | None:
    """The n-grams' best guess, if the user has written it more than once after these very words."""
    length = min(len(prediction.ids), HABIT_CONTEXT)
    if len(prediction.counts_by_order) < length:
        return None
    best, (ids, weights, _) = int(prediction.probabilities.argmax()), prediction.counts_by_order[length - 1]
    return best if weights[ids == best].sum() > HABIT_USES else None
