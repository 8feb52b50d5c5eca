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
    """Reorders the words on its shortlist, and leaves their total as it is."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._arrays = arrays
        self.shortlist = arrays["shortlist"].astype(np.intp)  # the ids that it has a view on

    @property
    def marginal(self) -> Array:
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

    def corrected(self, windows: Array | list[int], before: Array) -> Array:
        """The shortlist's probabilities, given the table's: for one window, or for a batch with a row each.

        after(w) ∝ before(w) ^ (1 + trust) · exp(output(w)), where trust is the network's last output.
        """
        arrays = self._arrays
        words = arrays["embeddings"].take(arrays["rows"].take(windows), axis=0).astype(np.float32)
        pooled = (arrays["pool"] @ words).reshape(*before.shape[:-1], -1)
        x = self._block("first", np.concatenate([pooled, np.sqrt(before) @ arrays["hints"].T], axis=-1))
        x += self._block("second", x)
        outputs, logits = self._linear("head", x), np.log(before)
        logits *= 1 + outputs[..., -1:]
        logits += outputs[..., :-1]
        logits -= logits.max(axis=-1, keepdims=True)
        after: Array = np.exp(logits, out=logits)
        total = _totals(before)
        after *= total / _totals(after)
        np.maximum(after, KEPT * before, out=after)
        after *= total / _totals(after)
        return after

    def _block(self, name: str, x: Array) -> Array:
        up = self._linear(f"{name}.up", x)
        gate, value = up[..., : up.shape[-1] // 2], up[..., up.shape[-1] // 2 :]
        return self._linear(f"{name}.down", gate * (0.5 + 0.5 * np.tanh(gate / 2)) * value)  # SwiGLU

    def _linear(self, name: str, x: Array) -> Array:
        result: Array = x @ self._arrays[f"{name}.weight"].T
        result += self._arrays[f"{name}.bias"]
        return result


def _totals(rows: Array) -> Array:
    totals: Array = np.einsum("...i->...", rows)[..., None]  # several times quicker than sum
    return totals
