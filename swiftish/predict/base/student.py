"""A small neural network that corrects a table's probabilities for the commonest words.

The table looks two words back. The student, distilled from a transformer, looks further and treats similar
words alike. It knows typed English, where the table knows speech. corpora/english/ trains it.
"""

from pathlib import Path
from typing import Self

import numpy as np

from swiftish.ngram.packing import Array, PackingError, unpack
from swiftish.ngram.table import Table

FORMAT, SUFFIX = "swiftish student 1", ".student"
KEPT = 0.35  # of a word's probability, at least, so that a phrase which only the table knows survives


class Student:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._arrays = arrays
        self._shortlist = arrays["shortlist"].astype(np.intp)  # the ids that it has a view on

    @property
    def usual(self) -> Array:
        result: Array = np.exp(self._arrays["usual"].astype(np.float32))
        return result

    @classmethod
    def beside(cls, path: Path, table: Table) -> Self | None:
        """The student of the table at this path, if it has one."""
        if not (path := path.with_suffix(SUFFIX)).exists():
            return None
        arrays, shapes = unpack(path, FORMAT)
        if len(arrays["rows"]) != len(table.vocabulary):
            raise PackingError(f"{path} was trained for another table; build it again")
        return cls({name: array.reshape(shapes[name]) for name, array in arrays.items()})

    def correct(self, window: list[int], p: Array) -> None:
        """Share out afresh, in place, what the table's distribution `p` gives to the words on the shortlist."""
        arrays, before = self._arrays, p.take(self._shortlist)
        words = arrays["embeddings"].take(arrays["rows"].take(window), axis=0).astype(np.float32)
        hint = arrays["hints"] @ np.sqrt(before)
        x = self._block("first", np.concatenate([(arrays["pool"] @ words).ravel(), hint]))
        x += self._block("second", x)
        outputs = self._linear("head", x)
        logits = np.log(before) * (1 + outputs[-1]) + outputs[:-1]  # the last output says how far to trust the table
        after = np.exp(logits - logits.max())
        total = before.sum()
        after = np.maximum(after * (total / after.sum()), KEPT * before)
        p[self._shortlist] = after * (total / after.sum())

    def _block(self, name: str, x: Array) -> Array:
        gate, value = self._linear(f"{name}.up", x).reshape(2, -1)
        return self._linear(f"{name}.down", gate * (0.5 + 0.5 * np.tanh(gate / 2)) * value)  # SwiGLU

    def _linear(self, name: str, x: Array) -> Array:
        result: Array = self._arrays[f"{name}.weight"] @ x + self._arrays[f"{name}.bias"]
        return result
