"""The one counting routine, for the personal model, base models and the textbook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import batched, pairwise
from typing import NamedTuple

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie

BREAK = -1  # in a stream of ids: no n-gram holds or crosses it
_BLOCK = 1 << 16  # occurrences counted at a time, few enough to stay in the processor's cache
_PIECE = 1 << 19  # places dealt out to the blocks at a time
_SAMPLED = 251  # one word in so many, to plan the blocks by
_KEY_BITS = 63
_THREADS = 2


@dataclass
class Counts:
    """A text's n-grams and their counts, with an array for each order."""

    trie: Trie
    counts: list[Array]  # how often each n-gram occurs, or the sum of its weights
    firsts: list[Array]  # where in the stream it first starts or, given labels, that of its last word there


class _Level(NamedTuple):
    """The counted n-grams of one order."""

    fans: Array  # for each n-gram of the level below, how many of these extend it
    words: Array
    counts: Array
    firsts: Array


def count(stream: Array, size: int, order: int, weights: Array | None = None, labels: Array | None = None) -> Counts:
    """Count the n-grams, up to `order` words long, in a stream of ids below `size`.

    An occurrence has the weight of its first word. The cost is one sort of the stream an order.

    >>> counts = count(np.array([0, 1, BREAK, 0, 1, 1]), size=2, order=2)
    >>> counts.trie.ngrams(1).tolist(), counts.counts[1].tolist()
    ([[0, 1], [1, 1]], [2, 1])
    """
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and most starts count nothing

    # No n-gram has two first words, so each run of first words is a block that can be counted apart.
    sample = np.sort(stream[::_SAMPLED])
    cuts = [0, *np.unique(sample[sample > 0][:: _BLOCK // _SAMPLED])[1:].tolist(), size]
    runs = [range(*pair) for pair in pairwise(cuts)]
    blocks = np.arange(len(cuts), dtype=np.min_scalar_type(len(cuts))).repeat([*map(len, runs), 1])  # BREAK's is last
    with ThreadPoolExecutor(_THREADS) as pool:  # NumPy lets go of the GIL
        dealt = pool.map(partial(_deal, stream, blocks), range(0, len(stream) + 1, _PIECE))
        counted = pool.map(partial(_count_block, stream, order, weights, labels), runs, zip(*dealt, strict=True))
        fans, words, counts, firsts = map(list, zip(*_joined(counted, max(size, len(stream))), strict=True))
    starts = [np.cumulative_sum(fan, dtype=np.uint32, include_initial=True) for fan in fans[1:]]
    return Counts(Trie(words, starts), counts, firsts)


def _deal(stream: Array, blocks: Array, start: int) -> list[Array]:
    """For each block, the places of its words in one piece of the stream. `blocks` has each word's."""
    theirs = blocks.take(stream[start : start + _PIECE])
    order = theirs.argsort(kind="stable")  # a radix sort
    bounds = theirs.searchsorted(np.arange(1, blocks[-1] + 1, dtype=blocks.dtype), sorter=order)
    return np.split(np.add(order, start, dtype=np.uint32, casting="unsafe"), bounds)[:-1]


def _count_block(
    stream: Array, order: int, weights: Array | None, labels: Array | None, run: range, dealt: Sequence[Array]
) -> list[_Level]:
    """Count the n-grams that start with a word of this run. `dealt` has their places, in order."""
    places = np.concatenate(dealt, dtype=np.intp)
    weighing = None if weights is None else weights.take(places).astype(float)
    rows = np.arange(len(places))  # the occurrences still whole
    ngrams = stream.take(places).astype(np.intp) - run.start  # and the n-gram that each is, numbered in order
    fans, words = np.zeros(0, np.intp), np.arange(run.start, run.stop)  # words that never occur get a row too
    firsts = np.full(len(run), len(stream))
    np.minimum.at(firsts, ngrams, places)
    levels = []
    for level in range(order):
        if level:
            last = stream.take(places + level, mode="clip")
            last[places.searchsorted(len(stream) - level) :] = BREAK
            bits = int(last.max(initial=0)).bit_length()
            ngrams <<= bits
            ngrams |= last.take(rows)  # a BREAK makes it negative
            keys, rows = _sorted(ngrams, rows, len(words) << bits, len(places))
            is_new = np.zeros(len(keys), bool)
            np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
            ngrams = is_new.cumsum()
            is_new[:1] = True
            heads = is_new.nonzero()[0]
            distinct, firsts = keys.take(heads), places.take(rows.take(heads))
            fans, words = np.bincount(distinct >> bits, minlength=len(words)), distinct & (1 << bits) - 1
        totals = np.bincount(ngrams, None if weighing is None else weighing.take(rows), len(words))
        totals = totals if weights is None else totals.astype(weights.dtype)
        firsts = firsts.astype(np.uint32) if labels is None else labels[level:].take(firsts, mode="clip")
        levels.append(_Level(fans.astype(np.uint32), words.astype(np.uint32), totals, firsts))
    return levels


def _sorted(keys: Array, rows: Array, most_key: int, most_row: int) -> tuple[Array, Array]:
    """The pairs whose key is not negative, by key and then by row. The keys may be overwritten."""
    bits = most_row.bit_length()
    if most_key.bit_length() + bits > _KEY_BITS:
        order = np.lexsort([rows, keys])[np.count_nonzero(keys < 0) :]
        return keys[order], rows[order]
    # Sorting each key with its row in the low bits is several times quicker.
    keys <<= bits
    keys |= rows
    keys.sort()
    keys = keys[keys.searchsorted(0) :]
    return keys >> bits, keys & (1 << bits) - 1


def _joined(blocks: Iterable[list[_Level]], most: int) -> list[_Level]:
    """Each block is copied as it comes, so that the next can use its memory. Room that is not filled costs nothing."""
    wholes, ends = list[Array](), list[int]()
    for block in blocks:
        parts = [part for level in block for part in level]
        if not wholes:
            wholes, ends = [np.empty(most, part.dtype) for part in parts], [0] * len(parts)
        for at, part in enumerate(parts):
            wholes[at][ends[at] : ends[at] + len(part)] = part
            ends[at] += len(part)
    for whole, end in zip(wholes, ends, strict=True):
        whole.resize(end, refcheck=False)
    return [_Level(*arrays) for arrays in batched(wholes, len(_Level._fields), strict=True)]
