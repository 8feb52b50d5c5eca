"""How people misspell English: a list, and the rates of the errors in it. corpora/spelling makes the file."""

from bisect import bisect_left
from functools import cached_property, lru_cache

from swiftish.ngram.packing import unpack, unpack_strings
from swiftish.paths import DATA
from swiftish.predict.unknown.wordlist import fingerprint

PATH, FORMAT = DATA / "misspellings.list", "swiftish misspellings 1"
CONTEXTS = ((1, 0), (0, 1), (1, 1), (0, 2), (2, 0), (0, 3))  # so many letters before an error, and after it
EDGE = " "
LONGEST_RULE = 3  # letters
_CONTEXT_SLICES = [(slice(-left, None) if left else slice(0), slice(right)) for left, right in CONTEXTS]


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
        self._longer = [letters.split(">") for letters in unpack_strings(self._arrays["longer"])]
        self._longer_from = lru_cache(1024)(self._find_longer_from)

    def meant(self, term: str) -> list[str]:
        row, words = bisect_left(self._prints, print := fingerprint(term)), []
        while row < len(self._prints) and self._prints[row] == print:
            words.append(self._words[self._meant[row]])
            row += 1
        return words

    def rate(self, word: str, at: int, meant: str, hit: str) -> float:
        """P(`hit` stands for the letters `meant` at this place | the word is misspelled).

        It is the rule's rate anywhere, times a factor for each context that makes it notably commoner or rarer.
        """
        find, error = self._rates.get, rule(meant, hit)
        if rate := find(error, 0.0):
            before, after = EDGE + word[:at], word[at + len(meant) :] + EDGE
            for left, right in _CONTEXT_SLICES:
                rate *= find(f"{before[left]}{error}{after[right]}", 1.0)
        return rate

    def longer_rules(self, word: str, typed: str) -> list[tuple[str, str]]:
        """The rules of several letters, such as ph to f, that fit the starts of these two."""
        rules = self._longer_from(word[:1], typed[:1])
        return [(meant, hit) for meant, hit in rules if word.startswith(meant) and typed.startswith(hit)]

    def _find_longer_from(self, first_meant: str, first_hit: str) -> list[tuple[str, str]]:
        return [(meant, hit) for meant, hit in self._longer if meant[:1] in first_meant and hit[:1] in first_hit]

    @cached_property
    def _words(self) -> list[str]:
        return unpack_strings(self._arrays["words"])

    @cached_property
    def _rates(self) -> dict[str, float]:
        return dict(zip(unpack_strings(self._arrays["rules"]), self._arrays["rates"].tolist(), strict=True))
