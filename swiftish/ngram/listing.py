"""Between a trie and rows of ids, many n-grams at a time."""

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie, starts_of

ABSENT = -1


def arrange(rows: list[Array], size: int) -> tuple[Trie, list[Array]]:
    """The trie of these n-grams and their contexts, and each row's place in its level.

    `rows[k]` holds n-grams of k+1 ids below `size`, one a row. Rows may repeat.

    >>> trie, places = arrange([np.array([[1]]), np.array([[1, 0], [0, 1], [1, 0]])], size=2)
    >>> trie.ngrams(1).tolist(), places[1].tolist()
    ([[0, 1], [1, 0]], [1, 0, 1])
    """
    words: list[Array] = [np.arange(size, dtype=np.uint32)]
    starts = []
    places = [ngrams[:, 0] for ngrams in rows]  # of as much of each row as has been arranged
    for level in range(1, len(rows)):
        keys = [places[k].astype(np.int64) * size + rows[k][:, level] for k in range(level, len(rows))]
        distinct, inverse = np.unique(np.concatenate(keys), return_inverse=True)
        places[level:] = np.split(inverse.astype(np.uint32), np.cumsum([len(part) for part in keys[:-1]]))
        parents, ids = np.divmod(distinct, size)
        starts.append(starts_of(parents, len(words[-1])))
        words.append(ids.astype(np.uint32))
    return Trie(words, starts), places


def rows_at(trie: Trie, level: int, places: Array) -> Array:
    """The n-grams at these places of a level, one a row."""
    columns = [trie.words[level][places]]
    for below in reversed(range(level)):
        starts = trie.starts[below]
        places = np.searchsorted(starts, places.astype(starts.dtype), side="right") - 1
        columns.append(trie.words[below][places])
    return np.column_stack(columns[::-1])


def locate(trie: Trie, rows: Array) -> Array:
    """Each row's place in its level, or ABSENT."""
    places = rows[:, 0].astype(np.int32)
    for level in range(1, rows.shape[1]):
        places = _extend(trie, level, places, rows[:, level])
    return places


def followers_of_each(trie: Trie, contexts: Array) -> tuple[Array, Array]:
    """For each word seen after any of these contexts: the context's row, and the word's place in its level.

    `locate` reads whole levels. This makes binary searches in step, which suits a few rows and a large trie.
    """
    low, high = np.zeros(len(contexts), np.intp), np.full(len(contexts), len(trie.words[0]))
    for words, starts, wanted in zip(trie.words, trie.starts, contexts.T, strict=False):
        rows = (low < high).nonzero()[0]
        place, left = low[rows], (high - low)[rows]  # the word is among so many from there, if anywhere
        while (half := left // 2).any():
            place += half * (words[place + half] <= wanted[rows])
            left -= half
        is_found = words[place] == wanted[rows]
        rows, place, low, high = rows[is_found], place[is_found], np.zeros_like(low), np.zeros_like(high)
        low[rows], high[rows] = starts[place], starts[place + 1]
    rows = np.repeat(np.arange(len(contexts)), lengths := high - low)
    return rows, np.arange(len(rows)) + (high - lengths.cumsum())[rows]


def suffixes(trie: Trie) -> list[Array]:
    """For each n-gram, the place of its last n-1 words in the level below, or ABSENT. A unigram's is 0."""
    found = [np.zeros(len(trie.words[0]), np.int32), *(words.astype(np.int32) for words in trie.words[1:2])]
    for level in range(2, trie.order):
        found.append(_extend(trie, level - 1, found[-1][trie.parents(level)], trie.words[level]))
    return found


def _extend(trie: Trie, level: int, contexts: Array, words: Array) -> Array:
    """The places in this level of contexts from the level below, each followed by its word."""
    size = len(trie.words[0])
    keys = np.append(trie.parents(level) * size + trie.words[level], np.iinfo(np.int64).max)
    wanted = contexts.astype(np.int64) * size + words
    places = np.searchsorted(keys, wanted).astype(np.int32)
    places[keys[places] != wanted] = ABSENT
    return places
