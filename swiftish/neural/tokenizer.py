"""The model's own tokenizer, whose tokens are pieces of words."""

import re
from pathlib import Path

import numpy as np
import tokenizers

from swiftish.neural.files import TOKENIZER
from swiftish.neural.request import NOTHING
from swiftish.ngram.packing import Array

_GOES_ON = re.compile(r"['’]?[^\W\d_]|’$|\ufffd")  # a letter, an apostrophe, or some of a letter's bytes


class Tokenizer:
    """Text to token ids, and what the tokens say about where words end."""

    def __init__(self, folder: Path) -> None:
        tokenizers.set_max_threads(1)
        self._compiled = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def encode(self, text: str) -> list[int]:
        """A special token's name in the text is only text. Apostrophes are made straight, as the lexicon has them."""
        text = text.replace("’", "'")
        return list(self._compiled.encode(text.encode(errors="replace").decode(), encode_special_tokens=True).ids)

    def openings(self, words: list[str]) -> tuple[Array, Array]:
        """Each word's first token, and its second or NOTHING. Each starts with a letter, or a space and one."""
        tokens = np.array(self.encode("".join(f"\n{word}" for word in words) + "\n"), np.int32)
        breaks = np.flatnonzero(tokens == tokens[0])
        tokens[breaks] = NOTHING
        return tokens[breaks[:-1] + 1], tokens[breaks[:-1] + 2]

    def word_endings(self) -> Array:
        """For each token, whether a word that it follows is over."""
        texts = (self._compiled.decode([id]) for id in range(self._compiled.get_vocab_size()))
        return np.array([not _GOES_ON.match(text) for text in texts])
