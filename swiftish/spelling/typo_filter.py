"""Telling the typos among the user's learned words from words of their own."""

from collections.abc import Iterator
from functools import lru_cache
from weakref import ref

import numpy as np

from swiftish.ngram.table import Table
from swiftish.personal.model import UserModel
from swiftish.predict.unknown.model import UnknownWordModel
from swiftish.spelling.candidates import NO_ACCENT
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.search import Search
from swiftish.spelling.spaces import splits
from swiftish.text.tokens import fold

# A typo that was made more than once is still one if the right word has so many uses, and so many
# times as many, and if it was not made twice in the last so many tokens.
FAMILIAR, FAR_MORE, LATELY = 1000, 200, 2000
ESTABLISHED = 3  # uses, before a word of the user's own can explain another
BENEFIT = 0.2  # a hidden word costs less than an offered typo, so a slip need only be this likely


class TypoFilter:
    """Tells whether a word that only the user has written is a typo, so that it is not offered back.

    It is asked in the middle of predictions, so it looks at no context.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._unknown = table, UnknownWordModel(table)
        self.search, self.errors = Search(table.vocabulary), ErrorModel(table.metadata.get("languages") or [])
        self._chance = self.errors.chance
        self._base_word = lru_cache(4096)(self._find_base_word)
        self._near_own_word = lru_cache(1024)(self._is_near_own_word)

    def is_typo(self, term: str, uses: int, user: UserModel) -> bool:
        """Whether a word that the base model lacks, with so many uses, is more likely a typo than a new word."""
        if uses < 2:
            return self._base_word(term) is not None or self._near_own_word(term, ref(user), user.version)
        if not user.segments or (meant := self._base_word(term)) is None:
            return False
        lately = np.count_nonzero(user.newest.ids[-LATELY:] == user.lexicon.id(term))
        return bool(lately < 2 and user.uses(meant) > max(FAMILIAR, uses * FAR_MORE))

    def _find_base_word(self, term: str) -> int | None:
        if len(fold(term)) < 2:
            return None
        unknown = self._unknown
        score, meant = max(self._explanations(term, BENEFIT * unknown.at_least(term)), default=(0.0, None))
        is_slip = score and score > BENEFIT * (unknown.chance(term) + unknown.respelled(term, self._table.unigrams))
        return meant if is_slip else None

    def _explanations(self, term: str, floor: float) -> Iterator[tuple[float, int]]:
        key, usual = fold(term), self._table.unigrams
        for rank, (id, word) in enumerate(self.search.suspects(key, 1 if len(key) < 7 else 2, usual, floor)):
            slips = 2 if len(key) > 6 and rank < 3 else 1  # working out two is slow
            yield usual.item(id) * (self._chance(word, key, slips) if word != key else NO_ACCENT * (key == term)), id
        for first, _, rate in splits(term, self._table):
            yield usual.item(first) * rate, first

    def _is_near_own_word(self, term: str, owner: ref[UserModel], _version: int) -> bool:
        user, key = owner(), fold(term)
        assert user is not None
        lexicon = user.lexicon
        for id in lexicon.own_starting_with(key[:2]) if len(key) > 3 else ():
            word = lexicon.term(id)
            if abs(len(word) - len(term)) < 2 and word != term and (rate := self._chance(fold(word), key, 1)):
                uses = user.uses(id)
                if uses >= ESTABLISHED and rate * uses / user.weights.sum() > self._unknown.chance(term):
                    return not term.startswith(word)  # that would be an ending
        return False
