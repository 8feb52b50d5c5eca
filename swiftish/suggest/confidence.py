"""How often the model's best guess turns out right, which is less often than its own probability says."""

import math
from typing import NamedTuple, Self

from swiftish.parameters import suggest as fitted
from swiftish.predict.prediction import Prediction


class Evidence(NamedTuple):
    """What speaks for a token coming next."""

    log_odds: float  # the model's own
    log_base: float  # the base model's: a phrase of the language is surer than a passing habit
    support: float  # Σ ln(1 + the user's count of it), over the contexts of one to four words
    rivalry: float  # the same for the other tokens that followed those
    is_neural: bool

    @classmethod
    def of(cls, prediction: Prediction, id: int) -> Self:
        p = min(prediction.probabilities.item(id), 0.9999)
        support = rivalry = 0.0
        for ids, weights, _ in prediction.counts_by_order:
            count = float(weights.dot(ids == id))
            support += math.log1p(count)
            rivalry += math.log1p(max(0.0, float(weights.sum()) - count))
        base = prediction.state.base_probabilities.item(id)
        return cls(math.log(p / (1 - p)), math.log(base + 0.01), support, rivalry, prediction.unrefined is not None)

    def confidence(self) -> float:
        """A logistic regression on the above (Platt scaling, 1999, with more inputs)."""
        if self.is_neural:
            z = fitted.NEURAL_ODDS * self.log_odds + fitted.NEURAL_BASE * self.log_base + math.log(fitted.NEURAL_PRIOR)
        else:
            z = fitted.ODDS * self.log_odds + fitted.BASE * self.log_base + math.log(fitted.PRIOR)
        return 1 / (1 + math.exp(-z - fitted.SUPPORT * self.support + fitted.RIVALRY * self.rivalry))
