"""Puts a table whose words are as some file wrote them into our vocabulary, where case does not count."""

import numpy as np

from swiftish.ngram.building.backoff import joint_logs, probabilities, renormalise
from swiftish.ngram.building.smoothing import NEVER, log10
from swiftish.ngram.listing import arrange
from swiftish.ngram.packing import Array
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.text.tokens import END, START, lower


def merge(written: Table, spellings: Spellings) -> Table:
    """`written` has the spellings' numbers for ids. If no two of its words become one, its values stay as they are."""
    shouted = 2 * sum(map(str.isupper, spellings)) > len(spellings)  # as models for speech often are
    vocabulary, ids = spellings.vocabulary(written.logs[0], lower if shouted else str)
    trie, places = arrange([ids[written.trie.ngrams(level)] for level in range(written.trie.order)], len(vocabulary))
    table = Table(vocabulary, trie, [], [])
    start = vocabulary.id(START)
    if len(vocabulary) == len(ids):
        orders = [np.argsort(moved) for moved in places]
        table.logs = [logs[order] for logs, order in zip(written.logs, orders, strict=True)]
        table.backoffs = [backoffs[order] for backoffs, order in zip(written.backoffs, orders, strict=False)]
        table.logs[0][start] = NEVER
        return table
    # The variants of an n-gram add up, and so do those of its context: P(word | context) is the ratio.
    unigrams = written.logs[0].copy()
    unigrams[ids == start] = unigrams[ids == vocabulary.id(END)].max()
    below: Array = np.ones(1)
    for level, joint in enumerate(joint_logs(written, unigrams)):
        total = np.bincount(places[level], probabilities(joint), len(trie.words[level]))
        table.logs.append(log10(total / np.maximum(below[trie.parents(level)], 1e-99) if level else total))
        below = total
    table.logs[0][start] = NEVER
    renormalise(table)
    return table
