"""Tells a name from an ordinary word that only opens a line."""

from functools import cache
from typing import TYPE_CHECKING

from swiftish.text.tokens import lower

if TYPE_CHECKING:
    from swiftish.ngram.vocabulary import Vocabulary


def is_name(word: str) -> bool:
    """Whether it has a capital that it keeps inside an English sentence, or is no English word.

    >>> [is_name(word) for word in ("Kim", "Oluwaseun", "小明", "Also", "kim", "3.")]
    [True, True, True, False, False, False]
    """
    if not word[0].isalpha() or word[0].islower():
        return False
    words = _english()
    return (id := words.id(lower(word))) is None or words.form(id) == word


@cache
def _english() -> Vocabulary:
    from swiftish.ngram import catalogue
    from swiftish.ngram.table import Table

    return Table.load(catalogue.ENGLISH).vocabulary
