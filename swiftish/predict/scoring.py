"""How likely a whole sentence is."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.smoothing import NEVER
from swiftish.ngram.packing import Array, pack_strings
from swiftish.predict.predictor import Predictor
from swiftish.text.tokens import END, NUMBER, START, STOPS, UNKNOWN, fold, lower, term, tokenize

_CONTEXT = 100  # tokens that the personal model and the transformer get to see


@dataclass(frozen=True)
class Word:
    token: str
    log10: float
    known: bool = True

    @property
    def surprise(self) -> float:
        """In bits."""
        return 0 - self.log10 / math.log10(2)


@dataclass(frozen=True)
class Score:
    sentence: str
    words: list[Word]  # the last is the sentence's end

    @property
    def log10(self) -> float:
        return sum(word.log10 for word in self.words)

    @property
    def perplexity(self) -> float:
        return math.pow(10, min(-self.log10 / len(self.words), 300))


class Scorer:
    """The keyboard's probabilities. A built table's are exact, then bent by the user's words and the transformer.

    With neither, such a table gives what KenLM's `query` does.
    """

    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self.table = predictor, predictor.base.table
        self._find = self.table.vocabulary.id
        self._start, self._end, self._unknown = (self._find(special) or 0 for special in (START, END, UNKNOWN))
        self._stops = [id for stop in STOPS if (id := self._find(stop)) is not None]
        # The built-in tables have no use for END: a sentence ends with a stop, and the next starts afresh.
        self._has_ends = bool(self.table.metadata.get("ends"))

    def score(self, sentence: str, *, tokenized: bool = False) -> Score:
        """A `tokenized` sentence is split at white space and nowhere else."""
        tokens = [token for chunk in sentence.split() for token in ([chunk] if tokenized else self._split(chunk))]
        if not tokens:
            raise SwiftishError("there is nothing to score in an empty sentence")
        context, words = [self._start], []
        for place, token in enumerate(tokens):
            id = self._id(token)
            words.append(self._word(token, id, context, tokens[max(place - _CONTEXT, 0) : place]))
            context.append(self._unknown if id is None else id)
            if id in self._stops and not self._has_ends:
                context = [self._start]
        if self._has_ends or len(context) > 1:
            ends = [self._end] if self._has_ends else [self._end, *self._stops]
            chance = sum(10 ** self._log(id, context, tokens[-_CONTEXT:]) for id in ends)
            words.append(Word(END, math.log10(chance)))
        return Score(sentence, words)

    def _split(self, chunk: str) -> list[str]:
        """A table made by another tool may have words, such as `e-mail`, that our tokenizer would split."""
        return [chunk] if self._find(lower(chunk)) is not None else tokenize(chunk)

    def _id(self, token: str) -> int | None:
        id = self._find(lower(token))
        return self._find(term(token)) if id is None else id

    def _word(self, token: str, id: int | None, context: list[int], before: list[str]) -> Word:
        if id is not None:
            return Word(token, self._log(id, context, before))
        personal = self.predictor.personal
        if (own := personal.lexicon.id(term(token))) is not None and personal.uses(own):
            return Word(token, _log10(self._bent(before).item(own)))
        # In the built-in tables UNKNOWN stands for all other words together, and this is only one of them.
        spelling = 0 if self._has_ends or term(token) == NUMBER else self._spelling(token)
        return Word(token, self._log(self._unknown, context, before) + spelling, known=False)

    def _log(self, id: int, context: list[int], before: list[str]) -> float:
        if not self._has_ends:
            return _log10(self._bent(before).item(id))
        log = self.table.log_probability(context, id)
        if context[-1] in self._stops or not (len(self.predictor.personal.used) or self.predictor.refiner):
            return log  # the keyboard has no view on what ends a line after a stop
        plain = np.empty(len(self.table.vocabulary), np.float32)
        self.predictor.base.distribution(context[-self.table.trie.order :], plain)
        return min(log + _log10(self._bent(before).item(id)) - _log10(plain.item(id) / float(plain.sum())), 0)

    def _bent(self, before: list[str]) -> Array:
        text = "".join(token if not token[0].isalnum() else f" {token}" for token in before).lstrip()
        return self.predictor.start(text and f"{text} ", use_cache=False).distribution().probabilities

    def _spelling(self, token: str) -> float:
        """log10 P(these letters | an unknown word)."""
        letters = np.frombuffer(f"\n{fold(token)}\n".encode(errors="replace"), np.uint8)
        return float(self._letter_logs[letters[:-1], letters[1:]].sum())

    @cached_property
    def _letter_logs(self) -> Array:
        """Of each byte after each other, in the vocabulary's words."""
        letters = pack_strings(self.table.vocabulary.keys).astype(np.int32)
        pairs = np.bincount(letters[:-1] * 256 + letters[1:], minlength=256**2).reshape(256, 256) + 0.1
        logs: Array = np.log10(pairs / pairs.sum(axis=1, keepdims=True))
        return logs


def _log10(probability: float) -> float:
    return math.log10(probability) if probability > 0 else NEVER
