"""Finding the words that are spelled nearly like a string.

Words are shelved by first letter, and a shelf is indexed when it is first needed. Their lengths and
letters rule out nearly all of a shelf in NumPy; rapidfuzz measures the likeliest of the rest.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.lexicon import Lexicon
from swiftish.text.tokens import fold

BEST_CASE = (1, 8e-3, 1e-4, 1e-6)  # about the highest chance that so many slips can have
_BEST_CASES = np.array(BEST_CASE, np.float32)
MEASURED = 150  # the most words from one shelf that reach rapidfuzz
SUSPECTS = 8  # the most that are priced without it
SHORTEST_START = 4  # a slip in fewer letters of an unfinished word could be anything
# Other first letters that a word may have, if it was spelled by ear.
_SOUNDS_FIRST = {"f": "p", "k": "c", "c": "ks", "s": "cp", "n": "k", "r": "w", "j": "g", "e": "ai", "i": "e", "a": "e"}


class Near(NamedTuple):
    id: int
    key: str
    slips: int  # the fewest that could explain it


class Shelf(NamedTuple):
    ids: Array
    keys: Sequence[str]
    letters: Array  # a bit for each letter of a word; far-apart letters share one
    lengths: Array

    @classmethod
    def of(cls, ids: Array, keys: Sequence[str]) -> Self:
        codes = np.frombuffer("\0".join(["", *keys]).encode("utf-32-le", "replace"), np.uint32)
        starts = (codes == 0).nonzero()[0][: len(keys)]
        letters = np.bitwise_or.reduceat(np.uint32(1) << codes % 32, starts) ^ np.uint32(1)
        return cls(ids, keys, letters, (np.diff(starts, append=len(codes)) - 1).astype(np.int16))

    def likeliest(self, key: str, slips: int, chances: Array, floor: float, *, as_start: bool = False) -> list[int]:
        """The places of the words that, going by letters and length, could score above the floor. Best first."""
        letters = np.uint32(sum({1 << ord(letter) % 32 for letter in key}))
        fewest = np.bitwise_count(letters & ~self.letters)
        places = (fewest <= slips).nonzero()[0]
        fewest, longer = fewest.take(places), self.lengths.take(places) - len(key)
        if as_start:
            fewest[longer < 1] = slips + 1
        else:
            fewest = np.maximum(np.maximum(fewest, abs(longer)), np.bitwise_count(self.letters.take(places) & ~letters))
        ids = self.ids.take(places)
        values = chances.take(ids, mode="clip") * _BEST_CASES.take(fewest.clip(1), mode="clip")
        values[(fewest > slips) | (ids >= len(chances))] = 0  # the lexicon may have grown since the prediction
        places, values = places[values > floor], values[values > floor]
        likeliest: list[int] = places.take((-values).argsort()[:MEASURED]).tolist()
        return likeliest


class Search:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._shelves: dict[str, Shelf] = {}
        self._own_shelves: WeakKeyDictionary[Lexicon, dict[str, Shelf]] = WeakKeyDictionary()

    def near(self, key: str, lexicon: Lexicon, chances: Array, floor: float, *, finished: bool) -> list[Near]:
        """The words that may score above the floor and are a few slips from `key`, or whose start is one slip away."""
        found = {near.id: near for near in self._with_other_initial(key) if chances[near.id] * BEST_CASE[1] > floor}
        slips = 1 if len(key) < 4 else 2 if len(key) < 7 else 3
        for initial in dict.fromkeys(key[:2] + _SOUNDS_FIRST.get(key[0], "")):
            reach = slips if initial == key[0] else min(slips, 2)
            for shelf in filter(None, (self._shelf(initial), *self._own_shelves_of(initial, lexicon))):
                if not finished and len(key) >= SHORTEST_START and initial in key[:2]:
                    places = shelf.likeliest(key, 1, chances, floor * 30, as_start=True)
                    found |= {near.id: near._replace(slips=1) for near in _measured(key, shelf, places, 2, len(key))}
                places = shelf.likeliest(key, reach, chances, floor)
                found |= {near.id: near for near in _measured(key, shelf, places, reach)}
        return list(found.values())

    def suspects(self, key: str, slips: int, chances: Array, floor: float) -> Iterator[tuple[int, str]]:
        """The base words above the floor that may be so few slips from `key`. Rougher than `near`, and quicker."""
        if shelf := self._shelf(key[0]):
            for place in shelf.likeliest(key, slips, chances, floor)[:SUSPECTS]:
                yield shelf.ids.item(place), shelf.keys[place]
        for word in key[1:], key[1::-1] + key[2:]:
            if (id := self._vocabulary.id(word)) is not None:
                yield id, word

    def _with_other_initial(self, key: str) -> Iterator[Near]:
        keys, may_go_on = self._vocabulary.keys, len(key) > SHORTEST_START
        for word in (initial + rest for initial in self._initials for rest in (key, key[1:])):
            first = id = bisect_left(keys, word)
            while id < min(first + 6, len(keys)) and (keys[id].startswith(word) if may_go_on else keys[id] == word):
                yield Near(id, keys[id], 1)
                id += 1

    @cached_property
    def _initials(self) -> list[str]:
        keys = self._vocabulary.keys
        return sorted({key[0] for key in keys[:: 1 + len(keys) // 2000] if key[:1].isalpha()})

    def _shelf(self, initial: str) -> Shelf | None:
        if initial not in self._shelves and (span := self._vocabulary.starting_with(initial)):
            keys = self._vocabulary.keys[span.start : span.stop]
            self._shelves[initial] = Shelf.of(np.arange(span.start, span.stop, dtype=np.int32), keys)
        return self._shelves.get(initial)

    def _own_shelves_of(self, initial: str, lexicon: Lexicon) -> Iterator[Shelf]:
        for layer in lexicon.layers:
            if ids := layer.layer_starting_with(initial):
                shelves = self._own_shelves.setdefault(layer, {})
                if initial not in shelves or len(shelves[initial].ids) != len(ids):
                    shelves[initial] = Shelf.of(np.array(ids, np.int32), [fold(layer.term(id)) for id in ids])
                yield shelves[initial]


def _measured(key: str, shelf: Shelf, places: list[int], slips: int, cut: int | None = None) -> Iterator[Near]:
    if places:
        from rapidfuzz.distance import OSA  # slow to import, and many runs never get here
        from rapidfuzz.process import extract

        words = [shelf.keys[place][:cut] for place in places]
        for _, distance, row in extract(key, words, scorer=OSA.distance, score_cutoff=slips, limit=None):
            yield Near(shelf.ids.item(places[row]), shelf.keys[places[row]], int(distance))
