"""The loaded model. Importing this needs the `neural` extra."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from swiftish.neural.prompt import BEFORE_A_SENTENCE, CAPACITY, Window
from swiftish.neural.request import BEGIN, NOTHING, Request
from swiftish.neural.runner import Runner
from swiftish.neural.runtime import open_session
from swiftish.neural.tokenizer import Tokenizer
from swiftish.ngram.packing import Array


class Model:
    """Text in, probabilities out. `answer` and `log_probabilities` have a cache each, so each may have a thread."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer(folder)
        self._endings = self.tokenizer.word_endings().astype(np.float32)
        self._session = open_session(folder)
        self._window, self._runner = Window(self.tokenizer.encode), Runner(self._session, CAPACITY)

    def answer(self, request: Request, stale: Callable[[], bool] = bool) -> Array:
        """Each token's probability. With `firsts`: a row for each, with the chance that the word ends at NOTHING."""
        prompt = self._window.tokens(request)
        if not request.firsts:
            return _softmax(self._runner.read(prompt, stale))
        rows = _softmax(self._runner.branch(prompt, list(request.firsts), stale))
        rows[:, NOTHING] = rows @ self._endings
        return rows

    def log_probabilities(self, sentences: Sequence[str]) -> list[float]:
        """ln P of each as a whole message, its end included. What some of them open with is run only once."""
        opening = (BEGIN, *self.tokenizer.encode(BEFORE_A_SENTENCE))
        texts = [(*opening, *self.tokenizer.encode(f"{sentence}\n"))[: CAPACITY - 1] for sentence in sentences]
        runner = Runner(self._session, max(map(len, texts), default=0) + 1)
        logs = {opening: 0.0}  # of each start of a text
        for text in sorted(texts):
            known = max(length for length in range(len(text) + 1) if text[:length] in logs)
            for at, logits in enumerate(runner.read_each(list(text[:-1]), known - 1), known):
                logs[text[: at + 1]] = logs[text[:at]] + float(np.log(_softmax(logits)[text[at]] + 1e-30))
        return [logs[text] for text in texts]


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
