"""The base model's probabilities of given words, many at once, without filling in the whole vocabulary for each."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import batched

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.predict.base.reader import Reader
from swiftish.predict.base.student import Student

BATCH = 96  # windows: enough for quick matrix products, and few enough to stay in the cache
_KEPT_CONTEXTS = 8
_THREADS = 2

type Query = tuple[list[int], int]  # a history, and the id of a word after it
type _Shown = tuple[tuple[int, ...], tuple[int, ...]]  # the table's context, and the student's window


class Batcher:
    """The student keeps its shortlist's total, so for any other word the table's figure is the answer."""

    def __init__(self, table: Table, reader: Reader, student: Student | None) -> None:
        self._table, self._reader, self._student = table, reader, student
        self._ids = student.shortlist if student else np.zeros(0, np.intp)
        self._others = len(self._ids)  # one more column takes whatever is written for the other words
        self._columns = np.full(len(table.vocabulary), self._others)
        self._columns[self._ids] = np.arange(len(self._ids))
        self._unigrams = np.append(table.unigrams[self._ids], np.float32(0))
        self._over_shortlist = lru_cache(_KEPT_CONTEXTS)(self._table_over_shortlist)

    def probabilities(self, queries: Sequence[Query], factors: Array | None = None) -> tuple[Array, Array]:
        """P(word | history) for each query; and with `factors`, Σ P(v | history) · factor(v) over all words v."""
        found, totals, reader = np.zeros(len(queries)), np.zeros(len(queries)), self._reader
        columns = self._columns.take([word for _, word in queries]).tolist()
        asked: dict[_Shown, list[int]] = {}  # the numbers of the queries that each answers
        for number, (history, word) in enumerate(queries):
            context = reader.context(history := reader.known(history))
            if columns[number] == self._others:
                found[number] = 10 ** self._table.log_probability(context, word)
            if columns[number] != self._others or factors is not None:
                asked.setdefault((tuple(context), tuple(reader.window(history))), []).append(number)
        rest = None if factors is None else _Rest(self._table, factors * (self._columns == self._others))
        for batch, after in self._corrected(sorted(asked, key=lambda shown: shown[0][::-1])):  # like contexts together
            for row, shown in enumerate(batch):
                for number in asked[shown]:
                    if columns[number] != self._others:
                        found[number] = after.item(row, columns[number])
            if rest and factors is not None:
                for shown, total in zip(batch, (after @ factors[self._ids]).tolist(), strict=True):
                    totals[asked[shown]] = total + rest.after(shown[0])
        return found, totals

    def _corrected(self, shown: list[_Shown]) -> Iterator[tuple[Sequence[_Shown], Array]]:
        """Batches, each with the shortlist's probabilities. The student works on a few while the next are made."""
        if not self._student:
            yield shown, np.zeros((len(shown), 0))
            return
        from concurrent.futures import Future, ThreadPoolExecutor  # slow to import, and the keyboard has no need of it

        waiting: deque[tuple[Sequence[_Shown], Future[Array]]] = deque()
        with ThreadPoolExecutor(_THREADS) as pool:  # NumPy lets go of the GIL
            for batch in batched(shown, BATCH, strict=False):
                contexts, windows = zip(*batch, strict=True)
                before = np.array([self._over_shortlist(context)[:-1] for context in contexts])
                waiting.append((batch, pool.submit(self._student.corrected, np.array(windows), before)))
                if len(waiting) > _THREADS:
                    oldest, after = waiting.popleft()
                    yield oldest, after.result()
            yield from ((batch, after.result()) for batch, after in waiting)

    def _table_over_shortlist(self, context: tuple[int, ...]) -> Array:
        if not context:
            return self._unigrams
        p = self._over_shortlist(context[1:])
        if listed := self._table.listed_after(list(context)):
            backoff, words, listed_probabilities = listed
            p = p * backoff
            p[self._columns.take(words)] = listed_probabilities
        return p


class _Rest:
    """Σ P(v | context) · factor(v) by a table: the shorter context's sum, put right for the words that are listed."""

    def __init__(self, table: Table, factors: Array) -> None:
        self._table, self._factors = table, factors
        self.after = lru_cache(_KEPT_CONTEXTS)(self._after)
        self._distribution = lru_cache(table.trie.order)(lambda context: table.distribution(list(context)))

    def _after(self, context: tuple[int, ...]) -> float:
        if not context:
            return float(self._table.unigrams @ self._factors)
        shorter = self.after(context[1:])
        if not (listed := self._table.listed_after(list(context))):
            return shorter
        backoff, words, p = listed
        backed_off = backoff * self._distribution(context[1:]).take(words)
        return backoff * shorter + float((p - backed_off) @ self._factors.take(words))
