"""Runs the converted model, and keeps its key-value cache from one call to the next."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from swiftish.neural.request import Stale
from swiftish.neural.runtime import share_buffer
from swiftish.ngram.packing import Array

CHUNK = 32  # tokens a run: bounds the scratch memory, and how long stale work goes on
ROWS = 8  # of logits a run, for the same memory's sake
HIDDEN = -3e4  # added to an attention score; it must fit in 16 bits


class Runner:
    """A session of the graph, with a cache of `capacity` tokens in the shape that the graph's inputs have."""

    def __init__(self, session: Any, capacity: int) -> None:
        self._session = session
        self._binding = self._session.io_binding()
        pasts = [each for each in self._session.get_inputs() if each.name.startswith("past")]
        _, heads, _, head_size = pasts[0].shape
        precision = np.float16 if pasts[0].type == "tensor(float16)" else np.float32
        # Past and present are one buffer, so a run appends in place, and going back is just a shorter length.
        self._cache = np.zeros((len(pasts), 1, heads, capacity, head_size), precision)
        for index, buffer in enumerate(self._cache):
            value = share_buffer(buffer)
            self._binding.bind_ortvalue_input(f"past{index}", value)
            self._binding.bind_ortvalue_output(f"present{index}", value)
        self._cached: list[int] = []

    def read(self, tokens: list[int], stale: Callable[[], bool] = bool) -> Array:
        """The logits after these tokens. Only those past what the cache has in common with them cost time."""
        self._rewind(tokens[:-1])
        return np.asarray(self._catch_up(tokens, stale)[0])

    def read_each(self, tokens: list[int], start: int) -> Iterator[Array]:
        """The logits after each of `tokens[start:]`."""
        self._rewind(tokens[:start])
        self._catch_up(tokens[:start], bool)
        while new := tokens[len(self._cached) : len(self._cached) + ROWS]:
            logits = self._run(new, np.tri(len(new), dtype=bool), range(len(new)))
            self._cached += new
            yield from logits

    def branch(self, tokens: list[int], nexts: list[int], stale: Callable[[], bool] = bool) -> Array:
        """The logits after `tokens` and each of `nexts`, all in one run, which costs little more than one does."""
        self._rewind(tokens)
        self._catch_up(tokens, stale)
        return self._run(nexts, np.eye(len(nexts), dtype=bool), range(len(nexts)))

    def _rewind(self, tokens: list[int]) -> None:
        shared = min(len(self._cached), len(tokens))
        differs = np.flatnonzero(np.not_equal(self._cached[:shared], tokens[:shared]))
        del self._cached[differs[0] if len(differs) else shared :]

    def _catch_up(self, tokens: list[int], stale: Callable[[], bool]) -> Array:
        logits = np.zeros(0)
        while new := tokens[len(self._cached) : len(self._cached) + CHUNK]:
            if stale():
                raise Stale
            logits = self._run(new, np.tri(len(new), dtype=bool), [len(new) - 1])
            self._cached += new
        return logits

    def _run(self, tokens: Sequence[int], sees: Array, wanted: Sequence[int]) -> Array:
        """`sees[i, j]` says whether new token i attends to new token j. All of them see the cache."""
        if len(tokens) == 1:
            # A lone token takes a kernel that rounds differently. With a spare one beside it, the logits are
            # the same to the last bit however the text was split into runs, so they depend on the text alone.
            tokens, sees = [tokens[0]] * 2, np.eye(2, dtype=bool)
        past = len(self._cached)
        total = past + len(tokens)
        mask = np.zeros((1, 1, len(tokens), total), np.float32)
        mask[0, 0, :, past:][~sees] = HIDDEN
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.array([past + sees.sum(axis=1) - 1], np.int64),
            "mask": mask,
            "wanted": np.array(wanted, np.int64),
            "last": np.array([total - 1], np.int32),
            "total": np.array(total, np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("logits")
        self._session.run_with_iobinding(self._binding)
        return np.array(self._binding.get_outputs()[-1].numpy()[0])
