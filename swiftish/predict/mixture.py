"""One distribution out of the transformer's and the n-grams'."""

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.predict.prediction import Prediction


def mix(neural: Array, prediction: Prediction) -> Array:
    p = prediction.probabilities
    mixed = (neural + 1e-12) ** 0.4 * (neural + 0.1 * p) ** 0.42 * p**0.14
    return np.asarray(mixed / mixed.sum())
