"""Splitting a great deal of text into chunks without making a string of each."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import Any

import numpy as np
from numpy.typing import NDArray

END = 0  # the number that follows each text's chunks

_END = b"\xff"  # which UTF-8 never has
_TEXTS_AT_ONCE = 2000  # few enough to stay in the processor's cache
_KEY = 16  # bytes of a chunk that the table holds, as two integers
_SLOT_BITS = 18
_IS_SPACE = bytes(bytes([byte]).isspace() for byte in range(256))
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64).view(np.int64)  # a mask for each count
_MIXERS = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F  # for multiplicative hashing


class Numbering:
    """Gives each distinct chunk a number, so that work on it is done once and applied with NumPy.

    Only ASCII white space splits here, so a chunk may still hold a no-break space.

    >>> numbering = Numbering()
    >>> [numbers.tolist() for numbers in numbering.numbers(["to be or", "not to be"])], numbering.chunks
    ([[1, 2, 3, 0, 4, 1, 2, 0]], ['', 'to', 'be', 'or', 'not'])
    """

    def __init__(self) -> None:
        self.chunks = [""]  # by number
        self._numbers = {_END: END}
        # A hash table in front of that dictionary. Long chunks, and those whose slot was taken, are not in it.
        self._table = np.zeros((1 << _SLOT_BITS, 4), np.int64)  # a chunk's head, its tail, its number, and padding

    def numbers(self, texts: Sequence[str]) -> Iterator[NDArray[Any]]:
        """Those of some whole texts at a time."""
        for some in batched(texts, _TEXTS_AT_ONCE, strict=False):
            yield self._number(b" %b " % (b" %b " % _END).join([*map(_encode, some), b" " * _KEY]))

    def _number(self, data: bytes) -> NDArray[Any]:
        """`data` starts with a space, and ends with as many as a key is long."""
        is_space = np.frombuffer(data.translate(_IS_SPACE), bool)
        starts, stops = ((is_space[1:] != is_space[:-1]).nonzero()[0] + 1).reshape(-1, 2).T.copy()
        lengths = stops - starts
        eight_bytes_at = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
        heads = eight_bytes_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
        tails = eight_bytes_at[starts + 8] & _FIRST_BYTES.take(lengths - 8, mode="clip")
        slots = (heads * _MIXERS[0] + tails * _MIXERS[1]) >> 64 - _SLOT_BITS & len(self._table) - 1
        found_heads, found_tails, numbers, _ = self._table.take(slots, axis=0).T
        fits = (lengths < _KEY) & (b"\0" not in data)  # a key cannot tell NUL from its padding
        misses = (~(fits & (found_heads == heads) & (found_tails == tails))).nonzero()[0]
        spans = zip(starts[misses].tolist(), stops[misses].tolist(), strict=True)
        numbers[misses] = [self._look_up(data[start:stop]) for start, stop in spans]
        new = misses[fits[misses] & (found_heads[misses] == 0)]
        self._table[slots[new], :3] = np.column_stack([heads[new], tails[new], numbers[new]])
        return np.ascontiguousarray(numbers)

    def _look_up(self, chunk: bytes) -> int:
        if (number := self._numbers.get(chunk)) is None:
            number = self._numbers[chunk] = len(self.chunks)
            self.chunks.append(chunk.decode(errors="surrogatepass"))
        return number


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
