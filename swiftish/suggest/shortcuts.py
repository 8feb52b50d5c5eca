"""The user's own abbreviations, from the settings."""

from collections.abc import Iterator, Mapping

from swiftish.suggest.place import CLOSING, EMPHASIS
from swiftish.text.capitals import like
from swiftish.text.tokens import is_word, lower

SHORTEST_START = 2  # letters of a shortcut that bring it onto the bar


def expansion(chunk: str, shortcuts: Mapping[str, str]) -> str | None:
    """A shortcut's text, with the capital and the punctuation that it was typed with.

    >>> shortcuts = {"omw": "on my way", "em": "jo@example.org"}
    >>> expansion("(Omw)", shortcuts), expansion("Em", shortcuts)
    ('(On my way)', 'jo@example.org')
    """
    if chunk in shortcuts:
        return shortcuts[chunk]
    word = chunk.lstrip("\"'“‘(" + EMPHASIS).rstrip(CLOSING)
    text = shortcuts.get(word) or shortcuts.get(lower(word))
    return chunk.replace(word, text if word in shortcuts else _cased(word, text), 1) if text else None


def starting_with(chunk: str, shortcuts: Mapping[str, str]) -> Iterator[str]:
    """The texts of the shortcuts that begin so, the shortest name first."""
    if len(chunk) >= SHORTEST_START:
        names = sorted((name for name in shortcuts if lower(name).startswith(lower(chunk))), key=len)
        yield from (_cased(chunk, shortcuts[name]) for name in names)


def _cased(typed: str, text: str) -> str:
    """Only words take the typist's capital: an address, a path or a command would change."""
    return like(typed[0], text) if is_word(text.split()[0].rstrip(CLOSING)) else text
