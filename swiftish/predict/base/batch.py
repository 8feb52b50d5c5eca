"""The base model's probabilities of given words, many at once, without filling in the whole vocabulary for each."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import batched

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.predict.base.reader import Reader
from swiftish.predict.base.student import Student

BATCH = 128  # windows: enough for quick matrix products, and few enough to stay in the cache
_KEPT_CONTEXTS = 16

type Query = tuple[list[int], int]  # a history, and the id of a word after it


def probabilities(table: Table, reader: Reader, student: Student | None, queries: Sequence[Query]) -> list[float]:
    """The student keeps its shortlist's total, so for any other word the table's figure is the answer."""
    shortlist = _Shortlist(table, student.shortlist if student else np.zeros(0, np.intp))
    found, columns = [0.0] * len(queries), shortlist.columns.tolist()
    # For each distinct thing that the student would be shown, the queries that it answers.
    asked: dict[tuple[tuple[int, ...], tuple[int, ...]], list[tuple[int, int]]] = {}
    for number, (history, word) in enumerate(queries):
        context = reader.context(history := reader.known(history))
        if columns[word] == shortlist.others:
            found[number] = 10 ** table.log_probability(context, word)
        else:
            asked.setdefault((tuple(context), tuple(reader.window(history))), []).append((number, columns[word]))
    for batch in batched(sorted(asked, key=lambda key: key[0][::-1]), BATCH, strict=False):  # like contexts together
        assert student
        contexts, windows = zip(*batch, strict=True)
        after = student.corrected(np.array(windows), np.array([shortlist.after(each)[:-1] for each in contexts]))
        for row, key in enumerate(batch):
            for number, column in asked[key]:
                found[number] = after.item(row, column)
    return found


class _Shortlist:
    """A table's distributions over some of its words."""

    def __init__(self, table: Table, ids: Array) -> None:
        self._table, self.others = table, len(ids)  # one more column takes whatever is written for the other words
        self.columns = np.full(len(table.vocabulary), self.others)
        self.columns[ids] = np.arange(len(ids))
        self._unigrams = np.append(table.unigrams[ids], np.float32(0))
        self.after = lru_cache(_KEPT_CONTEXTS)(self._after)

    def _after(self, context: tuple[int, ...]) -> Array:
        if not context:
            return self._unigrams
        p = self.after(context[1:])
        if listed := self._table.listed_after(list(context)):
            backoff, words, listed_probabilities = listed
            p = p * backoff
            p[self.columns.take(words)] = listed_probabilities
        return p
