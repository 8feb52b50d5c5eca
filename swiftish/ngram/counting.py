"""The one counting routine, for the personal model, base models and the textbook."""

from dataclasses import dataclass

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie, starts_of

BREAK = -1  # in a stream of ids: no n-gram holds or crosses it


@dataclass
class Counts:
    trie: Trie
    counts: list[Array]  # how often each n-gram occurs, or the sum of its weights
    firsts: list[Array]  # where in the stream it first starts


def count(stream: Array, size: int, order: int, weights: Array | None = None) -> Counts:
    """Count the n-grams, up to `order` words long, in a stream of ids below `size`.

    An occurrence has the weight of its first word. The cost is one sort of the stream an order.

    >>> counts = count(np.array([0, 1, BREAK, 0, 1, 1]), size=2, order=2)
    >>> counts.trie.ngrams(1).tolist(), counts.counts[1].tolist()
    ([[0, 1], [1, 1]], [2, 1])
    """
    padded = np.concatenate([stream, np.full(order, BREAK)], dtype=np.int32)
    places = np.arange(len(stream), dtype=np.uint32)  # where each occurrence starts
    contexts = np.zeros(len(stream), np.uint32)  # and which shorter n-gram it extends
    words: list[Array] = []
    starts, counts, firsts = [], [], []
    for level in range(order):
        last = padded[level:].take(places)
        whole = last != BREAK
        keys, places = _sort(contexts[whole].astype(np.int64) * size + last[whole], places[whole])
        is_new = np.ones(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
        heads = np.flatnonzero(is_new)
        parents, ids = np.divmod(keys[heads], max(size, 1))
        total = np.diff(heads, append=len(keys)) if weights is None else np.add.reduceat(weights.take(places), heads)
        if level == 0:  # words that never occur get a row too
            words.append(np.arange(size, dtype=np.uint32))
            counts.append(_spread(total, ids, size))
            firsts.append(_spread(places[heads], ids, size))
            contexts = keys
        else:
            starts.append(starts_of(parents, len(words[-1])))
            words.append(ids.astype(np.uint32))
            counts.append(total)
            firsts.append(places[heads])
            contexts = np.cumsum(is_new, dtype=np.uint32) - 1
    return Counts(Trie(words, starts), counts, firsts)


def _sort(keys: Array, places: Array) -> tuple[Array, Array]:
    """Sort both by key, stably. Keys that are in order but for short runs, as later levels' are, sort fastest."""
    order = np.argsort(keys, kind="stable")
    return keys[order], places[order]


def _spread(values: Array, ids: Array, size: int) -> Array:
    spread = np.zeros(size, values.dtype)
    spread[ids] = values
    return spread
