"""The loaded transformer, in the predictor's terms. Importing this needs the `neural` extra."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from swiftish.neural.catalogue import Size
from swiftish.neural.prompt import Prompt
from swiftish.neural.runner import Runner
from swiftish.neural.tokenizer import Tokenizer
from swiftish.ngram.packing import Array
from swiftish.predict.base import Base
from swiftish.predict.mixture import mix
from swiftish.predict.pieces import Pieces
from swiftish.predict.prediction import Prediction


class Transformer:
    """`read` and `refine` share no state, so each may have a thread of its own."""

    def __init__(self, size: Size, base: Base) -> None:
        tokenizer = Tokenizer(size.folder)
        self._pieces = Pieces(tokenizer, base.table.vocabulary)
        self._prompt, self._runner = Prompt(tokenizer), Runner(size, size.folder)

    def read(self, messages: Sequence[str], text: str, stale: Callable[[], bool] = bool) -> Array:
        """The slow half: each token's probability after these messages and this text."""
        logits = self._runner.read(self._prompt.tokens(messages, text), stale)
        tokens = np.exp(logits - logits.max())
        return np.asarray(tokens / tokens.sum())

    def refine(self, prediction: Prediction, tokens: Array) -> Prediction:
        """The quick half."""
        neural = self._pieces.probabilities(tokens, prediction)
        return replace(prediction, probabilities=mix(neural, prediction), unrefined=prediction)
