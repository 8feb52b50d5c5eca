"""Numbers words as they are read, before the vocabulary and its order are known."""

from collections.abc import Callable, Iterable

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import lower


class Spellings(dict[str, int]):
    """Each way of writing a word gets the next number when it is first looked up.

    >>> spellings = Spellings()
    >>> numbers = spellings.numbers(["sam", "am", "Sam", "Sam"])
    >>> vocabulary, ids = spellings.vocabulary(np.bincount(numbers))
    >>> [vocabulary.form(id) for id in ids[numbers]]
    ['Sam', 'am', 'Sam', 'Sam']
    """

    def __missing__(self, spelling: str) -> int:
        number = self[spelling] = len(self)
        return number

    def numbers(self, spellings: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, spellings), np.int32)

    def vocabulary(self, votes: Array, form: Callable[[str], str] = str) -> tuple[Vocabulary, Array]:
        """The terms, each in the `form` of its spelling with the most votes, and the id of each number."""
        forms = [form(spelling) for spelling in self]
        terms = [lower(form) for form in forms]
        usual: dict[str, str] = {}
        for number in np.argsort(-votes, kind="stable").tolist():
            usual.setdefault(terms[number], forms[number])
        vocabulary = Vocabulary.of(usual.values())
        ids = {vocabulary.term(id): id for id in range(len(vocabulary))}
        return vocabulary, np.array([ids[term] for term in terms], np.int32)
