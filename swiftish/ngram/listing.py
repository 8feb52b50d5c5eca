"""From n-grams that a file lists, in any order, to a trie."""

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie, starts_of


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


def suffixes(trie: Trie) -> list[Array]:
    """For each n-gram, the place of its last n-1 words in the level below, or -1. A unigram's is 0."""
    size = len(trie.words[0])
    found = [np.zeros(size, np.int32), *(words.astype(np.int32) for words in trie.words[1:2])]
    for level in range(2, trie.order):
        below = np.append(trie.parents(level - 1) * size + trie.words[level - 1], np.iinfo(np.int64).max)
        wanted = found[-1][trie.parents(level)].astype(np.int64) * size + trie.words[level]
        places = np.searchsorted(below, wanted)
        found.append(np.where(below[places] == wanted, places, -1).astype(np.int32))
    return found
