"""Each language's common words, and the words of wallets' seed phrases. `corpora/secrets.py` makes the files.

They are read on first use, and a language's list only when a word for a secret is met in that language.
"""

import re
from functools import cache
from typing import NamedTuple

from swiftish.paths import DATA

COMMON_WORDS = DATA / "common_words.txt"  # a line for each language: its code, its function words, its common words
SEED_WORDS = DATA / "seed_words.txt"


class Language(NamedTuple):
    """Folded words that are too usual to be taken for a secret."""

    code: str
    function_words: frozenset[str]  # the commonest of all
    common_words: frozenset[str]  # with those

    def is_common(self, word: str) -> bool:
        """In English, a verb's or an adverb's ending does not make a word rare."""
        if self.code == "en" and (inflected := re.fullmatch("(.{4,})(?:ed|ing|ly)", word)):
            return not self.common_words.isdisjoint([word, inflected[1], inflected[1] + "e"])
        return word in self.common_words


def language_of(words: set[str]) -> Language:
    """The one whose function words are most of these. English wins a tie."""
    shared, languages = dict.fromkeys(_rows(), 0), _languages_by_function_word()
    for word in words:
        for code in languages.get(word, ()):
            shared[code] += 1
    return _language(max(shared, key=shared.__getitem__))


@cache
def seed_words() -> frozenset[str]:
    return frozenset(SEED_WORDS.read_text("utf-8").split())


@cache
def _rows() -> dict[str, list[bytes]]:
    rows = (line.split(b"\t") for line in COMMON_WORDS.read_bytes().splitlines())
    return {code.decode(): lists for code, *lists in rows}


@cache
def _languages_by_function_word() -> dict[str, list[str]]:
    languages: dict[str, list[str]] = {}
    for code, (function_words, _) in _rows().items():
        for word in set(function_words.decode().split()):
            languages.setdefault(word, []).append(code)
    return languages


@cache
def _language(code: str) -> Language:
    function_words, others = (frozenset(words.decode().split()) for words in _rows()[code])
    return Language(code, function_words, function_words | others)
