"""A draft as ids, read without teaching the user model anything."""

from dataclasses import dataclass, field
from typing import Self

from swiftish.personal.encoding import PARAGRAPH, Encoder, chunks_of, encode_chunk
from swiftish.personal.lexicon import Lexicon, Overlay

REMEMBERED = 1 << 16  # chunks


@dataclass(frozen=True)
class Context:
    """Some text's tokens, with a lexicon that has their terms. `then` makes a longer one and leaves this as it is."""

    codes: bytes  # as the encoder packs them
    below: Lexicon  # what was known before the text
    lexicon: Lexicon  # the same, unless the text has new terms
    known: dict[str, bytes]  # the codes of chunks that need nothing but `below`, shared by all contexts over it
    mixed: dict[int, str] = field(default_factory=dict)  # how words such as McCoy were written

    @classmethod
    def blank(cls, encoder: Encoder, below: Lexicon) -> Self:
        return cls(encoder.opening, below, below, {PARAGRAPH: encoder[PARAGRAPH]})

    def then(self, text: str) -> Context:
        """With this text added, after white space."""
        chunks = chunks_of(text)
        try:
            codes = b"".join(map(self.known.__getitem__, chunks))
        except KeyError:
            return self._with_unseen(chunks)
        return Context(self.codes + codes, self.below, self.lexicon, self.known, self.mixed)

    def _with_unseen(self, chunks: list[str]) -> Context:
        if len(self.known) > REMEMBERED:
            paragraph = self.known[PARAGRAPH]
            self.known.clear()
            self.known[PARAGRAPH] = paragraph
        overlay = Overlay(self.below, () if self.lexicon is self.below else self.lexicon.own)
        mixed, ids = dict(self.mixed), list[int]()

        def id_of(term: str) -> int:
            ids.append(overlay.add(term))
            return ids[-1]

        def encode(chunk: str) -> bytes:
            ids.clear()
            spellings: dict[int, str] = {}
            codes = encode_chunk(chunk, id_of, spellings)
            mixed.update(spellings)
            if not spellings and max(ids, default=0) < overlay.first:
                self.known[chunk] = codes
            return codes

        codes = b"".join([self.known.get(chunk) or encode(chunk) for chunk in chunks])
        lexicon = overlay if len(overlay) > len(self.lexicon) else self.lexicon
        return Context(self.codes + codes, self.below, lexicon, self.known, mixed)
