"""What the user wrote after a context: looked up in counted text, and searched for in the newest."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np

from swiftish.ngram import listing
from swiftish.ngram.counting import BREAK, count
from swiftish.ngram.packing import Array
from swiftish.ngram.trie import Trie, levels, numbered
from swiftish.personal.encoding import Stream

ORDER = 5
YEARLY_FADING, FAINTEST = 0.85, 0.3


def this_year() -> int:
    return time.gmtime().tm_year


def fading_since(years: int | Array) -> Array:
    """The weight today of what was written in these calendar years."""
    weights: Array = np.clip(YEARLY_FADING ** (this_year() - years), FAINTEST, 1)
    return weights


class Followers(NamedTuple):
    """Words seen after one context. A word may be listed more than once: its weights add up."""

    ids: Array
    weights: Array
    styles: Array


class Counts(Protocol):
    """Whatever knows what followed a context."""

    def followers(self, context: list[int]) -> Followers: ...


@dataclass(frozen=True, eq=False)
class Segment:
    """The n-grams of text too long to search. It never changes: it ages when it is read, and merging makes another."""

    trie: Trie
    weights: list[Array]  # as they were in `year`
    styles: list[Array]
    stream: Stream  # the text, kept for merging
    year: int = field(default_factory=this_year)
    name: str = field(default_factory=lambda: os.urandom(8).hex())

    @cached_property
    def fading(self) -> float:
        """What its weights are to be multiplied by today."""
        return float(fading_since(self.year))

    @classmethod
    def merged(cls, segments: Sequence[Segment], size: int) -> Self:
        streams = [each.stream._replace(weights=each.stream.weights * each.fading) for each in segments]
        return cls.of(Stream(*map(np.concatenate, zip(*streams, strict=True))), size)

    @classmethod
    def of(cls, stream: Stream, size: int) -> Self:
        counts = count(stream.ids, size, ORDER, stream.weights, labels=stream.styles)
        return cls(counts.trie, counts.counts, counts.firsts, stream)

    def followers(self, context: list[int]) -> Followers:
        span, level = self.trie.followers(context), len(context)
        weights = self.weights[level][span] if self.fading == 1 else self.weights[level][span] * self.fading
        return Followers(self.trie.words[level][span], weights, self.styles[level][span])

    def followers_of_each(self, contexts: Array) -> tuple[Array, Array, Array]:
        """For a matrix with a context in each row: each follower's row, id and weight."""
        (rows, places), level = listing.followers_of_each(self.trie, contexts), contexts.shape[1]
        return rows, self.trie.words[level][places], self.weights[level][places] * self.fading

    def arrays(self) -> dict[str, Array]:
        counts = self.trie.arrays() | numbered("weights", self.weights) | numbered("styles", self.styles)
        return counts | numbered("stream", list(self.stream))

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], year: int, name: str) -> Self:
        stream = Stream(*levels("stream", arrays))
        return cls(Trie.from_arrays(arrays), levels("weights", arrays), levels("styles", arrays), stream, year, name)


def places_after(word: int, ids: Array) -> Array:
    """Where in a stream a word stands after that one."""
    places: Array = (ids[:-1] == word).nonzero()[0] if word != BREAK else np.zeros(0, np.intp)
    places += 1
    return places[ids[places] != BREAK]


def counts_by_order(
    history: list[int], segments: Sequence[Counts], newest: Stream, places: Array
) -> Iterator[Followers]:
    """What followed the last word of the history, then its last two words, and so on while anything did.

    `places` are those after the last word in the newest text. Their followers are listed last.
    """
    for length in range(1, min(len(history) + 1, ORDER)):
        if history[-length] == BREAK:
            return
        if length > 1:
            places = places[newest.ids.take(places - length) == history[-length]]
        older = [found for part in segments if len((found := part.followers(history[-length:])).ids)]
        if not (older or len(places)):
            return
        found = Followers(newest.ids.take(places), newest.weights.take(places), newest.styles.take(places))
        ids, weights, styles = map(np.concatenate, zip(*older, found, strict=True)) if older else found
        yield Followers(ids.astype(np.intp, copy=False), weights, styles)  # the type that indexes quickest
