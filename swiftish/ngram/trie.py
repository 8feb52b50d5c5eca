"""Sorted n-grams as a trie of flat arrays: the shape that counts and probabilities share."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from swiftish.ngram.packing import Array

NOTHING = slice(0, 0)


@dataclass
class Trie:
    """Level k lists the n-grams of k+1 words, in order of their ids. A value per n-gram is an array beside it.

    Level 0 lists every id, so a unigram's place is its id.
    """

    words: list[Array]  # each n-gram's last word
    starts: list[Array]  # n-gram i's extensions are starts[k][i]:starts[k][i + 1] of level k+1

    def __post_init__(self) -> None:
        # One item of a memoryview costs a fraction of one of an array.
        self._words = [array.data for array in self.words]
        self._starts = [array.data for array in self.starts]

    @property
    def order(self) -> int:
        return len(self.words)

    def followers(self, context: Iterable[int]) -> slice:
        """Where the words seen after this context are, in level len(context). It must be shorter than the order."""
        low, high = 0, len(self._words[0])
        for words, starts, word in zip(self._words, self._starts, context, strict=False):
            place = bisect_left(words, word, low, high)
            if place == high or words[place] != word:
                return NOTHING
            low, high = starts[place], starts[place + 1]
        return slice(low, high)

    def find(self, ngram: list[int]) -> int | None:
        """The n-gram's place in its level."""
        span, words = self.followers(ngram[:-1]), self._words[len(ngram) - 1]
        place = bisect_left(words, ngram[-1], span.start, span.stop)
        return place if place < span.stop and words[place] == ngram[-1] else None

    def parents(self, level: int) -> Array:
        """For each n-gram of a level above 0, the place of its context in the level below."""
        starts = self.starts[level - 1]
        return np.repeat(np.arange(len(starts) - 1), np.diff(starts))

    def ngrams(self, level: int) -> Array:
        """A level written out, one n-gram a row."""
        if level == 0:
            return self.words[0][:, None]
        return np.column_stack([self.ngrams(level - 1)[self.parents(level)], self.words[level]])

    def arrays(self) -> dict[str, Array]:
        return numbered("words", self.words) | numbered("starts", self.starts)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(levels("words", arrays), levels("starts", arrays))


def starts_of(parents: Array, contexts: int) -> Array:
    """The inverse of `Trie.parents`, for a level below with this many n-grams."""
    starts = np.zeros(contexts + 1, np.uint32)
    np.cumsum(np.bincount(parents, minlength=contexts), out=starts[1:])
    return starts


def numbered(name: str, arrays: list[Array]) -> dict[str, Array]:
    """Name an array a level, for packing."""
    return {f"{name}.{level}": array for level, array in enumerate(arrays)}


def levels(name: str, arrays: Mapping[str, Array]) -> list[Array]:
    return [array for key, array in arrays.items() if key.rpartition(".")[0] == name]
