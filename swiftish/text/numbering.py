"""Splitting a great deal of text into chunks without making a string of each."""

from collections.abc import Iterator, Sequence
from itertools import batched, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

END = 0  # the number that follows each text's chunks

_END = b"\xff"  # which UTF-8 never has
_TEXTS_AT_ONCE = 1000  # few enough to stay in the processor's cache
_KEY = 16  # bytes of a chunk that are compared, as two integers. A shorter one is padded with _END
_PADDING = ~(np.tri(_KEY + 1, _KEY, -1, np.uint8) * 255).view(np.uint64)  # for each length
_SLOT_BITS = 19
_MIXERS = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F  # for multiplicative hashing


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
        # In front of that dictionary, a hash table guesses each number, and the chunk's key shows if it is right.
        self._table = np.full(1 << _SLOT_BITS, np.iinfo(np.int32).max, np.int32)
        self._keys = bytearray(_END * _KEY)  # by number

    def numbers(self, texts: Sequence[str]) -> Iterator[NDArray[Any]]:
        """Those of some whole texts at a time."""
        for some in batched(texts, _TEXTS_AT_ONCE, strict=False):
            encoded = map(str.encode, some, repeat("utf-8"), repeat("surrogatepass"))
            yield self._number(b" %b " % (b" %b " % _END).join([*encoded, b" " * _KEY]))

    def _number(self, data: bytes) -> NDArray[Any]:
        """`data` starts with a space, and ends with as many as a key is long."""
        codes = np.frombuffer(data, np.uint8)
        is_space = (codes == ord(" ")) | (codes - ord("\t") <= ord("\r") - ord("\t"))
        starts, stops = (is_space[1:] != is_space[:-1]).nonzero()[0].reshape(-1, 2).T + 1
        lengths = stops - starts
        at_each_byte = np.ndarray(len(data) - _KEY, f"V{_KEY}", data, strides=(1,))
        keys = at_each_byte[starts].view(np.uint64).reshape(-1, 2) | _PADDING.take(lengths, axis=0, mode="clip")
        slots = (keys[:, 0] * _MIXERS[0] + keys[:, 1] * _MIXERS[1] >> 64 - _SLOT_BITS).view(np.int64)
        numbers = np.minimum(self._table.take(slots), len(self.chunks) - 1, dtype=np.intp)
        differences = np.frombuffer(self._keys, np.uint64).reshape(-1, 2).take(numbers, axis=0) ^ keys
        misses = ((differences[:, 0] | differences[:, 1] != 0) | (lengths >= _KEY)).nonzero()[0]
        spans = zip(starts[misses].tolist(), stops[misses].tolist(), strict=True)
        numbers[misses] = [self._numbers.get(chunk := data[start:stop]) or self._add(chunk) for start, stop in spans]
        np.minimum.at(self._table, slots[misses], numbers[misses].astype(np.int32))  # the first to come keeps a slot
        return numbers

    def _add(self, chunk: bytes) -> int:
        if chunk not in self._numbers:
            self._numbers[chunk] = len(self.chunks)
            self._keys += chunk[:_KEY].ljust(_KEY, _END)
            self.chunks.append(chunk.decode(errors="surrogatepass"))
        return self._numbers[chunk]
