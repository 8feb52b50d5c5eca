"""Finding the words that are spelled nearly like a string.

Their lengths and letters rule out nearly all words in NumPy; rapidfuzz measures the likeliest of the rest.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.lexicon import Lexicon
from swiftish.text.tokens import fold

BEST_CASE = (1, 1e-2, 5e-5, 3e-7)  # about the highest chance that so many slips can have
OTHER_INITIAL = 0.1  # and how much less if the word starts with another letter
MEASURED = 100  # the most words from one index that reach rapidfuzz
UNINDEXED = 128  # up to so many of the user's newest words go straight to it
LONGEST = 40  # letters
_KINDS, _SHELF = 32, LONGEST + 1  # of letters; the lengths on one shelf
_BY_EDITS = np.array([BEST_CASE[1], *BEST_CASE[1:], 0], np.float32)  # the same letters still take one slip


class Near(NamedTuple):
    """A word that a string may be a slip of."""

    promise: float  # about the most that it can score
    id: int
    key: str


class Index:
    """Folded words, each with a bit for each of its letters, shelved twice: by first letter and by last.

    A slip seldom spoils both ends of a word, so two shelves hold nearly all that is worth measuring. Each is sorted by
    length. Letters that are far apart in Unicode share a bit and a shelf.
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        codes = np.frombuffer("\0".join(["", *keys, ""]).encode("utf-32-le", "replace"), np.uint32)
        edges, codes = (codes == 0).nonzero()[0][: len(keys) + 1], (codes % _KINDS).astype(np.uint8)
        lengths = np.minimum(np.diff(edges) - 1, LONGEST).astype(np.int16)
        letters = np.bitwise_or.reduceat(np.uint32(1) << codes, edges)[:-1] | np.uint32(1)
        firsts, lasts = codes[edges[:-1] + 1], codes[edges[1:] - 1]
        spots = np.concatenate([firsts * np.int16(_SHELF) + lengths, (_KINDS + lasts) * np.int16(_SHELF) + lengths])
        order = spots.argsort(kind="stable")
        self._starts = np.searchsorted(spots[order], np.arange(2 * _KINDS * _SHELF + 1)).tolist()
        self._ids = order % max(len(keys), 1)
        self._letters, self._lengths, self._firsts = letters[self._ids], lengths[self._ids], firsts[self._ids]

    def near(self, key: str, chances: Array, floor: float) -> list[Near]:
        """The words that are a few slips from `key`, and may score above the floor."""
        if not (slips := _reach(key, floor)):
            return []
        first, last, letters = ord(key[0]) % _KINDS, ord(key[-1]) % _KINDS, _letters(key)

        def on_shelf(shelf: int, slips: int) -> Array:
            span = self._span(shelf, max(len(key) - slips, 0), len(key) + slips)
            places: Array = (np.bitwise_count(self._letters[span] ^ letters) <= slips + 1).nonzero()[0]
            return places + int(span.start)

        same, others = on_shelf(first, slips), on_shelf(_KINDS + last, min(slips, 2))
        places = np.concatenate([same, others[self._firsts.take(others) != first]])
        theirs = self._letters.take(places)
        unshared = np.maximum(np.bitwise_count(letters & ~theirs), np.bitwise_count(theirs & ~letters))
        ids, fewest = self._ids.take(places), np.maximum(unshared, abs(self._lengths.take(places) - len(key)))
        promises = chances.take(ids) * _BY_EDITS.take(fewest)
        promises[len(same) :] *= OTHER_INITIAL
        ids_to_measure = _best(ids, promises, floor)
        if len(key) == 2 and key[::-1] in self._short:  # a swap spoils both of its ends
            ids_to_measure.append(self._short[key[::-1]])
        return _measured(key, self.keys, ids_to_measure, chances, slips)

    def starting_near(self, key: str, chances: Array, floor: float) -> list[Near]:
        """The longer words above the floor whose start may be one slip from `key`, and has the same first letter."""
        if floor > BEST_CASE[1] / 10:
            return []
        span = self._span(ord(key[0]) % _KINDS, len(key) + 1, LONGEST)
        ids = self._ids[span][np.bitwise_count(_letters(key) & ~self._letters[span]) <= 1]
        best = _best(ids, chances.take(ids) * BEST_CASE[1], floor)
        starts = [self.keys[id][: len(key)] for id in best]
        return [
            Near(chances.item(best[row]) * BEST_CASE[1], best[row], self.keys[best[row]])
            for _, distance, row in _within(key, starts, 2)
            if distance
        ]

    def _span(self, shelf: int, shortest: int, longest: int) -> slice:
        start, stop = (shelf * _SHELF + min(length, LONGEST + 1) for length in (shortest, longest + 1))
        return slice(self._starts[start], self._starts[stop])

    @cached_property
    def _short(self) -> dict[str, int]:
        """The ids of the words of two letters."""
        return {self.keys[id]: id for id in self._ids[self._lengths == 2].tolist()}


class Search:
    """Searches the base model's words and the user's. Each is indexed when it is first needed."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._base = cache(lambda: Index(vocabulary.keys))
        self._own: WeakKeyDictionary[Lexicon, Index] = WeakKeyDictionary()

    @property
    def base(self) -> Index:
        return self._base()

    def near(self, key: str, lexicon: Lexicon, chances: Array, floor: float) -> list[Near]:
        found = self.base.near(key, chances, floor)
        for first, index, newest in self._layers(lexicon, len(chances)):
            own = index.near(key, chances[first:], floor) if index else []
            found += [near._replace(id=first + near.id) for near in own]
            if newest:
                first += len(index.keys) if index else 0
                own = _measured(key, newest, range(len(newest)), chances[first:], _reach(key, floor))
                found += [near._replace(id=first + near.id) for near in own]
        return found

    def _layers(self, lexicon: Lexicon, size: int) -> Iterator[tuple[int, Index | None, list[str]]]:
        """For each layer of own words: its first id, an index of most of them, and the keys of the rest."""
        for layer in lexicon.layers:
            index, count = self._own.get(layer), min(len(layer.own), size - layer.first)
            if not 0 <= count - (len(index.keys) if index else 0) <= UNINDEXED:
                index = self._own[layer] = Index([fold(term) for term in layer.own[:count]])
            yield layer.first, index, [fold(term) for term in layer.own[len(index.keys) if index else 0 : count]]


def _reach(key: str, floor: float) -> int:
    """The most slips that are worth looking for. A word's chance is seldom over a fifth."""
    if len(key) > LONGEST:
        return 0
    return min(1 if len(key) < 3 else 2 if len(key) < 7 else 3, sum(best > 5 * floor for best in BEST_CASE[1:]))


def _letters(key: str) -> np.uint32:
    return np.uint32(sum({1, *(1 << ord(letter) % _KINDS for letter in key)}))


def _best(ids: Array, promises: Array, floor: float) -> list[int]:
    above = (promises > floor).nonzero()[0]
    if len(above) > MEASURED:
        above = above.take(promises.take(above).argpartition(-MEASURED)[-MEASURED:])
    best: list[int] = ids.take(above).tolist()
    return best


def _measured(key: str, keys: Sequence[str], ids: Sequence[int], chances: Array, slips: int) -> list[Near]:
    return [
        Near(chances.item(ids[row]) * BEST_CASE[distance] * (1 if word[0] == key[0] else OTHER_INITIAL), ids[row], word)
        for word, distance, row in _within(key, [keys[id] for id in ids], slips)
        if distance and word
    ]


def _within(key: str, words: list[str], edits: int) -> list[tuple[str, int, int]]:
    """Those of the words that are at most so many edits from `key`, with how many and their rows."""
    if not words:
        return []
    from rapidfuzz.distance import OSA  # slow to import, and many runs never get here
    from rapidfuzz.process import extract

    return extract(key, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
