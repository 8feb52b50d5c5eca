"""Pointing at a file's words without storing them.

An unsaved edit is kept in the profile, which should hold no forgotten word; yet forgetting must never change a
document. So the kept text has a gap there, and a salted hash by which the word is found in the file again.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from swiftish.text.gaps import Span

_WORD_START = r"(?<![^\W_])"


class Reference(NamedTuple):
    """A gap in the kept text, and what belongs there."""

    start: int
    stop: int
    digest: str  # a salt, a colon and a hash


def references(text: str, spans: Iterable[Span], file_text: str) -> tuple[Reference, ...]:
    """For those spans of the text that the file holds, letter for letter."""
    salt, found = os.urandom(8).hex(), list[Reference]()
    is_in_file = cache(lambda word: bool(re.search(_WORD_START + re.escape(word), file_text)))
    for start, stop in sorted(spans):
        if is_in_file(word := text[start:stop]) and not (found and start < found[-1].stop):
            found.append(Reference(start, stop, _digest(salt, word)))
    return tuple(found)


def resolved(references: Iterable[Reference], file_text: str) -> Iterator[tuple[Reference, str | None]]:
    """Each with its word, wherever in the file that now stands."""

    @cache
    def find(length: int, digest: str) -> str | None:
        salt = digest.partition(":")[0]
        words = dict.fromkeys(re.findall(f"{_WORD_START}(?=(.{{{length}}}))", file_text, re.DOTALL))
        return next((word for word in words if _digest(salt, word) == digest), None)

    for reference in references:
        yield reference, find(reference.stop - reference.start, reference.digest)


def _digest(salt: str, word: str) -> str:
    return f"{salt}:{hashlib.blake2b((salt + word).encode(), digest_size=16).hexdigest()}"
