"""How likely a string is to be meant, though it is not one of the base model's words."""

import math
import re
from functools import cached_property, lru_cache

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.predict.unknown.morphology import POSSESSIVE, respellings, stems
from swiftish.predict.unknown.wordlist import Wordlist
from swiftish.text.tokens import fold, is_word

LONGEST = 100  # letters; the chance of more would underflow
UNKNOWN_SHARE = 0.02  # of English words, those that the base model lacks
UNLISTED = 0.004  # the share of English words that are on no list
UNLISTED_NAME = 5.0  # how much more of the names is
ARBITRARY = 1e-3  # and the share that are codes and the like, where any letter is as good as another
COMPOUND = 0.02  # of two words, beside their chance of meeting at random
CONTENT_WORD = 1e-4  # being commoner than this brings a word no more derivatives
OTHER_SCRIPT = 1e-5  # nothing is known of such words but those that the user has written
RAREST = 0.02  # in other languages: an unlisted word's chance, beside that of the base model's median word
# That a message opens in another language, and that the next word goes into or out of one.
OPENS_FOREIGN, INTO_FOREIGN, OUT_OF_FOREIGN = 1.5e-3, 3e-4, 0.05

_LAST_LATIN = "\u024f"
_ELIDED = re.compile("(?:[cdjlmnst]|qu)'(.+)")


class UnknownWordModel:
    """Gives a probability to any string, for Space's decision and for scoring sentences. It loads on first use."""

    def __init__(self, table: Table) -> None:
        languages = list(table.metadata.get("languages") or [])
        self._table, self._is_english, self._only_english = table, "en" in languages, languages == ["en"]
        self._foreignness = lru_cache(1024)(self._weigh_foreign)

    def chance(self, term: str, *, is_name: bool = False) -> float:
        """P(term), whatever comes before it."""
        if self._only_english and fold(term[:1]) > _LAST_LATIN:
            return OTHER_SCRIPT + 10.0 ** -len(term)
        chance = 0.0 if self._only_english else self._rarest
        if self._is_english:
            spelled = UNLISTED * self._list.spelled(fold(term)) * (UNLISTED_NAME if is_name else 1)
            chance += self._list.entry(term).english + spelled + ARBITRARY * 26.0 ** -len(term) + self._coined(term)
        return chance

    def log_probability(self, term: str) -> float:
        """ln P(term | the word is not one of the base model's). Add ln P(UNKNOWN | context) to it."""
        chance = self.chance(term) if self._is_english and len(term) < LONGEST else 0.0
        return min(math.log(chance / UNKNOWN_SHARE), 0.0) if chance else -(len(term) + 1) * math.log(26)

    def at_least(self, term: str) -> float:
        """A quick floor under `chance`."""
        return max(self._list.entry(term).english, 1e-12) if self._only_english else self._rarest

    def respelled(self, term: str, chances: Array) -> float:
        """P(term) as a playful spelling, given the chances of the plain words."""
        found = ((self._table.vocabulary.id(word), rate) for word, rate in respellings(term, self._is_english))
        return float(sum(chances.item(id) * rate for id, rate in found if id is not None))

    def is_only_a_name(self, term: str) -> bool:
        return self._is_english and (entry := self._list.entry(term)).is_name and entry.foreign < 30 * entry.english

    def foreign_odds(self, terms: list[str]) -> float:
        """The odds that the word after these is in a language that the base model lacks."""
        if not self._only_english:
            return 0.0
        odds = OPENS_FOREIGN
        for term in filter(is_word, terms):
            odds *= self._foreignness(term)
            share = odds / (1 + odds) * (1 - OUT_OF_FOREIGN) + INTO_FOREIGN
            odds = share / (1 - share)
        return odds

    def foreign_chance(self, term: str) -> float:
        """P(term), in such a language."""
        if elided := _ELIDED.fullmatch(term):
            return 0.05 * self.foreign_chance(elided[1])
        # The letter model knows English, so it is too sure that other spellings are unlikely.
        spelled: float = self._list.spelled(fold(term)) ** 0.75
        return 0.3 * self._list.entry(term.casefold()).foreign + 0.01 * spelled

    def _weigh_foreign(self, term: str) -> float:
        """How much a word speaks for another language. No single one settles it."""
        return min(self.foreign_chance(term) / (self._known(term) or self.chance(term) or 1), 300)

    def _coined(self, term: str) -> float:
        chance = 0.0
        for stem, rate in stems(term):
            chance += rate * (self._content(stem) or (self.chance(stem) if rate == POSSESSIVE else 0))
        for cut in range(3, len(term) - 2):
            if first := self._content(term[:cut]):
                # Many a slip can be read as two words, if one of them is short.
                chance += COMPOUND * first * self._content(term[cut:]) * (1 if 3 < cut < len(term) - 3 else 0.1)
        return chance

    def _known(self, term: str) -> float:
        id = self._table.vocabulary.id(term)
        return 0.0 if id is None else float(self._table.unigrams[id])

    def _content(self, term: str) -> float:
        return min(self._known(term), CONTENT_WORD)

    @cached_property
    def _list(self) -> Wordlist:
        return Wordlist()

    @cached_property
    def _rarest(self) -> float:
        return RAREST * float(np.quantile(self._table.unigrams[::97], 0.5, method="lower"))
