"""How likely a word is to be typed as some other string.

This is the error model of a noisy channel, with rules from letters to letters as in Brill and Moore (2000):

    P(typed | word) = Π (the rate of the slip's kind + LEARNED × its rate in a list of misspellings ^ LEARNED_POWER)

over the likeliest series of slips that is as short as can be. The first term is the fingers', the second the speller's.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.spelling.layouts import neighbours
from swiftish.spelling.misspellings import Misspellings

_VOWELS = frozenset("aeiouy")
_SOUNDS = {
    "ph": "f",
    "(?:[stc]i|sh|ch)(?=[aeiou])|sh|ch": "S",
    "c(?=[eiy])|z": "s",
    "[cq]": "k",
    "x": "ks",
    "d?g(?=[eiy])": "j",
}
_SPELLING = re.compile("|".join(f"({spelling})" for spelling in _SOUNDS))
_UNHEARD = re.compile(r"(?<=.)(?:[aeiouyhw']|gh)|(.)(?=\1)")


class Slip(NamedTuple):
    """Some letters typed in place of others."""

    kind: str  # the name of its rate in parameters/spelling.py
    at: int = 1  # where in the word
    meant: str = ""
    hit: str = ""
    learned: float | None = 0.0  # its rate in the list of misspellings; None in a language that has no list


def chance(slips: Sequence[Slip]) -> float:
    """That a word is typed with just these slips."""
    total = 1.0
    for kind, at, _, _, learned in slips:
        rate: float = getattr(fitted, kind) * (1 if at else fitted.FIRST_LETTER)
        if learned is None:
            total *= rate * fitted.WITHOUT_LIST
        else:
            total *= rate + fitted.LEARNED * learned**fitted.LEARNED_POWER
    return total * fitted.ANOTHER ** (len(slips) - 1) if slips else total


@lru_cache(1024)
def sound(word: str) -> str:
    """Roughly the consonants that are heard in an English word, as Metaphone has them.

    >>> sound("physics") == sound("fizzix"), sound("physics") == sound("fissures")
    (True, False)
    """
    sounds = list(_SOUNDS.values())
    return _UNHEARD.sub("", _SPELLING.sub(lambda match: sounds[(match.lastindex or 0) - 1], word))


class ErrorModel:
    """Works out which slips make a word into a typed string. Both come folded.

    >>> [(slip.kind, slip.meant, slip.hit) for slip in ErrorModel(["en"]).slips("morning", "mronimg")]
    [('SWAP', 'or', 'ro'), ('CHANGE_BESIDE', 'n', 'm')]
    """

    def __init__(self, languages: Sequence[str]) -> None:
        self._beside, self._above = neighbours(languages)
        self._is_english = "en" in languages
        self.listed = lru_cache(64)(self._listed)
        self.slips = lru_cache(1 << 13)(self._slips)  # people type the same beginnings again and again

    def _listed(self, term: str) -> list[str]:
        """The words that this is a well-known misspelling of."""
        return self._list.meant(term) if self._is_english else []

    def _slips(self, word: str, typed: str, *, unfinished: bool = False) -> tuple[Slip, ...]:
        """None if they are alike. If `unfinished`, the one slip that gives a start of the word, if there is one."""
        if not unfinished:
            return self._align(word, typed, 0, 0, self.distance(word, typed))
        i, j = _skip_alike(word, typed, 0, 0)
        found = [
            (self._slip(kind, word, i, meant, hit),)
            for kind, meant, hit in (self._single(word, typed, i, j) if j < len(typed) else ())
            if word.startswith(typed[j + len(hit) :], i + len(meant))
        ]
        return max(found, key=chance, default=())

    def _align(self, word: str, typed: str, i: int, j: int, distance: int) -> tuple[Slip, ...]:
        """From these places on, where they are so many edits apart."""
        if not distance:
            return ()
        i, j = _skip_alike(word, typed, i, j)
        edits, found = list(self._single(word, typed, i, j)), []
        if distance > 1:
            edits += self._longer(word, typed, i, j)
        for kind, meant, hit in edits:
            if (left := self.distance(word[i + len(meant) :], typed[j + len(hit) :])) < distance:
                rest = self._align(word, typed, i + len(meant), j + len(hit), left)
                found.append((self._slip(kind, word, i, meant, hit), *rest))
        return found[0] if len(found) == 1 else max(found, key=chance)

    def _single(self, word: str, typed: str, i: int, j: int) -> Iterator[tuple[str, str, str]]:
        """The single edits that may have been made where the two part: their kinds, and the letters meant and hit."""
        meant, hit, last = word[i : i + 1], typed[j : j + 1], word[i - 1 : i]
        if meant:
            yield _drop(meant, last, is_last=i + 1 == len(word)), meant, ""
        if hit:
            yield self._add(hit, last, meant), "", hit
        if meant and hit:
            yield self._change(meant, hit), meant, hit
            if word[i : i + 2] == typed[j : j + 2][::-1]:
                yield "SWAP", word[i : i + 2], typed[j : j + 2]

    def _longer(self, word: str, typed: str, i: int, j: int) -> Iterator[tuple[str, str, str]]:
        """The same for what one slip can do with two edits: letters out of order, and spelling by ear."""
        if len(meant := word[i : i + 3]) == 3 and sorted(meant) == sorted(hit := typed[j : j + 3]):
            yield "SWAP_APART", meant, hit
        if self._is_english:
            yield from (("BY_EAR", *rule) for rule in self._list.longer_rules(word[i:], typed[j:]))

    def _slip(self, kind: str, word: str, at: int, meant: str, hit: str) -> Slip:
        return Slip(kind, at, meant, hit, self._list.rate(word, at, meant, hit) if self._is_english else None)

    def _add(self, hit: str, last: str, following: str) -> str:
        if hit == last:
            return "ADD_DOUBLE"
        if any(hit + key in self._beside or hit + key in self._above for key in (last, following)):
            return "ADD_NEIGHBOUR"
        return "ADD_VOWEL" if hit in _VOWELS or hit == "'" else "ADD"

    def _change(self, meant: str, hit: str) -> str:
        if meant + hit in self._beside:
            return "CHANGE_BESIDE"
        if meant in _VOWELS and hit in _VOWELS:
            return "CHANGE_VOWEL"
        return "CHANGE_ABOVE" if meant + hit in self._above else "CHANGE"

    @cached_property
    def _list(self) -> Misspellings:
        return Misspellings()

    @cached_property
    def distance(self) -> Callable[[str, str], int]:
        from rapidfuzz.distance import OSA  # slow to import, and many runs never get here

        return OSA.distance


def _drop(meant: str, last: str, *, is_last: bool) -> str:
    if meant == "'":
        return "DROP_APOSTROPHE"
    return "DROP_DOUBLE" if meant == last else "DROP_LAST" if is_last else "DROP"


def _skip_alike(word: str, typed: str, i: int, j: int) -> tuple[int, int]:
    while i < len(word) and j < len(typed) and word[i] == typed[j]:
        i, j = i + 1, j + 1
    return i, j
