"""What each chunk, the text between two spaces, is a sign of.

A chunk is examined once, so a message without any sign, as most are, costs one set lookup a word.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import compress, filterfalse
from operator import or_

import numpy as np

from swiftish.text.gaps import Span
from swiftish.text.numbering import END, Numbering
from swiftish.text.secrets import cues, shapes, wordlists
from swiftish.text.tokens import fold

CUE = shapes.LAST_SIGN << 1  # it may be a word for a secret, or part of a phrase for one
SEED_PHRASE = CUE << 1  # of several chunks together
SEED_LINE = SEED_PHRASE << 1  # of all a text's chunks: it may be a line of one
SHORTEST_SEED = 12  # words
HALF_SEED = 6  # so many are taken for part of one, unless they read as a sentence
_RARE_IN_SEED = 4  # words that are not function words
_MOST_REMEMBERED = 1 << 19

_plain: set[str] = set()  # the chunks seen so far that are a sign of nothing
_in_seeds: set[str] = set()  # and those that a wallet's seed phrase may hold: its words, numbers and bullets


def signs_in(chunks: list[str]) -> int:
    """The signs of all these chunks, as bits."""
    signs = 0
    if not _plain.issuperset(chunks):
        for chunk in filterfalse(_plain.__contains__, chunks):
            signs |= _signs_of(chunk)
    # Six in a row include three of every second chunk, and that is quicker to rule out.
    if len(chunks) >= HALF_SEED and b"\1\1\1" in bytes(map(_in_seeds.__contains__, chunks[::2])):
        signs |= SEED_PHRASE * (b"\1" * HALF_SEED in bytes(map(_in_seeds.__contains__, chunks)))
    return signs | SEED_LINE * _in_seeds.issuperset(chunks)


def has_cue(text: str) -> bool:
    """A quick test: without one, no place in the text is near a secret."""
    return any(map(_may_be_cue, filterfalse(_plain.__contains__, text.split())))


class SignFinder:
    """Does what `signs_in` does, for many texts at once. It may differ only in signs that lead to nothing."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        # By the chunks' numbers. Here SEED_LINE marks a chunk that rules one out.
        self._signs, self._in_seeds, self._digits = array("H"), bytearray(), array("q")

    def signs_in_each(self, texts: Sequence[str]) -> list[int]:
        found: list[int] = []
        for numbers in self._numbering.numbers(texts):
            self._examine_new_chunks()
            signs = np.asarray(self._signs).take(numbers)
            for run in re.finditer(b"\1" * HALF_SEED, np.asarray(self._in_seeds).take(numbers).tobytes()):
                signs[run.start()] |= SEED_PHRASE
            ends, numerals = (numbers == END).nonzero()[0], (signs & shapes.DIGIT != 0).nonzero()[0]
            digits = np.bincount(ends.searchsorted(numerals), np.take(self._digits, numbers[numerals]), len(ends))
            signs = np.bitwise_or.reduceat(signs, np.r_[0, ends[:-1] + 1]) ^ SEED_LINE
            signs[(signs == shapes.DIGIT) & (digits < shapes.FEWEST_DIGITS)] = 0  # half of all texts with a sign
            found += signs.tolist()
        return found

    def _examine_new_chunks(self) -> None:
        for chunk in self._numbering.chunks[len(self._signs) :]:
            parts = chunk.split()
            hides_words = bool(chunk) and parts != [chunk]  # behind a no-break space
            signs = reduce(or_, map(_signs_of, parts), SEED_PHRASE * hides_words)
            self._signs.append(signs | SEED_LINE * (not _in_seeds.issuperset(parts)))
            self._in_seeds.append(chunk in _in_seeds)
            self._digits.append(signs & shapes.DIGIT and sum(map(str.isdigit, chunk)))


def secret_chunks(text: str) -> Iterator[Span]:
    """Where those are that are secrets by their shape."""
    stop = 0
    for chunk in filterfalse(_plain.__contains__, text.split()):
        if _signs_of(chunk) & shapes.SECRET:
            start = text.index(chunk, stop)
            while text[start - 1 : start].strip() or text[start + len(chunk) : start + len(chunk) + 1].strip():
                start = text.index(chunk, start + 1)  # that was part of another chunk
            stop = start + len(chunk)
            yield start, stop


def seed_phrases(text: str) -> Iterator[Span]:
    """Runs of words from a wallet's word list, numbered or not."""
    run: list[Span] = []
    stop = 0
    for chunk in text.split():
        stop = text.index(chunk, stop) + len(chunk)
        if chunk not in _in_seeds:
            yield from _if_seed(text, run)
            run = []
        elif _has_letters(chunk):
            run.append((stop - len(chunk), stop))
    yield from _if_seed(text, run)


def seed_lines(texts: Sequence[str], signs: Sequence[int]) -> Iterator[int]:
    """The places of the texts that make up a seed phrase between them."""
    run, words = list[int](), 0
    for place in compress(range(len(texts)), signs):
        if signs[place] & SEED_LINE and texts[place].partition(" ")[0] in _in_seeds:
            if run and run[-1] < place - 1:
                yield from run if words >= SHORTEST_SEED else ()
                run, words = [], 0
            run.append(place)
            words += sum(map(_has_letters, texts[place].split()))
    yield from run if words >= SHORTEST_SEED else ()


def _if_seed(text: str, run: list[Span]) -> list[Span]:
    if len(run) < HALF_SEED:
        return []
    words = [text[start:stop] for start, stop in run]
    if len(run) < SHORTEST_SEED:  # the words before a colon are the list's label
        first = max((place + 1 for place, word in enumerate(words) if word.endswith(":")), default=0)
        run, words = run[first:], words[first:]
        if len(run) < HALF_SEED or not _is_bare_list(text, run[0][0], run[-1][1], words):
            return []
    return [(run[0][0], run[-1][1])]


def _is_bare_list(text: str, start: int, stop: int, words: list[str]) -> bool:
    """Whether the words are a whole line, or all that follows a colon, and too rare for a sentence."""
    is_set_off = text[:start].rstrip(" \t0123456789.)-")[-1:] in ":=\n" and (
        text[stop : stop + 2].strip(" ")[:1] in "\n" or words[-1][-1] in ".,;"
    )
    if not is_set_off or words[-1][-1] in "!?" or any(word[-1] in ".!?" for word in words[:-1]):
        return False
    folded = {fold(word.strip(shapes.EDGES)) for word in words}
    return len(folded - wordlists.language_of(folded).function_words) >= _RARE_IN_SEED


def _has_letters(chunk: str) -> bool:
    return any(map(str.isalpha, chunk))


@lru_cache(maxsize=1 << 17)
def _may_be_cue(chunk: str) -> bool:
    return cues.may_be_in(fold(chunk.strip(shapes.EDGES)))


@lru_cache(maxsize=1 << 17)
def _signs_of(chunk: str) -> int:
    folded = fold(chunk.strip(shapes.EDGES))
    if folded.lstrip("0123456789.)") in wordlists.seed_words() or (len(chunk) <= 4 and not _has_letters(chunk)):
        _in_seeds.add(chunk)
    signs = shapes.signs_of(chunk) | CUE * cues.may_be_in(folded)
    if not signs and len(_plain) < _MOST_REMEMBERED:
        _plain.add(chunk)
    return signs
