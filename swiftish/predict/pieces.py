"""From the transformer's tokens, which are pieces of words, to the lexicon's words."""

import numpy as np

from swiftish.neural.tokenizer import Tokenizer
from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import Personal
from swiftish.predict.prediction import Prediction
from swiftish.text.tokens import END, MARKS

BATCH = 2000  # words; small enough not to keep the GIL from the UI
OTHER_CASE, SHOUTED = 0.05, 0.005  # how likely a word is to be written like this, against its usual way
UNFINISHED = 0.5  # a word that needs more tokens, against one that is complete with its first
UNKNOWN = 1e-7  # what every token keeps back for words that the lexicon lacks


class Pieces:
    """Each word's first token: without and with a space before it, and in three ways of writing it."""

    def __init__(self, tokenizer: Tokenizer, base: Vocabulary) -> None:
        self._tokenizer = tokenizer
        ids = range(len(base))
        batches = [self._split([base.form(id) for id in ids[at : at + BATCH]]) for at in ids[::BATCH]]
        self._first, self._weight = (np.concatenate(column, axis=-1) for column in zip(*batches, strict=True))
        self._personal: Personal | None = None
        self._marks = {mark: tokenizer.encode("\n" if mark == END else mark)[0] for mark in (*MARKS, END)}

    def probabilities(self, tokens: Array, prediction: Prediction) -> Array:
        """Each token's probability, shared among the words that start with it as the n-grams would share it."""
        p, lexicon = prediction.probabilities, prediction.personal.lexicon
        self._catch_up(prediction.personal)
        ways = np.array([1, 1 if prediction.opens_sentence else OTHER_CASE, SHOUTED], np.float32)[:, None]
        words = np.zeros(len(p), np.float32)
        for spaced in _spacings(prediction.text):
            first = self._first[spaced, :, : len(p)].astype(np.intp)
            claims = self._weight[spaced, :, : len(p)] * ways * p
            claimed = np.bincount(first.ravel(), claims.ravel(), len(tokens)) + UNKNOWN
            words += (claims * (tokens / claimed).astype(np.float32).take(first)).sum(axis=0)
        unspoken = self._weight[0, 0, : len(p)] == 0  # numbers and symbols: these stay as the n-grams have them
        words[unspoken] = p[unspoken]
        for mark, token in self._marks.items():
            if (id := lexicon.id(mark)) is not None and id < len(p):
                words[id] = tokens[token]
        return words / words.sum()

    def _catch_up(self, personal: Personal) -> None:
        known = self._first.shape[-1] if personal is self._personal else len(personal.lexicon.base)
        if personal is not self._personal or known < len(personal.lexicon):
            first, weight = self._split([personal.form(id) for id in range(known, len(personal.lexicon))])
            self._first = np.concatenate([self._first[..., :known], first], axis=-1)
            self._weight = np.concatenate([self._weight[..., :known], weight], axis=-1)
            self._personal = personal

    def _split(self, forms: list[str]) -> tuple[Array, Array]:
        is_word = np.array([form[:1].isalpha() for form in forms], bool)
        other = [form.capitalize() if form.islower() else form.lower() for form in forms]
        written = [space + form for space in ("", " ") for form in (*forms, *other, *map(str.upper, forms))]
        first, lengths = (column.reshape(2, 3, -1) for column in self._tokenizer.first_tokens(written))
        return first.astype(np.uint16), (np.where(lengths == 1, 1, UNFINISHED) * is_word).astype(np.float32)


def _spacings(text: str) -> list[int]:
    """Whether the next word comes with a space. Straight after a mark, it may or may not."""
    if text.endswith(" "):
        return [1]
    return [0, 1] if text[-1:].strip() else [0]
