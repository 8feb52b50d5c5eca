"""One distribution out of the transformer's and the n-grams', by log-linear interpolation (Klakow, 1998).

    P ∝ T ** (NEURAL - early) * (T + HEDGE * N) ** HEDGED * N ** (NGRAM + early) * (N / (B + RARE)) ** PERSONAL

T is the transformer's probability of a word, N the n-grams' and B the base model's alone. N / B is what is
particular to the user, which the transformer knows least. `early` is EARLY / the word's place in its message.
"""

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.parameters import neural as fitted
from swiftish.predict.prediction import Prediction


def log_linear(neural: Array, ngram: Array, base: Array, place: Array | int) -> Array:
    """The formula's right-hand side."""
    early = fitted.EARLY / place
    logs = (fitted.NEURAL - early) * np.log(neural + 1e-12)
    logs += fitted.HEDGED * np.log(neural + fitted.HEDGE * ngram + 1e-30)
    logs += (fitted.NGRAM + early + fitted.PERSONAL) * np.log(ngram + 1e-30)
    logs -= fitted.PERSONAL * np.log(base + fitted.RARE)
    return np.asarray(np.exp(logs) * (ngram > 0))


def mix(prediction: Prediction, neural: Array) -> Array:
    """The probabilities once the transformer, which gives `neural`, has had its say."""
    mixed = log_linear(neural, prediction.probabilities, prediction.state.base_probabilities, len(prediction.ids))
    if (habit := _habit(prediction)) is not None and mixed.argmax() != habit:
        mixed[habit] = fitted.HABIT_LEAD * mixed.max()
    return np.asarray(mixed / mixed.sum())


def _habit(prediction: Prediction) -> int | None:
    """The n-grams' best guess, if the user has written it more than once after these very words."""
    length = min(len(prediction.ids), fitted.HABIT_CONTEXT)
    if len(prediction.counts_by_order) < length:
        return None
    best, (ids, weights, _) = int(prediction.probabilities.argmax()), prediction.counts_by_order[length - 1]
    return best if weights[ids == best].sum() > fitted.HABIT_USES else None
