"""Several languages at once: each one's own model, weighed by the chance that it is the one being written.

    P(word | history) = sum over languages of P(language | history) * P(word | history, language)

P(language | history) is the forward probability of a hidden Markov model (Rabiner 1989) whose states are the
languages. Each emits words by their frequency in it, and before each word the language may be chosen afresh.
"""

import copy
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self, override

import numpy as np

from swiftish.ngram.languages.tables import PLACES_SUFFIX, parts_of
from swiftish.ngram.listing import ABSENT
from swiftish.ngram.packing import Array
from swiftish.parameters import languages as fitted
from swiftish.predict.base.batch import Query
from swiftish.predict.base.model import Base
from swiftish.text.capitals import NO_STYLE, style
from swiftish.text.tokens import START, STOPS, is_word

_SURE = 0.9  # the chance at which a language is taken to be the one
_OWNED = 0.97  # of a word's uses in all the languages: it then tells the language by itself
_BORROWED = 0.1  # of a word's frequency in its own language: one that is this common here is at home


def open_base(path: Path) -> Base:
    """The base model of the table at this path."""
    return Multilingual(path, parts_of(path)) if path.with_suffix(PLACES_SUFFIX).exists() else Base(path)


class Part:
    """One language's model, asked in the ids of the joint vocabulary."""

    def __init__(self, path: Path, places: Array) -> None:
        self.base, self._places = Base(path), places.astype(np.intp)

    def place(self, id: int) -> int:
        """The word's id in this language, or ABSENT."""
        return int(self._places.item(id)) if 0 <= id < len(self._places) else ABSENT

    def style(self, id: int) -> int:
        return NO_STYLE if (place := self.place(id)) == ABSENT else style(self.base.table.vocabulary.form(place))

    def frequencies(self, ids: Array) -> Array:
        """Of words of the joint vocabulary."""
        places = self._places.take(ids)
        return np.where(places == ABSENT, 0, self.base.marginal.take(places))

    def distribution(self, history: list[int], weight: float) -> Array:
        """Times this weight. It lacks the little that belongs to words which were left to another language."""
        own = np.empty(len(self.base.table.vocabulary) + 1, np.float32)
        self.base.distribution(list(map(self.place, history)), own[:-1])
        own[ABSENT] = 0
        own *= weight
        return own.take(self._places)

    def probabilities(self, queries: Sequence[Query]) -> Array:
        own = [(list(map(self.place, history)), self.place(id)) for history, id in queries]
        found = iter(self.base.probabilities([query for query in own if query[1] != ABSENT]))
        return np.array([0 if id == ABSENT else next(found) for _, id in own])


class Multilingual(Base):
    """A mixture of languages. Its `table` is their fixed average: it numbers the words, and is what gets exported."""

    is_mixture = True

    def __init__(self, path: Path, parts: Mapping[str, tuple[Path, Array]]) -> None:
        super().__init__(path)
        self._codes, self._parts = list(parts), [Part(*part) for part in parts.values()]
        find = self.table.vocabulary.id
        self._start, self._stops = find(START), set(map(find, STOPS))
        self._opening = np.full(len(parts), 1 / len(parts))
        self._styles = lru_cache(1 << 14)(lambda id: [part.style(id) for part in self._parts])
        self._latest: tuple[list[int], Array] | None = None  # a history and its weights

    @override
    def after(self, earlier: list[int]) -> Self:
        following = copy.copy(self)
        following._opening, following._latest = self._forward(earlier), None
        return following

    @override
    def languages(self, history: list[int]) -> dict[str, float]:
        return dict(zip(self._codes, self._weights(history).tolist(), strict=True))

    @override
    def has_phrases(self, history: list[int]) -> bool:
        return self._likeliest(history).base.has_phrases([])

    @override
    def distribution(self, history: list[int], out: Array) -> None:
        out.fill(0)
        for part, weight in zip(self._parts, self._weights(history).tolist(), strict=True):
            out += part.distribution(history, weight)

    @override
    def probabilities(self, queries: Sequence[Query]) -> Array:
        by_language = np.column_stack([part.probabilities(queries) for part in self._parts])
        return np.array([self._weights(history) @ p for (history, _), p in zip(queries, by_language, strict=True)])

    @override
    def style(self, history: list[int], id: int) -> int:
        if len(set(styles := self._styles(id)) - {NO_STYLE}) < 2:
            return NO_STYLE
        chances = self._weights(history) * self._emissions(np.array([id]))[0]
        return styles[int(np.where(np.equal(styles, NO_STYLE), 0, chances).argmax())]

    @override
    def is_foreign(self, history: list[int], id: int) -> bool:
        return self._weights(history).max() > _SURE and self._likeliest(history).place(id) == ABSENT

    @override
    def is_stray(self, history: list[int], id: int) -> bool:
        weights, emission = self._weights(history), self._emissions(np.array([id]))[0]
        return bool(weights.max() > _SURE and emission[weights.argmax()] < fitted.QUOTED * emission.max())

    @override
    def keep_to_language(self, history: list[int], p: Array, earlier: Array, followers: list[Array]) -> None:
        weights = self._weights(history)
        # What followed two words, or one that no other language has, belongs here: people do mix languages.
        last = self._emissions(np.array(history[-1:]))[0]
        is_shared = last[weights.argmax()] < _OWNED * last.sum()
        meant = followers[1:2] if is_shared else followers[:1]
        strays = np.setdiff1d(np.concatenate([earlier, *followers[:1]]), np.concatenate([history, *meant]))
        strays = strays[(strays >= 0) & (strays < len(self.table.vocabulary))]
        emissions = self._emissions(strays)
        belonging = emissions @ weights / (emissions.max(axis=1) * weights.max())
        p[strays] *= np.clip(belonging / _BORROWED, fitted.STRAY_HABIT, 1)
        p /= np.einsum("i->", p)

    def _likeliest(self, history: list[int]) -> Part:
        return self._parts[int(self._weights(history).argmax())]

    def _weights(self, history: list[int]) -> Array:
        """P(the next word's language | history)."""
        latest = self._latest
        if latest is None or latest[0] != history:
            latest = self._latest = history.copy(), _switched(self._forward(history), fitted.SWITCH_UNANNOUNCED)
        return latest[1]

    def _forward(self, history: list[int]) -> Array:
        """P(the last word's language | history)."""
        chances, keys = self._opening, self.table.vocabulary.keys
        for id, emission in zip(history, self._emissions(np.array(history, np.intp)), strict=True):
            if id == self._start:
                chances = _switched(chances, fitted.SWITCH_AT_MESSAGE)
            elif id in self._stops:
                chances = _switched(chances, fitted.SWITCH_AT_STOP)
            elif 0 <= id < len(keys) and is_word(keys[id]):
                chances = _switched(chances, fitted.SWITCH_IN_SENTENCE) * emission
                chances /= chances.sum()
        return chances

    def _emissions(self, ids: Array) -> Array:
        """P(word | language), a row for each id. An id that is not the table's is alike in all."""
        is_listed = (ids >= 0) & (ids < len(self.table.vocabulary))
        frequencies = np.column_stack([part.frequencies(ids * is_listed) for part in self._parts])
        emissions: Array = frequencies * is_listed[:, None] + fitted.UNLISTED
        return emissions


def _switched(chances: Array, rate: float) -> Array:
    switched: Array = (1 - rate) * chances + rate / len(chances)
    return switched
