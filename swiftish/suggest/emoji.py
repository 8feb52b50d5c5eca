"""Emoji: finding one by name, as chat programs spell them."""

from collections.abc import Callable
from functools import cache

import regex

NAMED = regex.compile(r":([+\-]1|100|[a-z][a-z\d_]+):?")  # a chunk that asks for one; :p and :D are smileys
_FULLY_QUALIFIED = 2  # Unicode's status for the form that should be typed


def by_name(start: str, uses: Callable[[str], int]) -> list[str]:
    """The emoji with a word of their name that starts so: the exact name, then the user's own, then the plainest.

    >>> by_name("thumbsu", lambda emoji: 0)
    ['👍']
    """
    found = sorted(
        (name != start, -uses(emoji), not name.startswith(start), len(name), emoji)
        for name, emoji in _names().items()
        if start in name and f"_{start}" in f"_{name}"
    )
    return list(dict.fromkeys(row[-1] for row in found))


def is_name(name: str) -> bool:
    return name in _names()


@cache
def _names() -> dict[str, str]:
    from emoji import EMOJI_DATA  # slow to import

    return {
        name.strip(":").lower(): emoji
        for emoji, entry in EMOJI_DATA.items()
        if entry["status"] == _FULLY_QUALIFIED and "skin_tone" not in entry["en"]
        for name in (entry["en"], *entry.get("alias", ()))
    }
