"""Several tables as one: two languages, or a base model and a person."""

from collections.abc import Sequence

import numpy as np

from swiftish.ngram.building.backoff import log_probabilities, probabilities, renormalise
from swiftish.ngram.building.smoothing import log10
from swiftish.ngram.listing import ABSENT, arrange
from swiftish.ngram.packing import Array
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.text.tokens import UNKNOWN

_SWITCH = 0.2  # how often the next word's table is chosen afresh, whichever the last word came from


def mix(tables: Sequence[Table], weights: Sequence[float] | None = None) -> Table:
    """Their average, which after a word leans toward the tables that expect that word.

    Listed n-grams get the exact mixture, and back-off shares out the rest. `weights` are for the unigrams.
    """
    spellings = Spellings()
    numbers = [spellings.numbers(map(table.vocabulary.form, range(len(table.vocabulary)))) for table in tables]
    votes = np.concatenate([probabilities(table.logs[0]) for table in tables])
    vocabulary, ids = spellings.vocabulary(np.bincount(np.concatenate(numbers), votes))
    moves, size = [ids[each] for each in numbers], len(vocabulary)
    parts = list(zip(tables, moves, strict=True))
    rows = [
        np.concatenate([move[table.trie.ngrams(level)] for table, move in parts if level < table.trie.order])
        for level in range(max(table.trie.order for table in tables))
    ]
    trie, _ = arrange(rows, size)
    unigrams = np.array([_ask(table, move, trie.ngrams(0), size) for table, move in parts])
    shares = (unigrams + 1e-30) / (unigrams + 1e-30).sum(axis=0) * (1 - _SWITCH) + _SWITCH / len(tables)
    logs = [log10(np.average(unigrams, axis=0, weights=weights))]
    for ngrams in map(trie.ngrams, range(1, trie.order)):
        answers = np.array([_ask(table, move, ngrams, size) for table, move in parts])
        logs.append(log10((answers * shares[:, ngrams[:, -2]]).sum(axis=0)))
    # A word is withheld if the table that knows it best withholds it.
    best = unigrams.argmax(axis=0)
    withheld = [move[table.withheld][best[move[table.withheld]] == at] for at, (table, move) in enumerate(parts)]
    ends = all(table.metadata.get("ends") for table in tables)
    mixed = Table(vocabulary, trie, logs, [], np.sort(np.concatenate(withheld)).astype(np.uint32), {"ends": ends})
    renormalise(mixed)
    return mixed


def _ask(table: Table, move: Array, ngrams: Array, size: int) -> Array:
    """One table's probabilities for n-grams in the mixture's ids. It gives none to a word that it lacks."""
    back = np.full(size, ABSENT, np.int32)
    back[move] = np.arange(len(move))
    rows = back[ngrams]
    known = rows[:, -1] != ABSENT
    rows[rows == ABSENT] = table.vocabulary.id(UNKNOWN) or 0
    return np.where(known, probabilities(log_probabilities(table, rows)), 0)
