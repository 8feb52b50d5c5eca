"""What people write in English besides the base model's words. corpora/spelling.py makes the file."""

import zlib
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

from swiftish.ngram.packing import unpack
from swiftish.paths import DATA

PATH, FORMAT = DATA / "spelling.list", "swiftish spelling list 1"
STEPS = 10  # a chance is kept as a byte: so many steps for each power of ten below one
LETTERS, ORDER = " abcdefghijklmnopqrstuvwxyz'", 4  # the letter model's; a space stands for a word's edge
_CHANCES = [10 ** (-step / STEPS) for step in range(256)]


class Entry(NamedTuple):
    english: float = 0.0  # its share of English text, where it was meant
    foreign: float = 0.0  # its largest share of another language in the Latin script
    is_name: bool = False  # the dictionaries have it only with a capital


def fingerprint(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def codes(key: str) -> list[int]:
    """A word for the letter model, with its end. Other letters count as the apostrophe."""
    return [LETTERS.find(letter) % len(LETTERS) for letter in key + " "]


class Wordlist:
    """Words are never offered from here, so only their fingerprints are kept."""

    def __init__(self, path: Path = PATH) -> None:
        arrays, _ = unpack(path, FORMAT)
        self._prints, self._english, self._foreign, self._names, self._letters = (
            arrays[name].data for name in ("prints", "english", "foreign", "names", "letters")
        )

    def entry(self, term: str) -> Entry:
        row = bisect_left(self._prints, print := fingerprint(term))
        if row == len(self._prints) or self._prints[row] != print:
            return Entry()
        english, foreign = self._english[row], self._foreign[row]
        return Entry(english and _CHANCES[english], foreign and _CHANCES[foreign], bool(self._names[row]))

    def spelled(self, key: str) -> float:
        """The chance that a word which is on no list has these letters."""
        chance, place = 1.0, 0
        for code in codes(key):
            place = (place * len(LETTERS) + code) % len(self._letters)
            chance *= _CHANCES[self._letters[place]]
        return chance
