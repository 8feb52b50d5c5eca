"""How likely a string is to be meant, though it is not one of the base model's words.

Its chance is a sum over the ways in which it may have come about: it is on a list, it is made of known parts, it only
looks like a word, or it is a code. Jargon and coinages count for more in technical text.
"""

import math
import re
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from swiftish.ngram.table import Table
from swiftish.parameters import spelling as fitted
from swiftish.predict.unknown.morphology import host, stems
from swiftish.predict.unknown.wordlist import IS_SHORTHAND, LARGE_SIZE, ORDINARY_SIZE, UNLISTED, Entry, Wordlist
from swiftish.text.tokens import fold, is_word

LONGEST = 100  # letters; the chance of more would underflow
TELL_LANGUAGE = 6  # the last so many tokens

_LAST_LATIN = "\u024f"
_ELIDED = re.compile("(?:[cdjlmnst]|qu)'(.+)")
_OF_CODE = frozenset("`_={}\\|<>")


class Traits(NamedTuple):
    """What is known of a string, whatever comes before it."""

    other: float = 0.0  # its chance by what is not English
    entry: Entry = UNLISTED
    letters: float = 0.0  # the letter model's chance
    code: float = 0.0  # the chance of so many letters at random
    stems: float = 0.0  # the shares of the words that it may be derived from
    tagged: float = 0.0  # the shares of the words that it is with one letter before or after
    # The products of the shares of two words that it may be made of, the shorter with two, three or more letters.
    tiny_parts: float = 0.0
    short_parts: float = 0.0
    parts: float = 0.0
    has_clitic: bool = False  # and so the traits are those of the word before it

    def chance(self, technical: float = 0.0, suspicion: float = 0.0, unlisted: float = 1.0) -> float:
        """P(the string is meant).

        `technical` is the chance that the text is so, `suspicion` the odds that a use of the string in other people's
        text is a slip, and `unlisted` how many more than usual of such strings are on no list.
        """
        entry = self.entry
        listed = fitted.WRITTEN * entry.written / (1 + min(suspicion, fitted.MOST_SUSPICION))
        if entry.flags:
            listed += _vouched(entry.size) + fitted.SHORTHAND * bool(entry.flags & IS_SHORTHAND)
        jargon = fitted.JARGON * entry.jargon**fitted.JARGON_POWER * (1 + technical * fitted.TECHNICAL_JARGON)
        coined = (
            fitted.ARBITRARY * self.code
            + fitted.AFFIXED * self.stems
            + fitted.COMPOUND * self.parts
            + fitted.SHORT_COMPOUND * self.short_parts
            + (fitted.TINY_COMPOUND * self.tiny_parts + fitted.TAGGED * self.tagged) * technical
        ) * (1 + technical * fitted.TECHNICAL_COINAGE)
        wordlike = fitted.UNLISTED * unlisted * 1e-8 * (self.letters / 1e-8) ** fitted.LETTERS_POWER
        return float(self.other + listed + jargon + coined + wordlike) * (fitted.POSSESSIVE if self.has_clitic else 1)


def _vouched(size: int) -> float:
    if size > LARGE_SIZE:
        return fitted.IN_HUGE_DICTIONARY
    return fitted.IN_LARGE_DICTIONARY if size > ORDINARY_SIZE else fitted.IN_DICTIONARY if size else 0.0


def technical_chance(leaning: int) -> float:
    """That a text is technical, if its words are together 2 ^ `leaning` times as common in such text."""
    odds: float = fitted.TECHNICAL_ODDS * 2 ** (leaning * fitted.TECHNICAL_POWER)
    return odds / (1 + odds)


class UnknownWordModel:
    """Gives a probability to any string, for Space's decision and for scoring sentences. It loads on first use."""

    def __init__(self, table: Table) -> None:
        languages = list(table.metadata.get("languages") or [])
        self._table, self.is_english, self._only_english = table, "en" in languages, languages == ["en"]
        self.traits = lru_cache(1024)(self._traits)
        self._foreignness = lru_cache(1 << 13)(self._weigh_foreign)

    @cached_property
    def wordlist(self) -> Wordlist:
        return Wordlist()

    def entry(self, term: str) -> Entry:
        return self.wordlist.entry(term) if self.is_english else UNLISTED

    def log_probability(self, term: str) -> float:
        """ln P(term | the word is not one of the base model's). Add ln P(UNKNOWN | context) to it."""
        chance = self.traits(term).chance() if self.is_english and len(term) < LONGEST else 0.0
        return min(math.log(chance / fitted.UNKNOWN_SHARE), 0.0) if chance else -(len(term) + 1) * math.log(26)

    def leaning(self, terms: list[str]) -> int:
        """How many times the chance of these terms doubles if the text is technical."""
        return sum(3 if term in _OF_CODE else self.entry(term).leaning for term in terms)

    def foreign_odds(self, terms: list[str]) -> float:
        """The odds that the word after these is in a language that the base model lacks."""
        if not self._only_english:
            return 0.0
        odds = fitted.OPENS_FOREIGN
        for term in filter(is_word, terms[-TELL_LANGUAGE:]):
            odds *= self._foreignness(term)
            share = odds / (1 + odds) * (1 - fitted.OUT_OF_FOREIGN) + fitted.INTO_FOREIGN
            odds = share / (1 - share)
        return odds

    def foreign_chance(self, term: str) -> float:
        """P(term), in such a language."""
        if elided := _ELIDED.fullmatch(term):
            return 0.05 * self.foreign_chance(elided[1])
        # The letter model knows English, so it is too sure that other spellings are unlikely.
        spelled: float = self.wordlist.spelled(fold(term)) ** 0.75
        return 0.3 * self.entry(term.casefold()).foreign + 0.01 * spelled

    def _traits(self, term: str) -> Traits:
        if self._only_english and fold(term[:1]) > _LAST_LATIN:
            return Traits(fitted.OTHER_SCRIPT + 10.0 ** -len(term))
        other = 0.0 if self._only_english else self._rarest
        if not self.is_english:
            return Traits(other)
        if noun := host(term):
            known = min(self._known(noun), fitted.CONTENT_WORD)
            return (Traits(known) if known else self.traits(noun))._replace(has_clitic=True)
        parts = dict.fromkeys(range(1, 5), 0.0)  # by the length of the shorter
        for cut in range(1, len(term)) if len(term) > 4 else ():
            shorter, longer = (term[:cut], term[cut:]) if 2 * cut <= len(term) else (term[cut:], term[:cut])
            if len(longer) > 2 and (share := self._as_part(longer)):
                parts[min(len(shorter), 4)] += share * (self._as_part(shorter) if len(shorter) > 1 else 1)
        return Traits(
            other + fitted.ACCENTED * (self._only_english and not term.isascii()),
            self.entry(term),
            self.wordlist.spelled(fold(term)),
            26.0 ** -len(term),
            sum(map(self._as_part, stems(term))),
            tagged=parts[1],
            tiny_parts=parts[2],
            short_parts=parts[3],
            parts=parts[4],
        )

    def _as_part(self, term: str) -> float:
        """How readily a word goes into others: by its share of English, or of programmers' names."""
        if (entry := self.wordlist.entry(term)) is UNLISTED:  # nearly always
            return 0.0
        share = entry.written * (entry.size == ORDINARY_SIZE) + fitted.CONTENT_WORD * (entry.jargon / 20) ** 2
        return min(share, fitted.CONTENT_WORD)

    def _weigh_foreign(self, term: str) -> float:
        """How much a word speaks for another language. No single one settles it."""
        return min(self.foreign_chance(term) / (self._known(term) or self.traits(term).chance() or 1), 300)

    def _known(self, term: str) -> float:
        id = self._table.vocabulary.id(term)
        return 0.0 if id is None else float(self._table.unigrams[id])

    @cached_property
    def _rarest(self) -> float:
        return fitted.RAREST * float(np.quantile(self._table.unigrams[::97], 0.5, method="lower"))
