"""Choose the words that the student reads and scores, and lay the examples out for it."""

from collections import Counter

import numpy as np
import torch
from torch import Tensor

from corpora.english.examples import Examples, stem
from corpora.english.teacher import can_write, embeddings
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.predict.base.reader import Reader
from swiftish.text.tokens import END, START, UNKNOWN

READ, SCORED = 12_000, 3072  # how many words the student tells apart in a history, and has a view on


class Course:
    """The examples, in the student's own numbering of words."""

    def __init__(self, examples: Examples, table: Table) -> None:
        vocabulary, size = table.vocabulary, len(table.vocabulary)
        start, end, unknown = map(vocabulary.id, (START, END, UNKNOWN))
        uses = np.bincount(examples.ids.ravel(), examples.chances.ravel(), size)
        uses += np.bincount(examples.written, minlength=size) / 4  # which is all that contractions get
        commonest = np.argsort(-uses, kind="stable")[: 2 * SCORED]
        # The teacher is no judge of a word that it could reach only by a detour.
        scored = commonest[can_write([vocabulary.form(id) for id in commonest])][:SCORED]
        stems = {id: stem(vocabulary.term(id)) for id in scored.tolist()}
        families = Counter(stems.values())
        self.shortlist = np.array(sorted(stems, key=lambda id: families[stems[id]] == 1))  # relatives first
        related = np.array([stems[id] for id in self.shortlist.tolist() if families[stems[id]] > 1])
        self.kin = torch.tensor(related[:, None] == related).float()

        uses = uses / uses.sum() + table.unigrams
        uses[[unknown, start, end]] = 3, 2, 1
        read = np.argsort(-uses, kind="stable")[:READ]
        self.rows = _numbering(read, size, others=0)
        self.inputs = embeddings([vocabulary.form(id) for id in read])
        self.outputs = embeddings([vocabulary.form(id) for id in self.shortlist])

        self.windows, self.logs, self.contexts = self.questions(examples.histories, table)
        columns = _numbering(self.shortlist, size, others=SCORED - 1)  # any will do, as those get no chance
        chances = examples.chances * np.isin(examples.ids, self.shortlist)
        self.answers = [torch.from_numpy(x) for x in (columns[examples.ids], chances, columns[examples.written])]

    def questions(self, histories: list[list[int]], table: Table) -> tuple[Tensor, Tensor, Tensor]:
        """Each history's window; the table's logarithms after each distinct context; each history's context."""
        reader = Reader(table)
        numbers: dict[tuple[int, ...], int] = {}
        contexts = [numbers.setdefault(tuple(reader.context(history)), len(numbers)) for history in histories]
        logs, p = torch.empty(len(numbers), SCORED, dtype=torch.half), np.empty_like(table.unigrams)
        for context, number in numbers.items():
            logs[number] = torch.from_numpy(np.log(table.distribution(list(context), p)[self.shortlist]))
        windows = self.rows[np.array([reader.window(history) for history in histories], np.int32)]
        return torch.from_numpy(windows), logs, torch.tensor(contexts)


def _numbering(ids: Array, size: int, others: int) -> Array:
    numbers = np.full(size, others)
    numbers[ids] = np.arange(len(ids))
    return numbers
