"""A back-off n-gram model, as in an ARPA file, packed for mapping into memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from swiftish.ngram.packing import Array, pack, unpack
from swiftish.ngram.trie import Trie, levels, numbered
from swiftish.ngram.vocabulary import Vocabulary

FORMAT = "swiftish n-gram table 1"
_LN_10 = np.float32(math.log(10))
_KEPT_WORDS = 256


@dataclass
class Table:
    """Its vocabulary holds START, END and UNKNOWN. Logarithms are to base 10, in floats of any width."""

    vocabulary: Vocabulary
    trie: Trie
    logs: list[Array]  # of each n-gram's last word, given the others
    backoffs: list[Array]  # of each n-gram below the top level, as a context
    withheld: Array = field(default_factory=lambda: np.zeros(0, np.uint32))  # ids known, but never volunteered
    metadata: dict[str, Any] = field(default_factory=dict)  # "languages": their codes, where known

    @cached_property
    def unigrams(self) -> Array:
        return _probabilities(self.logs[0])

    def distribution(self, context: list[int], out: Array | None = None) -> Array:
        """P(word | context) for every id."""
        scale, layers = 1.0, []
        for length in range(min(len(context), self.trie.order - 1), 0, -1):
            if listed := self.listed_after(context[-length:]):
                backoff, words, probabilities = listed
                layers.append((words, probabilities * scale))
                scale *= backoff
        result: Array = np.multiply(self.unigrams, scale, out=out)
        for words, probabilities in reversed(layers):
            result[words] = probabilities
        return result

    def listed_after(self, context: list[int]) -> tuple[float, Array, Array] | None:
        """If the context is listed: its back-off weight, and the words after it with their probabilities."""
        place = self.trie.find(context)
        if place is None:
            return None
        return self._after_word(place) if len(context) == 1 else self._listed(len(context), place)

    @cached_property
    def _after_word(self) -> Callable[[int], tuple[float, Array, Array]]:
        """The commonest words have thousands of followers, which are slow to unpack."""
        return lru_cache(_KEPT_WORDS)(partial(self._listed, 1))

    def _listed(self, level: int, place: int) -> tuple[float, Array, Array]:
        span = slice(*self.trie.starts[level - 1][place : place + 2].tolist())
        words, logs = self.trie.words[level][span], self.logs[level][span]
        return 10 ** self.backoffs[level - 1].item(place), words.astype(np.intp), _probabilities(logs)

    def log_probability(self, context: list[int], word: int) -> float:
        """log10 P(word | context)."""
        backoff = 0.0
        for length in range(min(len(context), self.trie.order - 1), 0, -1):
            if (place := self.trie.find([*context[-length:], word])) is not None:
                return backoff + float(self.logs[length][place])
            if (place := self.trie.find(context[-length:])) is not None:
                backoff += float(self.backoffs[length - 1][place])
        return backoff + float(self.logs[0][word])

    def save(self, path: Path | str) -> None:
        values = numbered("logs", self.logs) | numbered("backoffs", self.backoffs) | {"withheld": self.withheld}
        pack(Path(path), FORMAT, self.vocabulary.arrays() | self.trie.arrays() | values, self.metadata)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        arrays, metadata = unpack(Path(path), FORMAT)
        logs, backoffs = levels("logs", arrays), levels("backoffs", arrays)
        return cls(
            Vocabulary.from_arrays(arrays), Trie.from_arrays(arrays), logs, backoffs, arrays["withheld"], metadata
        )


def _probabilities(logs: Array) -> Array:
    """Half floats are few enough to look up, which is several times quicker than widening them."""
    return _of_halves().take(logs.view(np.uint16)) if logs.dtype == np.float16 else _powers(logs)


@cache
def _of_halves() -> Array:
    with np.errstate(over="ignore", invalid="ignore"):  # most of them are no probability's logarithm
        return _powers(np.arange(1 << 16, dtype=np.uint16).view(np.float16))


def _powers(logs: Array) -> Array:
    result: Array = np.exp(logs.astype(np.float32) * _LN_10)
    return result
