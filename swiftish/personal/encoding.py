"""Text as a stream of ids, with how each word was capitalised."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.lexicon import Lexicon
from swiftish.text.capitals import LOWER, MIXED, NO_STYLE, TITLE, UPPER, style
from swiftish.text.secrets import LONGEST_WORD
from swiftish.text.tokens import GAP, STOPS, term, tokenize

PARAGRAPH, _MESSAGE = "\n\n", "\n"  # these mark where each ends: no real chunk holds white space
_STYLE_BITS = 3
_LAST = 7  # in place of a style: the break that ends a message
_BATCH = 100  # messages split at a time


class Stream(NamedTuple):
    ids: Array
    styles: Array
    weights: Array

    def cut(self, span: slice) -> Stream:
        return Stream(self.ids[span], self.styles[span], self.weights[span])

    def then(self, other: Stream) -> Stream:
        return Stream(*map(np.concatenate, zip(self, other, strict=True)))


class Encoder(dict[str, bytes]):
    """Maps a chunk of text to its tokens' ids and styles. Each distinct chunk is tokenized once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.mixed: dict[int, str] = {}  # how words such as McCoy were written
        self.stops = [lexicon.add(stop) for stop in STOPS]
        self.opening = _code(lexicon.start)
        self[PARAGRAPH] = _code(lexicon.end) + _code(BREAK) + self.opening
        self[_MESSAGE] = _code(lexicon.end) + _code(BREAK, _LAST) + self.opening

    def __missing__(self, chunk: str) -> bytes:
        self[chunk] = codes = encode_chunk(chunk, self.lexicon.add, self.mixed)
        return codes

    def _codes(self, chunks: Iterable[str]) -> bytes:
        return b"".join(map(self.__getitem__, chunks))

    def messages(self, texts: Sequence[str], weights: Array) -> tuple[Stream, int]:
        """Whole messages, and how many more of their sentences open with a capital than without."""
        codes = [self.opening]
        for start in range(0, len(texts), _BATCH):
            chunks: list[str] = []
            for text in texts[start : start + _BATCH]:
                chunks += chunks_of(text)
                chunks.append(_MESSAGE)
            codes.append(self._codes(chunks))
        ids, styles = decode(memoryview(b"".join(codes))[: -len(self.opening)])
        lengths = np.diff((styles == _LAST).nonzero()[0], prepend=-1)
        styles[styles == _LAST] = NO_STYLE
        lead = self.drop_forced_capitals(ids, styles)
        return Stream(ids, styles, np.repeat(weights.astype(np.float32), lengths)), lead

    def drop_forced_capitals(self, ids: Array, styles: Array) -> int:
        """Opening a sentence or shouting says nothing of a word's own capitals."""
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
    codes = b""
    for token in tokenize(chunk):
        if token[0] == GAP or len(token) > LONGEST_WORD or not (token[0].isprintable() and token[-1].isprintable()):
            codes += _code(BREAK)
            continue
        id, token_style = id_of(term(token)), style(token)
        if token_style == MIXED:
            mixed[id] = token
        codes += _code(id, token_style)
    return codes


def chunks_of(text: str) -> list[str]:
    if "\n" not in text:
        return text.split()
    return [chunk for paragraph in re.split(r"\n\s*\n", text) for chunk in (PARAGRAPH, *paragraph.split())][1:]


def _code(id: int, style: int = NO_STYLE) -> bytes:
    return (id << _STYLE_BITS | style).to_bytes(4, "little", signed=True)


def decode(codes: bytes | memoryview) -> tuple[Array, Array]:
    values = np.frombuffer(codes, "<i4")
    return values >> _STYLE_BITS, values.astype(np.uint8) & (1 << _STYLE_BITS) - 1
