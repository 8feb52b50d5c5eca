"""The text around a draft: the screen, or the rest of an edited file. It is context, and is never learned."""

import re
from functools import cached_property

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.parameters import mixing as fitted
from swiftish.personal.bans import Bans
from swiftish.personal.encoding import Encoder, Stream, chunks_of, decode
from swiftish.personal.lexicon import Lexicon, Overlay
from swiftish.personal.model import UserModel
from swiftish.personal.phrases import Followers, Segment
from swiftish.text.capitals import LOWER, NO_STYLE, STYLES
from swiftish.text.secrets import mask
from swiftish.text.tokens import GAP, lower

SEARCHED = 16_000  # tokens at its end; any before them are counted
_SPEAKERS_REACH = 6000  # characters at its end
# <ada> hello, or ada: hello, or ada | hello, perhaps after the time
_SPEAKER = r"(?m)^[\d:\[\]() \t]{0,24}(?:< ?[@+%]?([^\W\d_]+)[\w-]*>|[@+]?([^\W\d_]+)[\w-]*(?::| [|│])) "


class Page:
    """Such a text without its secrets and forgotten words, in ids of its own.

    Reading a long one is slow, and nothing that the user model learns makes it out of date.
    """

    def __init__(self, text: str, personal: UserModel) -> None:
        self.given, self._bans, self.text = text, list(personal.bans.all), personal.bans.censor(mask(text))
        self.encoder = encoder = Encoder(Lexicon(personal.lexicon.base))
        codes = b"".join(map(encoder.__getitem__, chunks_of(_as_messages(self.text))))
        ids, written = decode(encoder.opening + codes if codes else b"")
        styles = written.copy()
        encoder.drop_forced_capitals(ids, styles)
        self.used, self.counts = np.unique(ids[1:][ids[1:] != BREAK], return_counts=True)
        self.styles = self._usual_styles(ids, styles, written)
        stream = Stream(ids, styles, np.ones(len(ids), np.float32))
        self.stream, earlier = stream.cut(slice(-SEARCHED, None)), stream.cut(slice(-SEARCHED))
        self.segment = Segment.of(earlier, len(encoder.lexicon)) if len(earlier.ids) else None

    def is_of(self, text: str, bans: Bans) -> bool:
        return text == self.given and bans.all == self._bans

    def _usual_styles(self, ids: Array, styles: Array, written: Array) -> Array:
        """For each term used, its commonest style. A capital that opens a sentence only breaks a new word's tie."""
        terms = (ids[1:] != BREAK).nonzero()[0] + 1
        votes, cells = np.zeros((len(self.used), len(STYLES))), self.used.searchsorted(ids[terms]) * len(STYLES)
        np.add.at(votes.ravel(), cells + styles[terms], 1.0)
        np.add.at(
            votes.ravel(), cells + written[terms], (ids[terms] >= len(self.encoder.lexicon.base)) / (len(ids) + 1)
        )
        usual = votes[:, LOWER:].argmax(axis=1) + LOWER
        # One capital on a word of the base model may be a heading's or a menu's.
        needed = np.where((self.used < len(self.encoder.lexicon.base)) & (usual > LOWER), 2, 1e-9)
        return np.where(votes[:, LOWER:].max(axis=1) >= needed, usual, NO_STYLE)


class Surroundings:
    """A page in the ids of one version of the user model, with an overlay for the words that it lacks."""

    def __init__(self, page: Page, personal: UserModel) -> None:
        self.page, self.text = page, page.text
        own, self._first = page.encoder.lexicon.own, len(personal.lexicon.base)
        overlay = Overlay(personal.lexicon)
        self._own_ids = np.array([overlay.add(term) for term in own] or [0], np.int32)
        self.lexicon: Lexicon = overlay if overlay.own else personal.lexicon
        self.used, self.counts = self._renumbered(page.used), page.counts
        self.stream = self._adopted(page.stream)
        self.segments = [self] if page.segment else []

    def count(self, id: int) -> int:
        """How often it has this term."""
        return 0 if (row := self._rows.get(id)) is None else int(self.counts[row])

    def style(self, id: int) -> int:
        """How it usually writes this term."""
        return NO_STYLE if (row := self._rows.get(id)) is None else int(self.page.styles[row])

    def mixed_case(self, id: int) -> str | None:
        return None if (row := self._rows.get(id)) is None else self.page.encoder.mixed.get(self.page.used.item(row))

    def followers(self, context: list[int]) -> Followers:
        """As a segment gives them, from the part of the page that is counted."""
        assert self.page.segment
        unseen = len(self.page.encoder.lexicon)
        local = [id if id < self._first else self._page_ids.get(id, unseen) for id in context]
        return self._adopted(self.page.segment.followers(local))

    @cached_property
    def speakers(self) -> Followers:
        """The names that open the last lines, if it is a chat, with more weight for the later ones."""
        ids = np.array([id for id, _ in self._speakers], np.intp)
        weights = np.exp(-np.arange(len(ids), dtype=np.float32)[::-1] / fitted.SURROUNDINGS_LINE_AGE)
        return Followers(ids, weights, np.zeros(len(ids), np.uint8))

    @cached_property
    def names(self) -> dict[int, str]:
        """How those names are written."""
        return dict(self._speakers)

    @cached_property
    def _speakers(self) -> list[tuple[int, str]]:
        names = [bracketed or bare for bracketed, bare in re.findall(_SPEAKER, self.text[-_SPEAKERS_REACH:])]
        return [(id, name) for name in names if (id := self.lexicon.id(lower(name))) is not None]

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {id: row for row, id in enumerate(self.used.tolist())}

    @cached_property
    def _page_ids(self) -> dict[int, int]:
        return {id: local for local, id in enumerate(self._own_ids.tolist(), self._first)}

    def _adopted[T: (Stream, Followers)](self, tokens: T) -> T:
        return tokens._replace(ids=self._renumbered(tokens.ids), weights=tokens.weights * fitted.SURROUNDINGS_WEIGHT)

    def _renumbered(self, ids: Array) -> Array:
        ids = ids.astype(np.int32)
        is_own = ids >= self._first
        ids[is_own] = self._own_ids[ids[is_own] - self._first]
        return ids


def _as_messages(text: str) -> str:
    """What a speaker's name introduces is a message of its own, and no phrase runs into the name."""
    return re.sub(_SPEAKER, rf" {GAP} \1\2 {GAP}\n\n", text)
