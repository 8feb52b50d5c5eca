"""Terms and their ids."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import numpy as np

from swiftish.ngram.packing import Array, pack_strings, unpack_strings
from swiftish.text.tokens import fold, lower

AFTER_EVERY_LETTER = "\U0010ffff"


class Vocabulary:
    """Terms sorted by their folded spelling, so that a typed prefix is a range of ids.

    >>> vocabulary = Vocabulary.of(["zoo", "Zoë", "London"])
    >>> vocabulary.id("london"), [vocabulary.form(id) for id in vocabulary.starting_with("zo")]
    (0, ['Zoë', 'zoo'])
    """

    def __init__(self, packed_keys: Array, spellings: Array, offsets: Array) -> None:
        self.packed_keys = packed_keys
        self.keys = unpack_strings(packed_keys)  # the folded spellings, by id
        # Most words are written just like their key. The others stay packed until they are asked for.
        self._spellings, self._offsets = spellings, offsets
        self._starts = offsets.data  # one item of a memoryview costs a fraction of one of an array
        self.id = lru_cache(1 << 14)(self._id)  # each key asks for the same few strings many times

    @classmethod
    def of(cls, forms: Iterable[str]) -> Self:
        """From words as they are usually written, one for each term."""
        rows = sorted((fold(form), lower(form), form) for form in forms)
        spellings = [b"" if form == key else form.encode() for key, _, form in rows]
        offsets = np.cumsum([0, *map(len, spellings)], dtype=np.uint32)
        return cls(pack_strings(key for key, _, _ in rows), np.frombuffer(b"".join(spellings), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.keys)

    def form(self, id: int) -> str:
        """The word as it is usually written."""
        start, stop = self._starts[id], self._starts[id + 1]
        return self.keys[id] if start == stop else str(self._spellings[start:stop].data, "utf-8")

    def term(self, id: int) -> str:
        return self.keys[id] if self._starts[id] == self._starts[id + 1] else lower(self.form(id))

    def _id(self, term: str) -> int | None:
        key = fold(term)
        id = bisect_left(self.keys, key)
        while id < len(self.keys) and self.keys[id] == key:
            if self.term(id) == term:
                return id
            id += 1
        return None

    def starting_with(self, key: str) -> range:
        return range(bisect_left(self.keys, key), bisect_left(self.keys, key + AFTER_EVERY_LETTER))

    def arrays(self) -> dict[str, Array]:
        return {"keys": self.packed_keys, "spellings": self._spellings, "offsets": self._offsets}

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array]) -> Self:
        return cls(arrays["keys"], arrays["spellings"], arrays["offsets"])
