"""Telling the typos among the user's learned words from words of their own."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from swiftish.predict.predictor import Predictor
from swiftish.spelling.candidates import NO_ACCENT, Candidates
from swiftish.spelling.novelty import Novelty
from swiftish.spelling.spaces import splits
from swiftish.text.tokens import fold

# A typo that was made more than once is still one if the right word has so many uses, and so many
# times as many, and if it was not made twice in the last so many tokens.
FAMILIAR, FAR_MORE, LATELY = 1000, 200, 2000
ESTABLISHED = 3  # uses, before a word of the user's own can explain another
BENEFIT = 0.2  # a hidden word costs less than an offered typo, so a slip need only be this likely


class Typos:
    """This is asked in the middle of predictions, so it looks at no context and leaves rapidfuzz alone."""

    def __init__(self, predictor: Predictor, candidates: Candidates, novelty: Novelty) -> None:
        self._predictor, self._table = predictor, predictor.base.table
        self._search, self._chance, self._novelty = candidates.search, candidates.slips.chance, novelty
        self._base_word = lru_cache(4096)(self._find_base_word)
        self._near_own_word = lru_cache(1024)(self._is_near_own_word)

    def is_slip(self, term: str, uses: int) -> bool:
        personal = self._predictor.personal
        if uses < 2:
            return self._base_word(term) is not None or self._near_own_word(term, id(personal), personal.version)
        if not personal.segments or (meant := self._base_word(term)) is None:
            return False
        lately = np.count_nonzero(personal.newest.ids[-LATELY:] == personal.lexicon.id(term))
        return bool(lately < 2 and personal.uses(meant) > max(FAMILIAR, uses * FAR_MORE))

    def _find_base_word(self, term: str) -> int | None:
        if len(fold(term)) < 2:
            return None
        novelty = self._novelty
        score, meant = max(self._explanations(term, BENEFIT * novelty.at_least(term)), default=(0.0, None))
        is_slip = score and score > BENEFIT * (novelty.chance(term) + novelty.respelled(term, self._table.unigrams))
        return meant if is_slip else None

    def _explanations(self, term: str, floor: float) -> Iterator[tuple[float, int]]:
        key, usual = fold(term), self._table.unigrams
        for rank, (id, word) in enumerate(self._search.suspects(key, 1 if len(key) < 7 else 2, usual, floor)):
            slips = 2 if len(key) > 6 and rank < 3 else 1  # working out two is slow
            yield usual.item(id) * (self._chance(word, key, slips) if word != key else NO_ACCENT * (key == term)), id
        for first, _, rate in splits(term, self._table):
            yield usual.item(first) * rate, first

    def _is_near_own_word(self, term: str, *_state: int) -> bool:
        personal, key = self._predictor.personal, fold(term)
        lexicon = personal.lexicon
        for id in lexicon.own_starting_with(key[:2]) if len(key) > 3 else ():
            word = lexicon.term(id)
            if abs(len(word) - len(term)) < 2 and word != term and (rate := self._chance(fold(word), key, 1)):
                uses = personal.uses(id)
                if uses >= ESTABLISHED and rate * uses / personal.weights.sum() > self._novelty.chance(term):
                    return not term.startswith(word)  # that would be an ending
        return False
