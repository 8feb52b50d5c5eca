"""Shrinks a table by dropping the n-grams that back-off replaces best."""

from dataclasses import replace

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.backoff import joint_logs, renormalise, shorter_logs
from swiftish.ngram.listing import ABSENT, suffixes
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.trie import Trie, starts_of
from swiftish.text.tokens import START

_START_LOG = -1.2  # a sentence starts about every 15 words
_HEADER = 4000  # bytes, at most, for a file's layout, padding and withheld words


def prune(table: Table, size: int, counts: list[Array] | None = None) -> Table:
    """A table whose file takes at most `size` bytes. Every word stays.

    Give the n-grams' counts if there are any: Kneser-Ney's lower orders misjudge how common an n-gram is.
    """
    trie = table.trie
    costs = [16] * (trie.order - 1) + [8]  # word and log; below the top level, back-off and start too
    fixed = _HEADER + costs[0] * len(table.vocabulary)
    fixed += sum(array.nbytes for array in table.vocabulary.arrays().values())
    if size < fixed:
        raise SwiftishError(f"the words alone take {fixed / 1e6:.2f} MB; ask for a larger size")

    def bytes_of(kept: list[Array]) -> int:
        return fixed + sum(cost * int(np.count_nonzero(keep)) for cost, keep in zip(costs[1:], kept, strict=True))

    if bytes_of([np.ones(len(words), bool) for words in trie.words[1:]]) <= size:
        return table
    worth = _worth(table, counts)
    low, high = -50.0, 50.0  # bisect for the logarithm of the least worth that is kept
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (low, middle) if bytes_of([each > np.exp(middle) for each in worth]) <= size else (middle, high)
    return _keep(table, [each > np.exp(high) for each in worth])


def shorten(table: Table, order: int) -> Table:
    """The table without its n-grams of more than `order` words."""
    trie = Trie(table.trie.words[:order], table.trie.starts[: order - 1])
    return replace(table, trie=trie, logs=table.logs[:order], backoffs=table.backoffs[: order - 1])


def _worth(table: Table, counts: list[Array] | None) -> list[Array]:
    """For the levels above 0: how often each n-gram is used, times what it adds to backing off."""
    trie, tails = table.trie, suffixes(table.trie)
    if counts:  # discounted as in smoothing: what was seen once is seldom seen again
        uses = (times - np.float32(0.8) for times in counts)
    else:
        unigrams = table.logs[0].copy()
        unigrams[table.vocabulary.id(START)] = _START_LOG
        uses = (10**joint for joint in joint_logs(table, unigrams))
    worth = [np.zeros(len(table.vocabulary), np.float32)]
    for level, used in enumerate(uses):
        if level:
            without = table.backoffs[level - 1][trie.parents(level)] + shorter_logs(table, level, tails[level])
            worth.append((used * np.abs(table.logs[level] - without)).astype(np.float32))
    for level in reversed(range(2, trie.order)):  # an n-gram that stays needs its context and its suffix
        listed = tails[level] != ABSENT
        np.maximum.at(worth[level - 1], trie.parents(level), worth[level])
        np.maximum.at(worth[level - 1], tails[level][listed], worth[level][listed])
    return worth[1:]


def _keep(table: Table, kept: list[Array]) -> Table:
    words, logs, starts = table.trie.words[:1], table.logs[:1], []
    places = np.arange(len(words[0]))  # where the level below's n-grams have moved to
    for level, keep in enumerate(kept, 1):
        starts.append(starts_of(places[table.trie.parents(level)[keep]], len(words[-1])))
        words.append(table.trie.words[level][keep])
        logs.append(table.logs[level][keep])
        places = np.cumsum(keep) - 1
    pruned = replace(table, trie=Trie(words, starts), logs=logs)
    renormalise(pruned)
    return pruned
