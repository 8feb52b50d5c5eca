"""The loaded model. Importing this needs the `neural` extra."""

from collections.abc import Callable, Sequence

import numpy as np

from swiftish.neural.catalogue import ModelSpec
from swiftish.neural.prompt import Prompt
from swiftish.neural.runner import Runner
from swiftish.neural.tokenizer import NOTHING, Tokenizer
from swiftish.ngram.packing import Array


class Model:
    def __init__(self, spec: ModelSpec) -> None:
        self.tokenizer = Tokenizer(spec.folder)
        self._endings = self.tokenizer.word_endings().astype(np.float32)
        self._prompt, self._runner = Prompt(self.tokenizer), Runner(spec.folder)

    def answer(
        self, messages: Sequence[str], text: str, firsts: Sequence[int] = (), stale: Callable[[], bool] = bool
    ) -> Array:
        """Each token's probability after these messages and this text.

        With `firsts`: a row after the text and each of them, with the chance that the word ends there at NOTHING.
        """
        prompt = self._prompt.tokens(messages, text)
        if not firsts:
            return _softmax(self._runner.read(prompt, stale))
        rows = _softmax(self._runner.branch(prompt, list(firsts), stale))
        rows[:, NOTHING] = rows @ self._endings
        return rows


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
