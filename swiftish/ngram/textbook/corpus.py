"""The lecture's algorithm: count n-grams, take the argmax, and back off when the context is unseen.

>>> sam = Corpus.of("I am Sam. Sam I am. I do not like green eggs and ham.")
>>> sam.ngrams(2, after=["i"])
[(('I', 'am'), 2), (('I', 'do'), 1)]
>>> step = sam.step(["green", "I"], n=3)
>>> step.word, [lookup.context for lookup in step.lookups]
('am', [('green', 'I'), ('I',)])
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.counting import Counts, count
from swiftish.ngram.listing import rows_at
from swiftish.ngram.packing import Array
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.clitics import textbook_tokens
from swiftish.text.tokens import lower

MAX_OCCURRENCES = 100_000_000  # tokens times orders, which is what memory grows with


class Lookup(NamedTuple):
    """A context that was tried, and what the corpus has after it."""

    context: tuple[str, ...]
    followers: list[tuple[str, int]]  # the commonest words after it, with their counts; none if it is unseen


class Step(NamedTuple):
    """A generated word, with the backing off that led to it."""

    word: str | None  # None when the model runs dry
    lookups: list[Lookup]  # the contexts tried, longest first


@dataclass
class Corpus:
    """A text's n-gram counts. Case is ignored, and a word is shown as the text mostly writes it."""

    vocabulary: Vocabulary
    counts: Counts

    @classmethod
    def of(cls, text: str, order: int = 5) -> Self:
        """Count the n-grams up to `order` tokens long, straight through sentences and lines."""
        spellings = Spellings()
        numbers = spellings.numbers(textbook_tokens(text.replace("’", "'")))
        if order * max(len(numbers), 1000) > MAX_OCCURRENCES:
            raise SwiftishError(f"{len(numbers):,} tokens are too many for {order}-grams; use less text or a lower n")
        vocabulary, ids = spellings.vocabulary(np.bincount(numbers))
        return cls(vocabulary, count(ids[numbers], len(vocabulary), order))

    @property
    def order(self) -> int:
        return self.counts.trie.order

    def ngrams(self, n: int, after: Sequence[str] = (), top: int | None = None) -> list[tuple[tuple[str, ...], int]]:
        """The n-grams that begin with `after`, and their counts: commonest first, then as first seen."""
        if not 1 <= n <= self.order:
            raise SwiftishError(f"these counts go from 1-grams to {self.order}-grams; choose an n in that range")
        if len(after) >= n:
            raise SwiftishError(f"a {n}-gram has no room after {len(after)} tokens; choose n = {len(after) + 1}")
        trie = self.counts.trie
        context = [id for token in after if (id := self.vocabulary.id(lower(token))) is not None]
        if len(context) < len(after):
            return []
        span = trie.followers(context)
        for starts in trie.starts[len(after) : n - 1]:
            span = slice(starts.item(span.start), starts.item(span.stop))
        counts = self.counts.counts[n - 1][span]
        best = np.lexsort([self.counts.firsts[n - 1][span], -counts])[: np.count_nonzero(counts)][:top]
        words = self._forms[rows_at(trie, n - 1, best + span.start)]
        return list(zip(map(tuple, words.tolist()), counts[best].tolist(), strict=True))

    def step(self, tokens: Sequence[str], n: int, backoff_to: int = 1, top: int = 10) -> Step:
        """The argmax of the counts after the last n-1 tokens, or after all of them if there are fewer.

        An unseen context loses its first token, down to the order `backoff_to`; n means no back-off.
        Each lookup lists up to `top` followers.
        """
        longest = min(n, self.order, len(tokens) + 1)
        lookups = []
        for order in range(longest, min(backoff_to, len(tokens) + 1) - 1, -1):
            context = tuple(tokens[len(tokens) - order + 1 :])
            followers = [(ngram[-1], times) for ngram, times in self.ngrams(order, context, top)]
            lookups.append(Lookup(context, followers))
            if followers:
                return Step(followers[0][0], lookups)
        return Step(None, lookups)

    def steps(self, tokens: Sequence[str], n: int, backoff_to: int = 1) -> Iterator[Step]:
        """Step after step, each taking the last one's word. It ends only after a step that runs dry."""
        text = list(tokens)
        while (step := self.step(text, n, backoff_to)).word is not None:
            yield step
            text.append(step.word)
        yield step

    @cached_property
    def _forms(self) -> Array:
        return np.array([self.vocabulary.form(id) for id in range(len(self.vocabulary))], object)
