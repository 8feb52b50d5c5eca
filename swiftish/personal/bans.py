"""Forgotten words and phrases, remembered only as salted hashes."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from swiftish.errors import SwiftishError
from swiftish.text.gaps import Span, with_gaps
from swiftish.text.tokens import fold, spans, tokenize

_MANY = 1000  # texts


class Ban(NamedTuple):
    """One forgotten word or phrase. It can be recognised, but not read."""

    length: int  # in words
    hint: int  # ten bits of the last word's checksum, so that most words need no hashing
    salt: str
    digest: str

    @classmethod
    def of(cls, phrase: str) -> Self:
        if not (words := words_of(phrase)):
            raise SwiftishError(f"there is no word in '{phrase}'")
        salt = os.urandom(16).hex()
        return cls(len(words), _hint(words[-1]), salt, _digest(salt, words))

    def is_on(self, words: Sequence[str]) -> bool:
        return _digest(self.salt, words) == self.digest

    def ends(self, words: Sequence[str], last: str) -> bool:
        """Whether the words end with it, taking `last` for the last. It may start after an apostrophe."""
        first, *others = [*words[-self.length : -1], last]
        return any(self.is_on([form, *others]) for form in (_forms(first) if others else [first]))


class Bans:
    """Finds everything that has been forgotten in a text."""

    def __init__(self, bans: Iterable[Ban] = ()) -> None:
        self.all = list(bans)
        self.longest = max((ban.length for ban in self.all), default=0)
        self._by_hint: dict[int, list[Ban]] = {}
        for ban in self.all:
            self._by_hint.setdefault(ban.hint, []).append(ban)
        self._suspect = lru_cache(1 << 17)(self._may_end_a_ban)

    def __bool__(self) -> bool:
        return bool(self.all)

    def ending(self, words: Sequence[str]) -> list[Ban]:
        """The bans that these words, as `words_of` gives them, end with."""
        lasts = _forms(words[-1]) if words else ()
        return [ban for last in lasts for ban in self._by_hint.get(_hint(last), ()) if ban.ends(words, last)]

    def censor(self, text: str) -> str:
        """The text with a gap in place of each forgotten word or phrase."""
        return with_gaps(text, self.find(text))

    def censor_all(self, texts: Sequence[str]) -> list[str]:
        """The same for each of many. Only those with a suspect chunk are read."""
        if not self.all or len(texts) < _MANY:
            return list(map(self.censor, texts))
        import numpy as np  # the app draws its first frame without it

        from swiftish.text.numbering import END, Numbering

        numbering, is_suspect, censored, done = Numbering(), bytearray(), list(texts), 0
        for numbers in numbering.numbers(texts):
            is_suspect.extend(map(self._may_end_a_ban, numbering.chunks[len(is_suspect) :]))
            ends, suspects = np.flatnonzero(numbers == END), np.flatnonzero(np.take(is_suspect, numbers))
            for place in np.unique(done + ends.searchsorted(suspects)).tolist():
                censored[place] = self.censor(texts[place])
            done += len(ends)
        return censored

    def find(self, text: str) -> Iterator[Span]:
        if self.all and any(map(self._suspect, text.split())):
            places = [(start, stop) for start, stop in spans(text) if text[start].isalnum()]
            words = [_plain(text[start:stop]) for start, stop in places]
            for last, (_, stop) in enumerate(places):
                for ban in self.ending(words[max(0, last + 1 - self.longest) : last + 1]):
                    yield places[last + 1 - ban.length][0], stop

    def _may_end_a_ban(self, chunk: str) -> bool:
        return any(_hint(form) in self._by_hint for word in words_of(chunk) for form in _forms(word))


def words_of(text: str) -> list[str]:
    """A ban holds whatever the capitals, accents and punctuation, and for the possessive too."""
    return [_plain(token) for token in tokenize(text) if token[0].isalnum()]


def _plain(token: str) -> str:
    return fold(token).removesuffix("'s")


def _forms(word: str) -> list[str]:
    """The word, and the words that apostrophes join in it.

    >>> _forms("d'arcy'll"), _forms("don't")
    (["d'arcy'll", 'arcy'], ["don't"])
    """
    if word.endswith("."):  # a short form, such as Fig.
        return [word, word[:-1]]
    if "'" not in word or word.endswith("n't"):
        return [word]
    return [word, *{part for part in word.split("'") if len(part) > 1} - {"ll", "re", "ve", "qu"}]


def _hint(word: str) -> int:
    return zlib.crc32(word.encode()) & 1023


def _digest(salt: str, words: Sequence[str]) -> str:
    from hashlib import blake2b  # slow to import, and most profiles have no ban

    return blake2b(" ".join([salt, *words]).encode(), digest_size=16).hexdigest()
