"""The words that the user has kept against Space."""

from collections.abc import Callable

from swiftish.suggest.place import bare
from swiftish.text.tokens import terms

FOR_GOOD = 2  # a word refused this often is left alone everywhere


class Refusals:
    """Those of one draft, on top of the profile's. `stored` says how often a word was refused before."""

    def __init__(self, stored: Callable[[str], int]) -> None:
        self._stored = stored
        self._words: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (word in self._words or self._stored(word) >= FOR_GOOD)

    def add(self, typed: str) -> None:
        self._words.add(bare(typed.strip()))

    def clear(self) -> None:
        self._words.clear()

    def upheld_in(self, learnable_text: str) -> list[str]:
        """Those that were left as typed, and are no secret. Only they are worth remembering."""
        return sorted(self._words.intersection(terms(learnable_text))) if self._words else []
