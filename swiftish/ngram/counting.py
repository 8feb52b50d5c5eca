"""The one counting routine, for the personal model, base models and the textbook."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie

BREAK = -1  # in a stream of ids: no n-gram holds or crosses it
_BLOCK = 1 << 17  # occurrences counted at a time, few enough to stay in the processor's cache
_THREADS = 2


@dataclass
class Counts:
    """A text's n-grams and their counts, with an array for each order."""

    trie: Trie
    counts: list[Array]  # how often each n-gram occurs, or the sum of its weights
    firsts: list[Array]  # where in the stream it first starts


class _Level(NamedTuple):
    """The counted n-grams of one order."""

    fans: Array  # for each n-gram of the level below, how many of these extend it
    words: Array
    counts: Array
    firsts: Array


def count(stream: Array, size: int, order: int, weights: Array | None = None) -> Counts:
    """Count the n-grams, up to `order` words long, in a stream of ids below `size`.

    An occurrence has the weight of its first word. The cost is one sort of the stream an order.

    >>> counts = count(np.array([0, 1, BREAK, 0, 1, 1]), size=2, order=2)
    >>> counts.trie.ngrams(1).tolist(), counts.counts[1].tolist()
    ([[0, 1], [1, 1]], [2, 1])
    """
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and most starts count nothing

    padded = np.concatenate([stream, np.full(order, BREAK)], dtype=np.int32)
    shifted = [padded[level:] for level in range(order)]
    ids, places = _sort(np.add(padded, 1, dtype=np.int64))
    bounds = ids.searchsorted(np.arange(size + 1) + 1)  # each word's occurrences, after the breaks
    del ids
    # No n-gram has two first words, so runs of first words can be counted apart.
    cuts = sorted({0, *bounds.searchsorted(np.arange(bounds[0], bounds[-1], _BLOCK)).tolist(), size})
    runs = [
        (shifted, places[bounds[a] : bounds[b]], range(a, b), weights) for a, b in pairwise(cuts if size else [0, 0])
    ]
    with ThreadPoolExecutor(_THREADS) as pool:  # NumPy lets go of the GIL
        blocks = list(pool.map(_count_block, *zip(*runs, strict=True)))
    del places, runs
    # A level at a time, letting go of its pieces.
    levels = [_Level(*map(np.concatenate, zip(*(b.pop(0) for b in blocks), strict=True))) for _ in range(order)]
    fans, words, counts, firsts = map(list, zip(*levels, strict=True))
    starts = [np.cumulative_sum(fan, dtype=np.uint32, include_initial=True) for fan in fans[1:]]
    return Counts(Trie(words, starts), counts, firsts)


def _count_block(shifted: list[Array], places: Array, first_words: range, weights: Array | None) -> list[_Level]:
    """Count the n-grams that start at these places, which are sorted by their word."""
    columns, places = [stream.take(places) for stream in shifted], places.astype(np.uint32, copy=False)
    weighing = None if weights is None else weights.take(places)
    rows = np.arange(len(places))  # the occurrences still whole, in the order of their n-grams
    ngrams = columns[0].astype(np.int64) - first_words.start  # and the n-gram that each is, numbered in that order
    words = np.arange(first_words.start, first_words.stop)  # words that never occur get a row too
    heads, fans = ngrams.searchsorted(words - first_words.start), np.zeros(0, np.intp)
    levels = []
    for level, column in enumerate(columns):
        if level:
            last = column.take(rows)
            whole = (last != BREAK).nonzero()[0]
            bits = int(last.max(initial=0)).bit_length()
            keys, order = _sort(ngrams.take(whole) << bits | last.take(whole))
            rows = rows.take(whole.take(order))
            is_new = np.ones(len(keys), bool)
            np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
            heads, ngrams = is_new.nonzero()[0], is_new.cumsum() - 1
            distinct = keys.take(heads)
            fans, words = np.bincount(distinct >> bits, minlength=len(words)), distinct & (1 << bits) - 1
        if weighing is None:
            totals = np.bincount(ngrams, minlength=len(words))
        else:
            totals = np.bincount(ngrams, weighing.take(rows), len(words)).astype(weighing.dtype)
        firsts = places.take(rows.take(heads, mode="clip")) if len(rows) else np.zeros(len(words), np.uint32)
        levels.append(_Level(fans.astype(np.uint32), words.astype(np.uint32), totals, firsts))
    return levels


def _sort(keys: Array) -> tuple[Array, Array]:
    """The keys in order, stably, and where each was. They may be overwritten."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys[order], order
    # Sorting each key with its place in the low bits is several times quicker than argsort.
    keys <<= bits
    keys |= np.arange(len(keys), dtype=np.uint32)
    keys.sort()
    order = keys.astype(np.uint32)
    order &= (1 << bits) - 1
    keys >>= bits
    return keys, order
