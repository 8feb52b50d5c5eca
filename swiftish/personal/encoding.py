"""Text as a stream of ids, with how each word was capitalised."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, repeat
from operator import contains
from typing import NamedTuple

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.lexicon import Lexicon
from swiftish.text.capitals import LOWER, MIXED, NO_STYLE, TITLE, UPPER, style
from swiftish.text.numbering import Numbering
from swiftish.text.tokens import GAP, LONGEST_WORD, STOPS, term, tokenize

PARAGRAPH = "\n\n"  # marks where one ends: no real chunk holds white space
_BLANK_LINE = re.compile(r"\n\s*\n")
_STYLE_BITS = 3
_LAST = 7  # in place of a style: the break that ends a paragraph


class Stream(NamedTuple):
    """Tokens in the order in which they were written."""

    ids: Array
    styles: Array
    weights: Array

    def cut(self, span: slice) -> Stream:
        return Stream(self.ids[span], self.styles[span], self.weights[span])

    def then(self, other: Stream) -> Stream:
        return Stream(*map(np.concatenate, zip(self, other, strict=True)))


class Encoded(NamedTuple):
    """The tokens of whole messages."""

    ids: Array
    styles: Array
    lengths: Array  # of each message

    @classmethod
    def joined(cls, pieces: Iterable[Encoded]) -> Encoded:
        return cls(*map(np.concatenate, zip(*pieces, strict=True)))

    def at(self, places: Array) -> Encoded:
        """Those of the messages at these places, in that order."""
        stops, lengths = self.lengths.cumsum().take(places), self.lengths.take(places)
        tokens = _ranges(stops - lengths, stops)
        return Encoded(self.ids.take(tokens), self.styles.take(tokens), lengths)


class Encoder(dict[str, bytes]):
    """Maps a chunk of text to its tokens' ids and styles. Each distinct chunk is tokenized once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.mixed: dict[int, str] = {}  # how words such as McCoy were written
        self.stops = [lexicon.add(stop) for stop in STOPS]
        self.opening = _code(lexicon.start)
        self[PARAGRAPH] = _code(lexicon.end) + _code(BREAK) + self.opening
        # The same codes by the chunks' numbers. Chunk n's tokens are _codes[_offsets[n] : _offsets[n + 1]].
        # The first chunk is the end of a paragraph.
        self._codes = array("i", _code(lexicon.end) + _code(BREAK, _LAST) + self.opening)
        self._offsets = array("q", [0, len(self._codes)])

    def __missing__(self, chunk: str) -> bytes:
        self[chunk] = codes = encode_chunk(chunk, self.lexicon.add, self.mixed)
        return codes

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering()

    def encode(self, texts: Sequence[str]) -> Encoded:
        """Whole messages, at least one."""
        if not any(map(contains, texts, repeat("\n"))):
            return Encoded.joined(map(self._paragraphs, self._numbering.numbers(texts)))
        split = [_BLANK_LINE.split(text) for text in texts]
        paragraphs = Encoded.joined(map(self._paragraphs, self._numbering.numbers([*chain.from_iterable(split)])))
        firsts = np.cumsum([0, *map(len, split[:-1])])
        return paragraphs._replace(lengths=np.add.reduceat(paragraphs.lengths, firsts))

    def _paragraphs(self, numbers: Array) -> Encoded:
        for chunk in self._numbering.chunks[len(self._offsets) - 1 :]:
            self._codes.frombytes(encode_chunk(chunk, self.lexicon.add, self.mixed))
            self._offsets.append(len(self._codes))
        offsets = np.asarray(self._offsets)
        codes = np.asarray(self._codes).take(_ranges(offsets.take(numbers), offsets[1:].take(numbers)))
        ids, styles = decode(np.roll(codes, 1).data)  # each end has the next one's opening, so the last has the first's
        ends = (styles == _LAST).nonzero()[0]
        styles[ends] = NO_STYLE
        return Encoded(ids, styles, np.diff(ends, prepend=-1))

    def drop_forced_capitals(self, ids: Array, styles: Array) -> int:
        """Opening a sentence or shouting says nothing of a word's own capitals.

        Returns how many more sentences open with a capital than without.
        """
        before, after = ids[:-1], styles[1:]
        opens = before == self.lexicon.start
        for stop in self.stops:
            opens |= before == stop
        capital = opens & (after == TITLE)
        lead = np.count_nonzero(capital) - np.count_nonzero(opens & (after == LOWER))
        shout = (styles[:-1] == UPPER) & (after == UPPER)
        after[capital | shout] = NO_STYLE
        styles[:-1][shout] = NO_STYLE
        return int(lead)


def encode_chunk(chunk: str, id_of: Callable[[str], int], mixed: dict[int, str]) -> bytes:
    """Four bytes a token. How words in mixed case were written is noted in `mixed`."""
    codes = bytearray()
    for token, its_term, its_style in _read(chunk) if len(chunk) > LONGEST_WORD else _read_short(chunk):
        id = id_of(its_term) if its_term else BREAK
        if its_term and (its_style == MIXED or token[0] == "İ"):  # whose term has a plain i
            mixed[id] = token
        codes += _code(id, its_style)
    return bytes(codes)


def _read(chunk: str) -> list[tuple[str, str, int]]:
    """Its tokens, each with its term and style. A gap, or what can be no word, has neither."""
    return [
        (token, term(token), style(token))
        if token[0] != GAP and len(token) <= LONGEST_WORD and token[0].isprintable() and token[-1].isprintable()
        else (token, "", NO_STYLE)
        for token in tokenize(chunk)
    ]


_read_short = lru_cache(1 << 13)(_read)  # a draft and a screen are read again whenever their ids may have changed


def chunks_of(text: str) -> list[str]:
    if "\n" not in text:
        return text.split()
    return [chunk for paragraph in _BLANK_LINE.split(text) for chunk in (PARAGRAPH, *paragraph.split())][1:]


def _ranges(starts: Array, stops: Array) -> Array:
    """
    >>> _ranges(np.array([7, 2]), np.array([10, 4])).tolist()
    [7, 8, 9, 2, 3]
    """
    lengths = stops - starts
    places: Array = np.repeat(stops - lengths.cumsum(), lengths)
    places += np.arange(len(places))
    return places


def _code(id: int, style: int = NO_STYLE) -> bytes:
    return (id << _STYLE_BITS | style).to_bytes(4, "little", signed=True)


def decode(codes: bytes | memoryview) -> tuple[Array, Array]:
    values = np.frombuffer(codes, "<i4")
    return values >> _STYLE_BITS, values.astype(np.uint8) & (1 << _STYLE_BITS) - 1
