"""Writes a table as ARPA."""

from collections.abc import Iterator

import numpy as np

from swiftish.ngram.building.backoff import log_probabilities, probabilities
from swiftish.ngram.building.smoothing import NEVER, log10
from swiftish.ngram.listing import ABSENT, arrange, locate, rows_at
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import END, START, STOPS

_BATCH = 100_000  # rows


def write_arpa(table: Table, capitals: bool = False) -> Iterator[str]:
    """The file, in pieces. Words are in lower case, as recognisers' dictionaries have them, or with their capitals."""
    table = with_ends(table)
    trie, spell = table.trie, table.vocabulary.form if capitals else table.vocabulary.term
    words = np.array([spell(id) for id in range(len(table.vocabulary))], object)
    sizes = [len(level) for level in trie.words if len(level)]
    sizes += [0] * (2 - len(sizes))  # KenLM reads nothing below a bigram model
    yield "\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1))
    for level, size in enumerate(sizes):
        yield f"\n\\{level + 1}-grams:\n"
        for first in range(0, size, _BATCH):
            places = np.arange(first, min(first + _BATCH, size))
            ngrams = map(" ".join, words[rows_at(trie, level, places)].tolist())
            columns = [_printed(np.minimum(table.logs[level][places], 0)), ngrams]
            if level + 1 < min(len(sizes), trie.order):
                columns.append(_printed(table.backoffs[level][places]))
            yield "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n"
    yield "\n\\end\\\n"


def with_ends(table: Table) -> Table:
    """The table as other tools expect it, with END for a sentence's end.

    That is what `metadata["ends"]` promises. In the built-in tables `.`, `!` and `?` end a sentence: here they add up.
    """
    if table.metadata.get("ends"):
        return table
    old = table.vocabulary
    closers = [id for term in (END, *STOPS) if (id := old.id(term)) is not None]
    staying = np.setdiff1d(np.arange(len(old)), closers[1:])
    ids = np.searchsorted(staying, np.arange(len(old))).astype(np.int32)
    ids[closers] = ids[closers[0]]
    listed = map(table.trie.ngrams, range(table.trie.order))
    trie, _ = arrange([ids[rows[~np.isin(rows[:, :-1], closers).any(axis=1)]] for rows in listed], len(staying))
    ended = Table(
        Vocabulary.of(map(old.form, staying.tolist())), trie, [], [], metadata=table.metadata | {"ends": True}
    )
    for level in range(trie.order):
        rows = staying[trie.ngrams(level)]
        logs, last = log_probabilities(table, rows), rows[:, -1] == closers[0]
        endings = [np.insert(rows[last, :-1], level, closer, axis=1) for closer in closers]
        logs[last] = log10(np.sum([probabilities(log_probabilities(table, each)) for each in endings], axis=0))
        ended.logs.append(logs)
        if level + 1 < trie.order:
            places = locate(table.trie, rows)
            ended.backoffs.append(np.where(places == ABSENT, 0, table.backoffs[level][places]))
    ended.logs[0][ended.vocabulary.id(START)] = NEVER
    return ended


def _printed(logs: Array) -> Iterator[str]:
    return map("{:.7g}".format, logs.tolist())
