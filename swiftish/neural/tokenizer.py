"""The model's own tokenizer, whose tokens are pieces of words."""

from pathlib import Path

import tokenizers

from swiftish.neural.catalogue import TOKENIZER

BEGIN = 0  # the token that stood between the documents it was trained on


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        tokenizers.set_max_threads(1)
        self._compiled = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def encode(self, text: str) -> list[int]:
        """A special token's name in the text is only text."""
        return list(self._compiled.encode(text.encode(errors="replace").decode(), encode_special_tokens=True).ids)

    def pieces(self) -> list[str]:
        """Each token's text."""
        return [self._compiled.decode([id]) for id in range(self._compiled.get_vocab_size())]
