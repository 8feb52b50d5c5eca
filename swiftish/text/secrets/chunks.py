"""What each chunk, the text between two spaces, is a sign of.

A chunk is examined once, so a message without any sign, as most are, costs one set lookup a word.
"""

from functools import lru_cache
from itertools import filterfalse

from swiftish.text.secrets import cues, shapes, wordlists
from swiftish.text.tokens import fold

CUE = shapes.LAST_SIGN << 1  # it may be a word for a secret, or the last word of a phrase for one
_MOST_REMEMBERED = 1 << 19

_plain: set[str] = set()  # the chunks seen so far that are a sign of nothing
seed_chunks: set[str] = set()  # and those that are a word of a wallet's seed phrase


def signs_in(chunks: list[str]) -> int:
    """The signs of all these chunks, as bits."""
    signs = 0
    if not _plain.issuperset(chunks):
        for chunk in filterfalse(_plain.__contains__, chunks):
            signs |= signs_of(chunk)
    return signs


@lru_cache(maxsize=1 << 17)
def signs_of(chunk: str) -> int:
    core = chunk.strip(shapes.EDGES)
    folded = fold(core)
    if folded in wordlists.seed_words():
        seed_chunks.add(chunk)
    signs = shapes.signs_of(core) | CUE * cues.may_end_in(folded)
    if not signs and len(_plain) < _MOST_REMEMBERED:
        _plain.add(chunk)
    return signs
