"""Every term that can be predicted: the base model's, then the user's own."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from swiftish.ngram.vocabulary import AFTER_EVERY_LETTER, Vocabulary
from swiftish.text.capitals import styled
from swiftish.text.tokens import END, START, fold


class Lexicon:
    """An id, once given, keeps its meaning. Those from `len(base)` up are the user's."""

    def __init__(self, base: Vocabulary, own: Iterable[str] = ()) -> None:
        self.base = base
        self.own, self._first_own = list(own), len(base)
        self.form = lru_cache(1 << 13)(self._form)  # the same few thousand are asked for on every key
        self._ids = {term: id for id, term in enumerate(self.own, len(base))}
        self._sorted: list[tuple[str, int]] = []  # own terms by folded spelling, brought up to date on demand
        self.start, self.end = self.add(START), self.add(END)

    def __len__(self) -> int:
        return self._first_own + len(self.own)

    def is_own(self, id: int) -> bool:
        return id >= self._first_own

    def id(self, term: str) -> int | None:
        return self._ids.get(term) or self.base.id(term)

    def add(self, term: str) -> int:
        if (id := self.id(term)) is None:
            id = self._ids[term] = len(self)
            self.own.append(term)
        return id

    def term(self, id: int) -> str:
        return self.own[id - self._first_own] if self.is_own(id) else self.base.term(id)

    def _form(self, id: int, style: int) -> str:
        return styled(self.term(id) if self.is_own(id) else self.base.form(id), style)

    def own_starting_with(self, key: str) -> list[int]:
        if (known := len(self._sorted)) < len(self.own):
            for row in sorted((fold(term), id) for id, term in enumerate(self.own[known:], len(self.base) + known)):
                self._sorted.insert(bisect_left(self._sorted, row), row)
        low, high = bisect_left(self._sorted, (key,)), bisect_left(self._sorted, (key + AFTER_EVERY_LETTER,))
        return [id for _, id in self._sorted[low:high]]
