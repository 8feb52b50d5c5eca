"""A table's back-off arithmetic, a whole level at a time, for reading, pruning and mixing tables."""

from collections.abc import Iterator

import numpy as np

from swiftish.ngram.building.smoothing import NEVER, log10
from swiftish.ngram.listing import ABSENT, locate, rows_at, suffixes
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table

_LEAST = 1e-7  # below this, what is left of a probability is rounding error


def log_probabilities(table: Table, rows: Array) -> Array:
    """log10 P(last word | the others) for each row of ids."""
    rows = rows[:, -table.trie.order :]
    places = locate(table.trie, rows)
    listed = places != ABSENT
    logs = np.empty(len(rows), np.float32)
    logs[listed] = table.logs[rows.shape[1] - 1][places[listed]]
    if not listed.all():
        logs[~listed] = backed_off(table, rows[~listed])
    return logs


def backed_off(table: Table, rows: Array) -> Array:
    """What these rows would get if they were not listed."""
    logs, contexts = log_probabilities(table, rows[:, 1:]), locate(table.trie, rows[:, :-1])
    logs[contexts != ABSENT] += table.backoffs[rows.shape[1] - 2][contexts[contexts != ABSENT]]
    return logs


def shorter_logs(table: Table, level: int, tails: Array) -> Array:
    """log10 P(last word | the others but the first) for a level's n-grams, whose suffixes are at `tails`."""
    logs = np.append(table.logs[level - 1], np.float32(0))[tails]
    if len(unlisted := np.flatnonzero(tails == ABSENT)):
        logs[unlisted] = log_probabilities(table, rows_at(table.trie, level, unlisted)[:, 1:])
    return logs


def joint_logs(table: Table, unigrams: Array) -> Iterator[Array]:
    """log10 P(all of the n-gram's words), by the chain rule, a level at a time, from these logs of a first word."""
    joint = unigrams.astype(np.float32)
    yield joint
    for level in range(1, table.trie.order):
        joint = joint[table.trie.parents(level)] + table.logs[level]
        yield joint


def renormalise(table: Table) -> None:
    """Set each context's back-off to whatever makes its distribution sum to one."""
    table.backoffs = []
    for level, tails in enumerate(suffixes(table.trie)[1:], 1):
        contexts, size = table.trie.parents(level), len(table.logs[level - 1])
        spare, room = (
            np.maximum(1 - np.bincount(contexts, probabilities(logs), size), _LEAST)
            for logs in (table.logs[level], shorter_logs(table, level, tails))
        )
        table.backoffs.append(log10(spare / room))


def probabilities(logs: Array) -> Array:
    return np.where(logs > NEVER, 10 ** logs.astype(np.float64), 0)
