"""Finding the words that are spelled nearly like a string.

Their lengths and letters rule out nearly all words in NumPy; rapidfuzz measures the likeliest of the rest.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple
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
REMEMBERED = 1024  # strings whose suspects an index keeps, at a few KB each
LONGEST = 40  # letters
_KINDS, _SHELF = 32, LONGEST + 1  # of letters; the lengths on one shelf
# For each length: above the bits for a word's letters, one for each letter by which it is shorter than 32.
_LENGTH_BITS = np.array([(2 ** max(32 - length, 0) - 1) << _KINDS for length in range(_SHELF)], np.uint64)
# BEST_CASE, by the most slips that are looked for and the fewest that a word can take. Even the same letters take one.
_BEST_CASES = np.array(
    [[BEST_CASE[max(fewest, 1)] if fewest <= most else 0 for fewest in range(8)] for most in range(len(BEST_CASE))],
    np.float32,
)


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
        edges = (codes == 0).nonzero()[0][: len(keys) + 1]  # each word lies between two
        kinds = codes.astype(np.uint8) & (_KINDS - 1)
        lengths = np.minimum(np.diff(edges) - 1, LONGEST).astype(np.int16)
        letters = np.bitwise_or.reduceat(np.uint32(1) << kinds, edges)[:-1] | np.uint32(1)
        firsts, lasts = kinds[edges[:-1] + 1], kinds[edges[1:] - 1]
        spots = np.concatenate([firsts * np.int16(_SHELF) + lengths, (_KINDS + lasts) * np.int16(_SHELF) + lengths])
        order = spots.argsort(kind="stable")
        self._starts = np.searchsorted(spots[order], np.arange(2 * _KINDS * _SHELF + 1)).tolist()
        self._ids = order % max(len(keys), 1)
        self._letters, self._firsts = letters.take(self._ids), firsts.take(self._ids)
        self._outlines = letters | _LENGTH_BITS.take(lengths)  # by id, where those above are by place on the shelves
        self._suspects = lru_cache(REMEMBERED)(self._find_suspects)  # the same strings are typed again and again

    def near(self, key: str, chances: Array, floor: float) -> list[Near]:
        """The words that are a few slips from `key`, and may score above the floor."""
        if not (slips := _reach(key, floor)):
            return []
        ids, best_cases = self._suspects(key, slips)
        likeliest = _best(ids, chances.take(ids) * best_cases, floor)
        if len(key) == 2 and key[::-1] in self._short:  # a swap spoils both of its ends
            likeliest.append(self._short[key[::-1]])
        return _measured(key, self.keys, likeliest, chances, floor)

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

    def _find_suspects(self, key: str, slips: int) -> tuple[Array, Array]:
        """The words whose lengths and letters allow so few slips, and the highest P(`key` | word) that each allows."""
        first, last, letters = ord(key[0]) % _KINDS, ord(key[-1]) % _KINDS, _letters(key)
        same = self._alike(first, letters, len(key), slips)
        others = self._alike(_KINDS + last, letters, len(key), min(slips, 2))
        places = np.concatenate([same, others[self._firsts.take(others) != first]])
        ids = self._ids.take(places)
        ours, theirs = _LENGTH_BITS[len(key)] | letters, self._outlines.take(ids)
        # Each bit that only one outline has takes a slip: none both brings in a letter and makes the word shorter.
        fewest = np.maximum(np.bitwise_count(ours & ~theirs), np.bitwise_count(theirs & ~ours))
        best_cases = _BEST_CASES[slips].take(fewest)
        best_cases[len(same) :] *= OTHER_INITIAL
        return ids, best_cases

    def _alike(self, shelf: int, letters: int, length: int, slips: int) -> Array:
        """The places on a shelf of the words with nearly these letters and this length."""
        span = self._span(shelf, max(length - slips, 0), length + slips)
        places: Array = (np.bitwise_count(self._letters[span] ^ letters) <= slips + 1).nonzero()[0]
        return places + int(span.start)

    def _span(self, shelf: int, shortest: int, longest: int) -> slice:
        first, starts = shelf * _SHELF, self._starts
        return slice(starts[first + min(shortest, _SHELF)], starts[first + min(longest + 1, _SHELF)])

    @cached_property
    def _short(self) -> dict[str, int]:
        """The ids of the words of two letters."""
        return {self.keys[id]: id for shelf in range(_KINDS) for id in self._ids[self._span(shelf, 2, 2)].tolist()}


class Search:
    """Searches the base model's words and the user's. Each is indexed when it is first needed."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._own: WeakKeyDictionary[Lexicon, Index] = WeakKeyDictionary()

    @cached_property
    def base(self) -> Index:
        return Index(self._vocabulary.keys)

    def near(self, key: str, lexicon: Lexicon, chances: Array, floor: float) -> list[Near]:
        found = self.base.near(key, chances, floor)
        for layer in lexicon.layers:
            own = self._near_in_layer(key, layer, chances[layer.first :], floor)
            found += [near._replace(id=layer.first + near.id) for near in own]
        return found

    def _near_in_layer(self, key: str, layer: Lexicon, chances: Array, floor: float) -> list[Near]:
        """By their places in the layer. Its index is made again only once it lacks many of the newest words."""
        index, count = self._own.get(layer), min(len(layer.own), len(chances))
        indexed = len(index.keys) if index else 0
        if not 0 <= count - indexed <= UNINDEXED:
            index = self._own[layer] = Index([fold(term) for term in layer.own[:count]])
            indexed = count
        found = index.near(key, chances, floor) if index else []
        if newest := [fold(term) for term in layer.own[indexed:count]]:
            measured = _measured(key, newest, range(len(newest)), chances[indexed:], floor)
            found += [near._replace(id=indexed + near.id) for near in measured]
        return found


def _reach(key: str, floor: float) -> int:
    """The most slips that are worth looking for. A word's chance is seldom over a fifth."""
    slips = 0 if len(key) > LONGEST else 1 if len(key) < 3 else 2 if len(key) < 7 else 3
    while slips and BEST_CASE[slips] <= 5 * floor:
        slips -= 1
    return slips


def _letters(key: str) -> int:
    bits = 1
    for letter in key:
        bits |= 1 << ord(letter) % _KINDS
    return bits


def _best(ids: Array, promises: Array, floor: float) -> list[int]:
    above = (promises > floor).nonzero()[0]
    if len(above) > MEASURED:
        above = above.take(promises.take(above).argpartition(-MEASURED)[-MEASURED:])
    best: list[int] = ids.take(above).tolist()
    return best


def _measured(key: str, keys: Sequence[str], ids: Sequence[int], chances: Array, floor: float) -> list[Near]:
    """Those of these words that are few enough slips from `key` to score above the floor."""
    found = []
    for word, distance, row in _within(key, [keys[id] for id in ids], _reach(key, floor)):
        promise = chances.item(ids[row]) * BEST_CASE[distance] * (1 if word[:1] == key[0] else OTHER_INITIAL)
        if promise > floor and distance and word:
            found.append(Near(promise, ids[row], word))
    return found


def _within(key: str, words: list[str], edits: int) -> list[tuple[str, int, int]]:
    """Those of the words that are at most so many edits from `key`, with how many and their rows."""
    return _extractor()(key, words, score_cutoff=edits) if words else []


@cache
def _extractor() -> Callable[..., list[Any]]:
    from rapidfuzz.distance import OSA  # slow to import, and many runs never get here
    from rapidfuzz.process import extract

    return partial(extract, scorer=OSA.distance, limit=None)
