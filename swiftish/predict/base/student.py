"""A small neural network that corrects a table's probabilities for the commonest words.

The table looks two words back. The student, distilled from a transformer, looks further and treats similar
words alike. It knows typed English, where the table knows speech. corpora/english/ trains it.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from swiftish.ngram.packing import Array, PackingError, unpack
from swiftish.ngram.table import Table

FORMAT, SUFFIX = "swiftish student 1", ".student"
KEPT = 0.35  # of a word's probability, at least, so that a phrase which only the table knows survives


class Student:
    """Reorders the words on its shortlist, and leaves their total as it is."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        def linear(name: str) -> _Linear:
            return _Linear(arrays[f"{name}.weight"].T, arrays[f"{name}.bias"])

        self.shortlist = arrays["shortlist"].astype(np.intp)  # the ids that it has a view on
        self._rows, self._embeddings, self._pool = arrays["rows"], arrays["embeddings"], arrays["pool"]
        self._hints, self._head, self._log_marginal = arrays["hints"].T, linear("head"), arrays.get("usual")
        self._first, self._second = ((linear(f"{name}.up"), linear(f"{name}.down")) for name in ("first", "second"))

    @property
    def marginal(self) -> Array:
        result: Array = np.exp(np.asarray(self._log_marginal, np.float32))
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

    def corrected(self, windows: Array | list[int], before: Array) -> Array:
        """The shortlist's probabilities, given the table's: for one window, or for a batch with a row each.

        after(w) ∝ before(w) ^ (1 + trust) · exp(output(w)), where trust is the network's last output.
        """
        words = self._embeddings.take(self._rows.take(windows), axis=0).astype(np.float32)
        pooled = (self._pool @ words).reshape(*before.shape[:-1], -1)
        x = _swiglu(np.concatenate([pooled, np.sqrt(before).dot(self._hints)], axis=-1), *self._first)
        x += _swiglu(x, *self._second)
        outputs, logits = self._head.of(x), np.log(before)
        logits *= 1 + outputs[..., -1:]
        logits += outputs[..., :-1]
        after: Array = np.exp(logits, out=logits)  # they are near log probabilities, so far from overflowing
        total = _total(before)
        np.maximum(after, before * (KEPT * _total(after) / total), out=after)
        after *= total / _total(after)
        return after


class _Linear(NamedTuple):
    """A fully connected layer: x @ weights + bias."""

    weights: Array  # a row for each input
    bias: Array

    def of(self, x: Array) -> Array:
        result: Array = x.dot(self.weights)  # a shorter way to BLAS than @
        result += self.bias
        return result


def _swiglu(x: Array, up: _Linear, down: _Linear) -> Array:
    """down(gate · sigmoid(gate) · value), where up(x) is gate and then value (Shazeer 2020)."""
    both, width = up.of(x), len(down.weights)
    half_gate = both[..., :width] / 2
    return down.of((np.tanh(half_gate) + 1) * half_gate * both[..., width:])


def _total(rows: Array) -> Array:
    total: Array = np.add.reduce(rows, axis=-1, keepdims=rows.ndim > 1)
    return total
