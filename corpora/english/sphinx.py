"""Read CMU Sphinx's US English trigram model out of its binary file, since its own ARPA writer crashes."""

import math
from importlib.metadata import distribution
from typing import NamedTuple

import numpy as np

from swiftish.ngram.packing import Array

_FILE = "pocketsphinx/model/en-us/en-us.lm.bin"
_UNIGRAM = np.dtype([("log", "<f4"), ("backoff", "<f4"), ("child", "<u4")])
_TO_BASE_10 = math.log10(1.0001)


class Sphinx(NamedTuple):
    """The n-grams of CMU Sphinx's English model."""

    words: list[str]
    ngrams: list[Array]  # a level each, with a row of word numbers for each n-gram
    logs: list[Array]  # to base 10


def read() -> Sphinx:
    data = np.fromfile(str(distribution("pocketsphinx").locate_file(_FILE)), np.uint8)
    sizes = data[20:32].view("<u4").tolist()
    blocks = [36, 3 * 65536 * 4, (sizes[0] + 1) * _UNIGRAM.itemsize]
    blocks += [((size + 1) * bits + 7) // 8 + 8 for size, bits in zip(sizes[1:], (70, 33), strict=True)]
    _, tables, unigrams, bigrams, trigrams, spellings = np.split(data, np.cumsum(blocks))
    tables, unigrams = tables.view("<f4").reshape(3, -1), unigrams.view(_UNIGRAM)

    # The trie runs backwards, from an n-gram's last word. The header overstates the bigrams.
    word, _, log, child = _fields(bigrams, int(unigrams["child"][-1]) + 1, (17, 16, 16, 21))
    first, trigram_log = _fields(trigrams, int(child[-1]), (17, 16))
    ones = np.arange(sizes[0])[:, None]
    twos = np.column_stack([word[:-1], np.repeat(ones, np.diff(unigrams["child"]), axis=0)])
    threes = np.column_stack([first, np.repeat(twos, np.diff(child), axis=0)])
    logs = [unigrams["log"][:-1], tables[0][log[:-1]], tables[2][trigram_log]]
    words = spellings[4:].tobytes().decode().split("\0")[: sizes[0]]
    return Sphinx(words, [ones, twos, threes], [level * _TO_BASE_10 for level in logs])


def _fields(block: Array, rows: int, widths: tuple[int, ...]) -> list[Array]:
    """The columns of bit-packed rows."""
    windows = np.ndarray(len(block) - 7, "<i8", block, strides=(1,))  # the eight bytes from each byte on
    places = [np.arange(rows) * sum(widths) + offset for offset in np.cumsum([0, *widths[:-1]])]
    return [windows[bit >> 3] >> (bit & 7) & (1 << width) - 1 for bit, width in zip(places, widths, strict=True)]
