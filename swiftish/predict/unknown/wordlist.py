"""What people write in English besides the base model's words. corpora/spelling makes the file."""

import zlib
from bisect import bisect_left
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from swiftish.ngram.packing import unpack, unpack_strings
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.paths import DATA

PATH, FORMAT = DATA / "spelling.list", "swiftish spelling list 2"
STEPS = 10  # a chance is kept as a byte: so many steps for each power of ten below one
LETTERS, ORDER = " abcdefghijklmnopqrstuvwxyz'", 4  # the letter model's; a space stands for a word's edge
ORDINARY_SIZE, LARGE_SIZE = 60, 70  # SCOWL's: the larger the dictionary, the more obscure its words
SIZES = (0, ORDINARY_SIZE, LARGE_SIZE, 80, 95)  # 0 is for none
IS_NAME, IS_NOUN, IS_SHORTHAND = 8, 16, 32  # a term's flags; the bits below them are its place in SIZES
_SHARES = [0.0, *(10 ** (-step / STEPS) for step in range(1, 256))]  # by their bytes
_BUCKET_BITS = 21  # fingerprints that differ only in these are searched together


class Entry(NamedTuple):
    """What the lists say about a string."""

    written: float = 0.0  # its share of English text, whether it was meant or not
    foreign: float = 0.0  # its largest share of another language in the Latin script
    jargon: int = 0  # how many lists of programmers' words have it
    leaning: int = 0  # how many times its share doubles in programmers' prose
    flags: int = 0

    @property
    def size(self) -> int:
        """That of the smallest dictionary to have it."""
        return SIZES[self.flags % IS_NAME]


UNLISTED = Entry()


def fingerprint(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def codes(key: str) -> list[int]:
    """A word for the letter model, with its end. Other letters count as the apostrophe."""
    return [LETTERS.find(letter) % len(LETTERS) for letter in key + " "]


class Wordlist:
    """Half a million strings, kept as fingerprints, and in full the few of them that are sure enough to offer."""

    def __init__(self, path: Path = PATH) -> None:
        self._arrays, _ = unpack(path, FORMAT)
        self._prints, self._written, self._foreign, self._jargon, self._leaning, self._flags, self._letters = (
            self._arrays[name].data
            for name in ("prints", "written", "foreign", "jargon", "leaning", "flags", "letters")
        )
        edges = np.arange(0, 1 << 32, 1 << _BUCKET_BITS, dtype=np.uint32)
        self._buckets = [*self._arrays["prints"].searchsorted(edges).tolist(), len(self._prints)]
        self.shares = self._arrays["shares"]  # of English text, by the ids of `offered`
        self.entry = lru_cache(1 << 13)(self._entry)

    @cached_property
    def offered(self) -> Vocabulary:
        """Software terms, products, food, places and borrowed words."""
        return Vocabulary.from_arrays(self._arrays)

    @cached_property
    def phrases(self) -> frozenset[str]:
        """The pairs of words in borrowed phrases, such as `per se`."""
        return frozenset(unpack_strings(self._arrays["phrases"]))

    def spelled(self, key: str) -> float:
        """The chance that a word which is on no list has these letters."""
        letters, steps, place = self._letters, 0, 0
        for code in codes(key):
            place = (place * len(LETTERS) + code) % len(letters)
            steps += letters[place]
        return float(10 ** (-steps / STEPS))

    def _entry(self, term: str) -> Entry:
        bucket = (print := fingerprint(term)) >> _BUCKET_BITS
        row = bisect_left(self._prints, print, self._buckets[bucket], stop := self._buckets[bucket + 1])
        if row == stop or self._prints[row] != print:
            return UNLISTED
        written, foreign = _SHARES[self._written[row]], _SHARES[self._foreign[row]]
        return Entry(written, foreign, self._jargon[row], self._leaning[row], self._flags[row])
