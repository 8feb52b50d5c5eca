"""The user's words, phrases and capitals, in memory."""

import math
import time
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array, pack_strings, unpack_strings
from swiftish.ngram.trie import levels, numbered
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.bans import Bans
from swiftish.personal.encoding import Encoded, Encoder, Stream
from swiftish.personal.lexicon import Lexicon
from swiftish.personal.phrases import Segment, fading_since, this_year
from swiftish.text import capitals
from swiftish.text.capitals import LOWER, NO_STYLE, STYLES

NEWEST = 16_000  # this many tokens, at least, stay in order; older ones are only counted
RECENT_MESSAGES = 2000
BACKDATED = 3600  # seconds: messages so much older than the latest one go before the newest text, not after it
GROWTH, MOST_SEGMENTS = 4, 8
FULL_REPEATS = 5  # a message sent more often than this is boilerplate, and adds less and less
_BLOCK = 1 << 16  # tokens tallied at a time, to stay in the cache


class UserModel:
    """What predictions need of a profile. The newest text is kept in order, and the rest is counted in segments."""

    def __init__(self, base: Vocabulary, own: Sequence[str] = ()) -> None:
        self.lexicon = Lexicon(base, own)
        self.encoder = Encoder(self.lexicon)
        self.bans = Bans()
        self.refusals: Mapping[str, int] = {}  # how often each word, in lower case, was kept against Space
        self.version = 0  # goes up with every change
        self.segments: list[Segment] = []
        self.newest = Stream(np.zeros(0, np.int32), np.zeros(0, np.uint8), np.zeros(0, np.float32))
        self.used = np.zeros(0, np.intp)  # the ids of the terms used, in order; then, for each of them:
        self.weights = np.zeros(0)  # its uses, with old and repeated messages counting less
        self.votes = np.zeros((0, len(STYLES)), np.int32)  # its uses in each style
        self.capital_lead = 0
        self.recent_messages: list[str] = []
        self._fingerprints = np.zeros(0, np.uint32)  # of the messages, sorted
        self._latest = 0.0  # the time of the last message in `newest`
        self._styles: dict[int, int] = {}

    def learn(self, texts: Sequence[str], times: Sequence[float] | Array | None = None) -> None:
        """Count masked messages, oldest first. The cost depends on their length, not on how much is known already."""
        if texts:
            times = np.full(len(texts), time.time()) if times is None else np.asarray(times)
            self.add(texts, times, self.encoder.encode(texts))
            self.count_older()

    def add(self, texts: Sequence[str], times: Array, encoded: Encoded) -> None:
        """The first half of `learn`: they join the newest text, however long that makes it."""
        years = times.astype("datetime64[s]").astype("datetime64[Y]").astype(int) + 1970
        weights = np.minimum(1, FULL_REPEATS / self._occurrences(texts)) ** 2 * fading_since(years)
        ids, styles, lengths = encoded
        self.capital_lead += self.encoder.drop_forced_capitals(ids, styles)
        stream = Stream(ids, styles, weights.astype(np.float32).repeat(lengths))
        self._count_words(stream)
        if times[-1] < self._latest - BACKDATED:
            self.newest = stream.then(self.newest)
            self.recent_messages = [*texts[-RECENT_MESSAGES:], *self.recent_messages][-RECENT_MESSAGES:]
        else:
            self.newest = self.newest.then(stream) if len(self.newest.ids) else stream
            self.recent_messages = [*self.recent_messages, *texts[-RECENT_MESSAGES:]][-RECENT_MESSAGES:]
            self._latest = float(times[-1])
        self.version += 1

    def merge(self, most: float = math.inf) -> None:
        """Join the last segments, up to `most` tokens, until each is several times as long as the next.

        Their number then grows with the logarithm of the text's length, as in a log-structured merge tree.
        """
        lengths = [len(segment.stream.ids) for segment in self.segments]
        first = len(lengths) - 1
        while first > 0 and lengths[first - 1] < GROWTH * sum(lengths[first:]) and sum(lengths[first - 1 :]) <= most:
            first -= 1
        if first < len(lengths) - 1:
            self.segments = [*self.segments[:first], Segment.merged(self.segments[first:], len(self.lexicon))]

    def count_older(self) -> None:
        """If the newest text has grown long, make a segment of all but its end."""
        if len(self.newest.ids) <= 2 * NEWEST:
            return
        if cut := int((self.newest.ids[:-NEWEST] == BREAK).nonzero()[0].max(initial=0)):
            self.segments = [*self.segments, Segment.of(self.newest.cut(slice(cut + 1)), len(self.lexicon))]
            self.newest = Stream(*map(np.copy, self.newest.cut(slice(cut, None))))
        if len(self.segments) > MOST_SEGMENTS:  # only a flood of text gets here: otherwise, indexing merges them
            self.merge()

    def _occurrences(self, texts: Sequence[str]) -> Array:
        """For each message, how often it has now been sent."""
        prints = np.fromiter(map(zlib.crc32, map(str.encode, texts)), np.uint32, len(texts))
        occurrences, earlier, ranked = _earlier_occurrences(prints) + 1, self._fingerprints, np.sort(prints)
        if len(earlier):
            occurrences += earlier.searchsorted(prints, "right") - earlier.searchsorted(prints)
        self._fingerprints = np.insert(earlier, earlier.searchsorted(ranked), ranked)
        return occurrences

    def _count_words(self, stream: Stream) -> None:
        ids, votes, weights = _tally(stream, len(self.lexicon))
        rows = self.used.searchsorted(ids)
        is_new = rows == self.used.searchsorted(ids, "right")
        if is_new.any() or not self.votes.flags.writeable:  # an index's arrays are read-only, and this copies them
            self.used = np.insert(self.used, rows[is_new], ids[is_new])
            self.weights = np.insert(self.weights, rows[is_new], 0)
            cells = np.repeat(rows[is_new] * len(STYLES), len(STYLES))  # much quicker than inserting rows
            self.votes = np.insert(self.votes.ravel(), cells, 0).reshape(-1, len(STYLES))
            rows = self.used.searchsorted(ids)
        self.votes[rows] += votes
        self.weights[rows] += weights
        self._choose_styles(rows)

    def _choose_styles(self, rows: Array | slice) -> None:
        ids, votes = self.used[rows], self.votes[rows, LOWER:]
        needed = np.where(ids < len(self.lexicon.base), 2, 1)  # it takes two uses to overrule the base model
        decided = votes.max(axis=1) >= needed
        self._styles.update(zip(ids[decided].tolist(), (votes[decided].argmax(axis=1) + LOWER).tolist(), strict=True))

    def uses(self, id: int) -> int:
        row = self.used.searchsorted(id)
        return sum(self.votes[row].tolist()) if row < len(self.used) and self.used.item(row) == id else 0

    def form(self, id: int, style: int = NO_STYLE) -> str:
        """The word in this style or, by default, as the user writes it inside a sentence."""
        style = style or self._styles.get(id, NO_STYLE)
        written = self.encoder.mixed.get(id)
        return written if written and capitals.style(written) == style else self.lexicon.form(id, style)

    def pack(self) -> tuple[dict[str, Array], dict[str, Any]]:
        """Arrays and metadata for the index: everything but the segments, the bans and the refusals."""
        arrays = {
            "own": pack_strings(self.lexicon.own),
            "used": self.used,
            "totals": self.weights,
            "votes": self.votes.ravel(),
            "fingerprints": self._fingerprints,
            "recent": pack_strings(text.replace("\n", "\r") for text in self.recent_messages),
            **numbered("newest", list(self.newest)),
        }
        mixed = list(self.encoder.mixed.items())
        return arrays, {"mixed": mixed, "capital_lead": self.capital_lead, "latest": self._latest, "year": this_year()}

    @classmethod
    def unpack(cls, base: Vocabulary, arrays: dict[str, Array], metadata: dict[str, Any]) -> Self:
        model, fading = cls(base, unpack_strings(arrays["own"])), float(fading_since(metadata["year"]))
        model.used, model.weights = arrays["used"], arrays["totals"] * fading
        model.votes = arrays["votes"].reshape(-1, len(STYLES))
        model._fingerprints, model._latest = arrays["fingerprints"], metadata["latest"]
        model.recent_messages = [text.replace("\r", "\n") for text in unpack_strings(arrays["recent"])]
        ids, styles, weights = levels("newest", arrays)
        model.newest = Stream(ids, styles, weights * fading)
        model.encoder.mixed, model.capital_lead = dict(metadata["mixed"]), metadata["capital_lead"]
        model._choose_styles(slice(None))
        return model


def _tally(stream: Stream, size: int) -> tuple[Array, Array, Array]:
    """The ids in a stream, in order, with each one's uses in each style and its weight."""
    if len(stream.ids) < _BLOCK:  # number only the ids that it has
        ids, places = np.unique(stream.ids, return_inverse=True)
    else:  # as an index, BREAK is the last
        ids, places = np.append(np.arange(size), BREAK), stream.ids
    votes, weights = np.zeros((len(ids), len(STYLES)), np.int32), np.zeros(len(ids))
    for start in range(0, len(places), _BLOCK):
        block = slice(start, start + _BLOCK)
        np.add.at(votes.ravel(), places[block] * len(STYLES) + stream.styles[block], np.int32(1))
        np.add.at(weights, places[block], stream.weights[block].astype(float))
    is_used = (weights > 0) & (ids != BREAK)
    return ids[is_used], votes[is_used], weights[is_used]


def _earlier_occurrences(checksums: Array) -> Array:
    """For each, how many of those before it are the same.

    >>> _earlier_occurrences(np.array([7, 3, 7, 7])).tolist()
    [0, 0, 1, 2]
    """
    places, counts = np.arange(len(checksums)), np.empty(len(checksums), np.int64)
    ranked = np.sort(checksums.astype(np.int64) << 31 | places)  # several times quicker than a stable argsort
    is_first = np.diff(ranked >> 31, prepend=-1) != 0
    counts[ranked & (1 << 31) - 1] = places - np.maximum.accumulate(places * is_first)
    return counts
