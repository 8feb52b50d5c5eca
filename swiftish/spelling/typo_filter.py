"""Telling the typos among the user's learned words from words of their own."""

from functools import lru_cache
from weakref import ref

import numpy as np

from swiftish.parameters import spelling as fitted
from swiftish.personal.model import UserModel
from swiftish.predict.unknown.morphology import respellings
from swiftish.spelling.error_model import Slip, chance
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.literal import Literal
from swiftish.spelling.readings import Reading
from swiftish.spelling.spaces import splits
from swiftish.text.tokens import fold

# A typo that was made more than once is still one if the right word has so many uses, and so many
# times as many, and if it was not made twice in the last so many tokens.
FAMILIAR, FAR_MORE, LATELY = 1000, 200, 2000
SUSPECTS = 3  # the most words that are tried as what was meant


class TypoFilter:
    """Tells whether a word that only the user has written is a typo, so that it is not offered back.

    It is asked in the middle of predictions, so it looks at no context.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._table, self._errors = knowledge, knowledge.table, knowledge.errors
        self._base_word = lru_cache(1 << 16)(self._find_base_word)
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
        """The base model's word that it is likely to be a slip of, if there is one."""
        if len(fold(term)) < 2:
            return None
        unknown, find, usual = self._knowledge.unknown, self._table.vocabulary.id, self._table.unigrams
        plain = ((find(word), rate) for word, rate in respellings(term, unknown.is_english))
        literal = Literal(
            len(term),
            related=tuple((usual.item(id), rate) for id, rate in plain if id is not None),
            traits=unknown.traits(term),
            rates=("MISSPELLING",) if self._errors.listed(term) else (),
        )
        readings = self._readings(term, literal.floor(fitted.HIDDEN_SLIP))
        best = max(readings, key=Reading.score, default=None)
        return best.ids[0] if best and best.score() > fitted.HIDDEN_SLIP * literal.score(readings) else None

    def _readings(self, term: str, floor: float) -> list[Reading]:
        key, vocabulary, usual = fold(term), self._table.vocabulary, self._table.unigrams
        listed, found = self._errors.listed(key), []
        near = {id for _, id, _ in sorted(self._knowledge.search.base.near(key, usual, floor))[-SUSPECTS:]}
        for id in near | {id for word in listed if (id := vocabulary.id(word)) is not None}:
            word, share = vocabulary.keys[id], usual.item(id)
            found.append(
                Reading(word, (id,), share, share, slips=self._errors.slips(word, key), is_listed=word in listed)
            )
        for id in vocabulary.starting_with(key)[:4]:
            if vocabulary.keys[id] == term:
                found.append(Reading(term, (id,), usual.item(id), usual.item(id), ("NO_ACCENT",)))
        for id, _, following, kind in splits(term, self._table):
            found.append(Reading(term, (id,), share := usual.item(id) * following, share, slips=(Slip(kind),)))
        return found

    def _is_near_own_word(self, term: str, owner: ref[UserModel], _version: int) -> bool:
        """Whether it is likely to be a slip of one of the user's established words. The version only keys the cache."""
        user, key = owner(), fold(term)
        assert user is not None
        for id in user.lexicon.own_starting_with(key[:2]) if len(key) > 3 else ():
            word = user.lexicon.term(id)
            is_near = abs(len(word) - len(term)) < 2 and self._errors.distance(fold(word), key) == 1
            if is_near and (uses := user.uses(id)) >= fitted.ESTABLISHED:
                slipped = chance(self._errors.slips(fold(word), key)) * uses / user.weights.sum()
                if slipped > self._knowledge.unknown.traits(term).chance():
                    return not term.startswith(word)  # that would be an ending
        return False
