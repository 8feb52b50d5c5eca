"""The model's own tokenizer, whose tokens are pieces of words."""

from pathlib import Path

import numpy as np
import tokenizers

from swiftish.neural.catalogue import TOKENIZER
from swiftish.ngram.packing import Array

BEGIN = 0  # the token that stood between the documents it was trained on


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        tokenizers.set_max_threads(1)
        self._compiled = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def encode(self, text: str) -> list[int]:
        """A special token's name in the text is only text."""
        return list(self._compiled.encode(text.encode(errors="replace").decode(), encode_special_tokens=True).ids)

    def first_tokens(self, words: list[str]) -> tuple[Array, Array]:
        """Each word's first token, and how many it has. A word has no line break in it."""
        tokens = np.array(self.encode("".join(f"\n{word}" for word in words) + "\n"))
        breaks = np.flatnonzero(tokens == tokens[0])
        return tokens[breaks[:-1] + 1], np.diff(breaks) - 1

    def pieces(self) -> list[str]:
        return [self._compiled.decode([id]) for id in range(self._compiled.get_vocab_size())]
