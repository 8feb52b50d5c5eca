"""How likely a word is to be typed as some other string.

This is the error model of a noisy channel, with rules from letters to letters as in Brill and Moore (2000):

    P(typed | word) = Π (the rate of the slip's kind + LEARNED × its rate in a list of misspellings ^ LEARNED_POWER)

over the likeliest series of slips that is as short as can be. The first term is the fingers', the second the speller's.
"""

import re
from collections.abc import Callable, Sequence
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

type Edit = tuple[str, str]  # the letters meant, and those hit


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


@lru_cache(1 << 13)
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
        self._touching = self._beside | self._above
        self._is_english = "en" in languages
        self.listed = lru_cache(64)(self._listed)
        self.slips = lru_cache(1 << 13)(self._slips)  # people type the same beginnings again and again

    def _listed(self, term: str) -> list[str]:
        """The words that this is a well-known misspelling of."""
        return self._list.meant(term) if self._is_english else []

    def _slips(self, word: str, typed: str, *, unfinished: bool = False) -> tuple[Slip, ...]:
        """Empty if they are alike. If `unfinished`, the one slip that gives a start of the word, if there is one."""
        if not unfinished:
            return self._align(word, 0, typed, self.distance(word, typed))
        at, typed = _skip_alike(word, 0, typed)
        found = [
            (self._slip(word, at, meant, hit),)
            for meant, hit in (_single_edits(word[at:], typed) if typed else ())
            if word.startswith(typed[len(hit) :], at + len(meant))
        ]
        return max(found, key=chance, default=())

    def _align(self, word: str, at: int, typed: str, distance: int) -> tuple[Slip, ...]:
        """The likeliest slips that make the word, from this place on, into a string that is so many edits away."""
        if not distance:
            return ()
        at, typed = _skip_alike(word, at, typed)
        rest, found = word[at:], []
        edits = _single_edits(rest, typed)
        if distance > 1:
            edits += self._longer_edits(rest, typed)
        for meant, hit in edits:
            if (left := self.distance(rest[len(meant) :], still_typed := typed[len(hit) :])) < distance:
                later = self._align(word, at + len(meant), still_typed, left) if left else ()
                found.append((self._slip(word, at, meant, hit), *later))
        return found[0] if len(found) == 1 else max(found, key=chance)

    def _longer_edits(self, word: str, typed: str) -> list[Edit]:
        """What one slip at the start can do with two edits: put letters out of order, or spell them by ear."""
        edits = self._list.longer_rules(word, typed) if self._is_english else []
        if len(meant := word[:3]) == 3 and sorted(meant) == sorted(hit := typed[:3]):
            edits.insert(0, (meant, hit))
        return edits

    def _slip(self, word: str, at: int, meant: str, hit: str) -> Slip:
        if len(meant) > 1 or len(hit) > 1:
            kind = "BY_EAR" if sorted(meant) != sorted(hit) else "SWAP" if len(hit) == 2 else "SWAP_APART"
        elif not hit:
            kind = _drop(meant, word[at - 1 : at], is_last=at + 1 == len(word))
        elif not meant:
            kind = self._add(hit, word[at - 1 : at], word[at : at + 1])
        else:
            kind = self._change(meant, hit)
        return Slip(kind, at, meant, hit, self._list.rate(word, at, meant, hit) if self._is_english else None)

    def _add(self, hit: str, last: str, following: str) -> str:
        if hit == last:
            return "ADD_DOUBLE"
        if hit + last in self._touching or hit + following in self._touching:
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


def _skip_alike(word: str, at: int, typed: str) -> tuple[int, str]:
    """Where the word, from this place on, first differs from the string; and what is then left of the string."""
    alike = 0
    for meant, hit in zip(word[at:], typed, strict=False):
        if meant != hit:
            break
        alike += 1
    return at + alike, typed[alike:]


def _single_edits(word: str, typed: str) -> list[Edit]:
    """The ways in which one edit can explain that these two start differently."""
    meant, hit = word[:1], typed[:1]
    if not (meant and hit):
        return [(meant, hit)]
    edits = [(meant, ""), ("", hit), (meant, hit)]
    if word[1:2] == hit and typed[1:2] == meant:
        edits.append((meant + hit, hit + meant))
    return edits
