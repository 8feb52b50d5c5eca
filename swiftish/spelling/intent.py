"""How likely a string is to be just what the user meant, though it is not one of the base model's words."""

import re
from functools import cached_property

import numpy as np

from swiftish.ngram.table import Table
from swiftish.spelling.wordlist import Wordlist
from swiftish.text.tokens import fold, is_word

UNLISTED = 0.004  # the share of English words that are on no list
RAREST = 0.05  # in other languages, an unlisted word's chance beside that of the base model's middling words
AFFIXED, POSSESSIVE, COMPOUND, STRETCHED, CLIPPED = 3e-4, 0.02, 0.02, 0.01, 0.003
CONTENT_WORD = 1e-4  # a commoner word than this makes no more new ones for it
INTO_FOREIGN, OUT_OF_FOREIGN, FOREIGN_UNLISTED = 3e-4, 0.05, 0.3

_PREFIX = re.compile("(?:un|re|de|pre|non|sub|mis|dis|over|under|anti|auto|multi|inter|semi|super|co)(.{4,})")
_SUFFIXES = ("s", "ed", "ing", "er", "ers", "ly", "y", "ish", "ness", "less", "able", "ify", "ize", "ise")
_RUN = re.compile(r"(.)\1{2,}")
_STRESSED_DOUBLE = re.compile(r"([aeiouy])\1\1|(.)\2\2(?:\2|$)")


class Intent:
    def __init__(self, table: Table, languages: list[str]) -> None:
        self._table, self._is_english, self._only_english = table, "en" in languages, languages == ["en"]

    def chance(self, term: str) -> float:
        """P(term), whatever comes before it."""
        chance = self._stretched(term) + (0 if self._only_english else self._rarest)
        if self._is_english:
            chance += self._list.entry(term).english + UNLISTED * self._list.spelled(fold(term)) + self._coined(term)
        return chance

    def is_name(self, term: str) -> bool:
        """Whether it is only ever a name."""
        return self._is_english and (entry := self._list.entry(term)).is_name and entry.foreign < 30 * entry.english

    def foreign_odds(self, terms: list[str]) -> float:
        """The odds that the word after these is in a language that the base model lacks."""
        odds = INTO_FOREIGN if self._only_english else 0.0
        for term in filter(is_word, terms if odds else ()):
            english = self._known(term) or self.chance(term)
            odds *= min(self.foreign_chance(term) / max(english, 1e-200), 300)
            share = odds / (1 + odds) * (1 - OUT_OF_FOREIGN) + INTO_FOREIGN
            odds = share / (1 - share)
        return odds

    def foreign_chance(self, term: str) -> float:
        # The letter model knows English, so it is too sure that other spellings are unlikely.
        return 0.3 * self._list.entry(term).foreign + FOREIGN_UNLISTED * 0.02 * self._list.spelled(fold(term)) ** 0.8

    def _coined(self, term: str) -> float:
        """As a word made from others: Zorblax's, unmute, textarea, goin."""
        stem, _, clitic = term.rpartition("'")
        if clitic in ("s", "ll", "d", "ve", "re") and stem.isalpha():
            return (POSSESSIVE if clitic == "s" else AFFIXED) * (self._content(stem) or self.chance(stem))
        stems = [term[: -len(suffix)] for suffix in _SUFFIXES if term.endswith(suffix) and _fits(term, suffix)]
        if prefixed := _PREFIX.fullmatch(term):
            stems.append(prefixed[1])
        chance = AFFIXED * sum(map(self._content, stems))
        for cut in range(4, len(term) - 3):
            if first := self._content(term[:cut]):
                chance += COMPOUND * first * self._content(term[cut:])
        return chance + (CLIPPED * self._known(term + "g") if term.endswith("in") and len(term) > 3 else 0)

    def _stretched(self, term: str) -> float:
        """As a word drawn out for effect. Three of a consonant, inside a word that has two, are a slip."""
        if not _RUN.search(term):
            return 0.0
        doubled = self._known(_RUN.sub(r"\1\1", term)) if _STRESSED_DOUBLE.search(term) else 0
        return STRETCHED * (
            doubled
            + self._known(_RUN.sub(r"\1", term))
            + self._known(re.sub(r"(.)\1+", r"\1", term)) * bool(doubled == 0 and _STRESSED_DOUBLE.search(term))
        )

    def _known(self, term: str) -> float:
        id = self._table.vocabulary.id(term)
        return 0.0 if id is None else self._table.unigrams.item(id)

    def _content(self, term: str) -> float:
        return min(self._known(term), CONTENT_WORD)

    @cached_property
    def _list(self) -> Wordlist:
        return Wordlist()

    @cached_property
    def _rarest(self) -> float:
        return RAREST * float(np.median(self._table.unigrams[::97]))


def _fits(term: str, suffix: str) -> bool:
    """Whether English would add the suffix to this stem without changing it."""
    stem = term[: -len(suffix)]
    if suffix == "s":
        return len(stem) > 2 and not re.search("(?:[sxz]|[cs]h|[^aeiou]y|ed|ing)$", stem)
    return len(stem) > 3 and (suffix[0] not in "aeiy" or not re.search("(?:e|[^aeiou][aeiou][^aeiouwxy])$", stem))
