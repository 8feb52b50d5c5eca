"""How people misspell English: a list, and the rates of the errors in it. corpora/spelling makes the file."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from swiftish.ngram.packing import unpack, unpack_strings
from swiftish.paths import DATA
from swiftish.predict.unknown.wordlist import fingerprint

PATH, FORMAT = DATA / "misspellings.list", "swiftish misspellings 1"
CONTEXTS = ((1, 0), (0, 1), (1, 1), (0, 2), (2, 0), (0, 3))  # so many letters before an error, and after it
EDGE = " "
LONGEST_RULE = 3  # letters


def rule(meant: str, hit: str, before: str = "", after: str = "") -> str:
    return f"{before}[{meant}>{hit}]{after}"


class Misspellings:
    """Says what a listed misspelling stands for, and how often the list's words have some letters in place of others.

    >>> misspellings = Misspellings()
    >>> misspellings.meant("truely"), misspellings.meant("truly")
    (['truly'], [])
    >>> misspellings.rate("existence", 5, "e", "a") > 20 * misspellings.rate("existence", 8, "e", "a")
    True
    """

    def __init__(self) -> None:
        self._arrays, _ = unpack(PATH, FORMAT)
        self._prints, self._meant = self._arrays["prints"].data, self._arrays["meant"].data

    def meant(self, term: str) -> list[str]:
        first, last = (bisect_left(self._prints, fingerprint(term) + step) for step in (0, 1))
        return [self._words[place] for place in self._meant[first:last]]

    def rate(self, word: str, at: int, meant: str, hit: str) -> float:
        """P(`hit` stands for the letters `meant` at this place | the word is misspelled).

        It is the rule's rate anywhere, times a factor for each context that makes it notably commoner or rarer.
        """
        find, error = self._rates.get, rule(meant, hit)
        if rate := find(error, 0.0):
            before, after = EDGE + word[:at], word[at + len(meant) :] + EDGE
            for left, right in CONTEXTS:
                rate *= find((before[-left:] if left else "") + error + after[:right], 1.0)
        return rate

    def longer_rules(self, word: str, typed: str) -> list[tuple[str, str]]:
        """The rules of several letters, such as ph to f, that fit the starts of these two."""
        return [
            (meant, hit)
            for meant in [word[:length] for length in range(min(LONGEST_RULE, len(word)) + 1)]
            for hit in self._longer.get(meant, ())
            if typed.startswith(hit)
        ]

    @cached_property
    def _longer(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for letters in unpack_strings(self._arrays["longer"]):
            meant, hit = letters.split(">")
            found[meant].append(hit)
        return found

    @cached_property
    def _words(self) -> list[str]:
        return unpack_strings(self._arrays["words"])

    @cached_property
    def _rates(self) -> dict[str, float]:
        return dict(zip(unpack_strings(self._arrays["rules"]), self._arrays["rates"].tolist(), strict=True))
