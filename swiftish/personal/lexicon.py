"""Every term that can be predicted: the base model's, then the user's own, then those of one context."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import override

from swiftish.ngram.vocabulary import AFTER_EVERY_LETTER, Vocabulary
from swiftish.text.capitals import styled
from swiftish.text.tokens import END, START, fold


class Lexicon:
    """Terms and their ids. An id, once given, keeps its meaning. Those from `len(base)` up are the user's."""

    def __init__(self, base: Vocabulary, own: Iterable[str] = ()) -> None:
        self.base = base
        self.form = lru_cache(1 << 13)(self._form)  # the same few thousand are asked for on every key
        self._hold(own, len(base))
        self.start, self.end = self.add(START), self.add(END)

    def _hold(self, terms: Iterable[str], first: int) -> None:
        self.own, self.first = list(terms), first  # this layer's terms, and the id of the first of them
        self._base_size = len(self.base)
        self._ids = {term: id for id, term in enumerate(self.own, first)}
        self._sorted: list[tuple[str, int]] = []  # by folded spelling, brought up to date on demand
        self._sorted_ids: list[int] = []

    def __len__(self) -> int:
        return self.first + len(self.own)

    @property
    def layers(self) -> list[Lexicon]:
        """Those whose `own` terms it holds, the user's first. Lower ones outlive it, so their indexes can be kept."""
        return [self]

    def is_own(self, id: int) -> bool:
        """Whether the base model lacks it."""
        return id >= self._base_size

    def id(self, term: str) -> int | None:
        return self._ids.get(term) or self.base.id(term)

    def add(self, term: str) -> int:
        if (id := self.id(term)) is None:
            id = self._ids[term] = len(self)
            self.own.append(term)
        return id

    def term(self, id: int) -> str:
        return self.own[id - self.first] if id >= self.first else self.base.term(id)

    def _form(self, id: int, style: int) -> str:
        return styled(self.term(id) if self.is_own(id) else self.base.form(id), style)

    def own_starting_with(self, key: str) -> list[int]:
        """The terms beyond the base model's whose folded spelling starts like this."""
        return self.layer_starting_with(key)

    def layer_starting_with(self, key: str) -> list[int]:
        """The same, for this layer alone."""
        if (known := len(self._sorted)) < len(self.own):
            new = ((fold(term), id) for id, term in enumerate(self.own[known:], self.first + known))
            self._sorted = sorted([*self._sorted, *new])
            self._sorted_ids = list(map(itemgetter(1), self._sorted))
        low, high = bisect_left(self._sorted, (key,)), bisect_left(self._sorted, (key + AFTER_EVERY_LETTER,))
        return self._sorted_ids[low:high]


class Overlay(Lexicon):
    """A lexicon as it stands now, with further terms that it never gets to know of."""

    def __init__(self, below: Lexicon, own: Iterable[str] = ()) -> None:
        self.below, self.base, self.start, self.end = below, below.base, below.start, below.end
        self.form = self._form  # type: ignore[assignment]  # too short-lived for a cache
        self._hold(own, len(below))

    @property
    @override
    def layers(self) -> list[Lexicon]:
        return [*self.below.layers, self]

    @override
    def id(self, term: str) -> int | None:
        id = self._ids.get(term)
        if id is None and (id := self.below.id(term)) is not None and id >= self.first:
            return None  # added below since
        return id

    @override
    def term(self, id: int) -> str:
        return self.own[id - self.first] if id >= self.first else self.below.term(id)

    @override
    def _form(self, id: int, style: int) -> str:
        return styled(self.term(id), style) if id >= self.first else self.below.form(id, style)

    @override
    def own_starting_with(self, key: str) -> list[int]:
        return [id for id in self.below.own_starting_with(key) if id < self.first] + self.layer_starting_with(key)
