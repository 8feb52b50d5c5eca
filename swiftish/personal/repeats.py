"""Telling the repeats of a message apart."""

import numpy as np

from swiftish.ngram.packing import Array


def earlier_occurrences(checksums: Array) -> Array:
    """For each, how many of those before it are the same.

    >>> earlier_occurrences(np.array([7, 3, 7, 7])).tolist()
    [0, 0, 1, 2]
    """
    order = checksums.argsort()
    is_repeat = np.diff(checksums[order]) == 0
    is_shared = np.zeros(len(checksums), bool)
    is_shared[order[1:][is_repeat]] = is_shared[order[:-1][is_repeat]] = True
    shared = is_shared.nonzero()[0]  # only these few need a stable sort, which is several times slower
    shared = shared[checksums[shared].argsort(kind="stable")]
    counts = np.zeros(len(checksums), np.int64)
    counts[shared] = np.arange(len(shared)) - checksums[shared].searchsorted(checksums[shared])
    return counts
