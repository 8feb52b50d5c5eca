"""What Swiftish knows of the language before it knows the user."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.predict.base.batch import Batcher, Query
from swiftish.predict.base.reader import Reader
from swiftish.predict.base.student import Student
from swiftish.text.capitals import NO_STYLE

_REMEMBERED = 256  # at 12 KB each


class Base:
    """A back-off table and, for the built-in English, the student that was trained to correct it."""

    is_mixture = False  # of several languages

    def __init__(self, path: Path = ENGLISH) -> None:
        self.table = Table.load(path)
        self._reader = Reader(self.table)
        self._student = Student.beside(path, self.table)
        self._corrected: dict[tuple[int, ...], Array] = {}  # the student's latest answers, by history

    @cached_property
    def marginal(self) -> Array:
        """P(word), whatever comes before it."""
        return self._student.marginal if self._student else self.table.unigrams

    def after(self, earlier: list[int]) -> Self:
        """The model for a message that follows these ids, which only tell it what language to expect."""
        return self

    def languages(self, history: list[int]) -> dict[str, float]:
        """The chance that the next word is in each language, by its code."""
        codes = self.table.metadata.get("languages") or []
        return {code: 1 / len(codes) for code in codes}

    def has_phrases(self, history: list[int]) -> bool:
        """Whether it knows what follows what in the language being written, or only how common words are."""
        return self.table.trie.order > 1

    def distribution(self, history: list[int], out: Array) -> None:
        """Fill `out` with P(word | history) for each of the table's ids.

        The history is the end of the message so far, with START where it began. Ids that are not the
        table's stand for unknown words.
        """
        history = self._reader.known(history)
        self.table.distribution(self._reader.context(history), out)
        if student := self._student:
            if (after := self._corrected.get(key := tuple(history))) is None:
                if len(self._corrected) >= _REMEMBERED:
                    del self._corrected[next(iter(self._corrected))]
                after = self._corrected[key] = student.corrected(self._reader.window(history), out[student.shortlist])
            out[student.shortlist] = after

    def probabilities(self, queries: Sequence[Query]) -> Array:
        """What `distribution` gives for one word after each history. Many at once cost far less."""
        return self._batcher.probabilities(queries)[0]

    def rescaled(self, queries: Sequence[Query], factors: Array) -> tuple[Array, Array]:
        """The same times each word's factor, and the sum of such products over all words. For one language only."""
        found, totals = self._batcher.probabilities(queries, factors)
        return found * factors.take([word for _, word in queries]), totals

    @cached_property
    def _batcher(self) -> Batcher:
        return Batcher(self.table, self._reader, self._student)

    def style(self, history: list[int], id: int) -> int:
        """The capitals that a word has here, if they depend on the language, as those of `Problem` do."""
        return NO_STYLE

    def is_foreign(self, history: list[int], id: int) -> bool:
        """Whether only a language that is not being written has this word, as with `im` in English text."""
        return False

    def is_stray(self, history: list[int], id: int) -> bool:
        """Whether the word is another language's, even if the one being written has it from titles and quotations."""
        return False

    def keep_to_language(self, history: list[int], p: Array, earlier: Array, followers: list[Array]) -> None:
        """Take out of `p`, in place, most of what the user's habits in another language have put into it.

        `earlier` is the text before this message, and `followers` what they wrote after the last word, the last
        two, and so on.
        """
