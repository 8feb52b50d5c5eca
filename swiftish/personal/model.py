"""The user's words, phrases and capitals, in memory."""

import time
import zlib
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array, pack_strings, unpack_strings
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.bans import Bans
from swiftish.personal.encoding import Encoder, Stream
from swiftish.personal.lexicon import Lexicon
from swiftish.personal.phrases import Segment
from swiftish.text.capitals import LOWER, MIXED, NO_STYLE, STYLES

NEWEST = 16_000  # this many tokens, at least, stay in order; older ones are only counted
YEARLY_FADING, FAINTEST = 0.85, 0.3
FULL_REPEATS = 5  # a message sent more often than this is boilerplate, and adds less and less
_BLOCK = 1 << 16  # tokens tallied at a time, to stay in the cache


class UserModel:
    def __init__(self, base: Vocabulary, own: Sequence[str] = ()) -> None:
        self.lexicon = Lexicon(base, own)
        self.encoder = Encoder(self.lexicon)
        self.bans = Bans()
        self.version = 0  # goes up with every change
        self.segments: list[Segment] = []
        self.newest = Stream(np.zeros(0, np.int32), np.zeros(0, np.uint8), np.zeros(0, np.float32))
        self.used = np.zeros(0, np.intp)  # the ids of the terms used, in order; then, for each of them:
        self.weights = np.zeros(0)  # its uses, with old and repeated messages counting less
        self.votes = np.zeros((0, len(STYLES)), np.int64)  # its uses in each style
        self.capital_lead = 0
        self.recent_messages: list[str] = []
        self._fingerprints = np.zeros(0, np.uint32)  # of the messages, sorted
        self._styles: dict[int, int] = {}

    def learn(self, texts: Sequence[str], times: Sequence[float] | Array | None = None) -> None:
        """Count masked messages, oldest first. Many at once cost far less than one at a time."""
        if not texts:
            return
        weights = np.minimum(1, FULL_REPEATS / self._occurrences(texts)) ** 2
        if times is not None:
            years = np.asarray(times).astype("datetime64[s]").astype("datetime64[Y]").astype(int) + 1970
            weights *= np.clip(YEARLY_FADING ** (time.gmtime().tm_year - years), FAINTEST, 1)
        stream, lead = self.encoder.messages(texts, weights)
        self.capital_lead += lead
        self._count_words(stream)
        self.newest = self.newest.then(stream) if len(self.newest.ids) else stream
        if len(self.newest.ids) > 2 * NEWEST:
            cut = int((self.newest.ids[:-NEWEST] == BREAK).nonzero()[0].max(initial=0))
            if cut:
                self.segments.append(Segment.of(self.newest.cut(slice(cut)), len(self.lexicon)))
                self.newest = Stream(*map(np.copy, self.newest.cut(slice(cut, None))))
        self.recent_messages = [*self.recent_messages, *texts[-2000:]][-2000:]
        self.version += 1

    def _occurrences(self, texts: Sequence[str]) -> Array:
        """For each message, how often it has now been sent."""
        prints = np.fromiter(map(zlib.crc32, map(str.encode, texts)), np.uint32, len(texts))
        order = prints.argsort(kind="stable")
        ranked, earlier = prints[order], self._fingerprints
        places = earlier.searchsorted(ranked, "right")
        occurrences = np.empty(len(texts))
        occurrences[order] = places - earlier.searchsorted(ranked) + np.arange(1, len(texts) + 1)
        occurrences[order] -= ranked.searchsorted(ranked)
        self._fingerprints = np.insert(earlier, places, ranked)
        return occurrences

    def _count_words(self, stream: Stream) -> None:
        size = len(self.lexicon) + 1  # the last row takes the breaks
        votes, weights = np.zeros((size, len(STYLES)), np.int64), np.zeros(size)
        for start in range(0, len(stream.ids), _BLOCK):
            ids, styles, block_weights = stream.cut(slice(start, start + _BLOCK))
            np.add.at(votes.ravel(), ids * len(STYLES) + styles, 1)
            np.add.at(weights, ids, block_weights.astype(float))
        weights[BREAK] = 0
        votes[self.used] += self.votes
        weights[self.used] += self.weights
        self.used = (weights > 0).nonzero()[0]
        self.votes, self.weights = votes[self.used], weights[self.used]
        self._choose_styles()

    def _choose_styles(self) -> None:
        # It takes two uses to overrule the base model.
        needed = np.where(self.used < len(self.lexicon.base), 2, 1)
        votes = self.votes[:, LOWER:]
        decided = votes.max(axis=1) >= needed
        self._styles = dict(
            zip(self.used[decided].tolist(), (votes[decided].argmax(axis=1) + LOWER).tolist(), strict=True)
        )

    def uses(self, id: int) -> int:
        row = int(self.used.searchsorted(id))
        return int(self.votes[row].sum()) if row < len(self.used) and self.used[row] == id else 0

    def form(self, id: int, style: int = NO_STYLE) -> str:
        """The word in this style or, by default, as the user writes it inside a sentence."""
        style = style or self._styles.get(id, NO_STYLE)
        return self.encoder.mixed[id] if style == MIXED and id in self.encoder.mixed else self.lexicon.form(id, style)

    def pack(self) -> tuple[dict[str, Array], dict[str, Any]]:
        """Arrays and metadata for the index file. The model must have learned everything at once."""
        arrays = {
            "own": pack_strings(self.lexicon.own),
            "used": self.used,
            "totals": self.weights,
            "votes": self.votes.ravel(),
            "fingerprints": self._fingerprints,
            "recent": pack_strings(text.replace("\n", "\r") for text in self.recent_messages),
            **{f"newest {name}": column for name, column in self.newest._asdict().items()},
        }
        for segment in self.segments:
            arrays |= segment.arrays()
        return arrays, {"mixed": list(self.encoder.mixed.items()), "capital_lead": self.capital_lead}

    @classmethod
    def unpack(cls, base: Vocabulary, arrays: dict[str, Array], metadata: dict[str, Any]) -> Self:
        model = cls(base, unpack_strings(arrays["own"]))
        model.used, model.weights = arrays["used"], arrays["totals"]
        model.votes = arrays["votes"].reshape(-1, len(STYLES))
        model._fingerprints = arrays["fingerprints"]
        model.recent_messages = [text.replace("\r", "\n") for text in unpack_strings(arrays["recent"])]
        model.newest = Stream(*(arrays[f"newest {name}"] for name in Stream._fields))
        model.segments = [Segment.from_arrays(arrays)] if "words.0" in arrays else []
        model.encoder.mixed, model.capital_lead = dict(metadata["mixed"]), metadata["capital_lead"]
        model._choose_styles()
        return model
