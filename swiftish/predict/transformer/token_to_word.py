"""From the probabilities of the transformer's tokens to those of words.

A word has several spellings s: in each case, with a space or without. Those that open with the same token t
share its probability by their claims, which the n-grams decide:

    claim(s) = P_ngram(word) ** TEMPER * case(s) * (UNFINISHED if s needs more tokens than one, else 1)
    P(s)     = P(t) * claim(s) / (UNKNOWN + the claims of all that open with t)
    P(word)  = the sum of P(s) over its spellings

Where that guess matters, a second pass asks what token u follows t, and the same is done with P(t) * P(u | t)
for the spellings that open with t and u.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from swiftish.neural.request import NOTHING
from swiftish.ngram.packing import Array
from swiftish.parameters import neural as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.transformer.spellings import Spellings, TokenizedLexicon

BRANCHES = 8  # tokens in a second pass, at most


def case_weights(opens_sentence: bool) -> Array:
    """By `spellings.CASES`."""
    return np.array([1, 1 if opens_sentence else fitted.OTHER_CASE, fitted.SHOUTED], np.float32)


def claims(ngram: Array, case: Array, is_unfinished: Array) -> Array:
    tempered = np.exp(fitted.TEMPER * np.log(ngram + 1e-30))  # several times quicker than a power
    return np.asarray(tempered * case * (1 - np.float32(1 - fitted.UNFINISHED) * is_unfinished))


def rates(tokens: Array, claimed: Array, claims: Array) -> Array:
    """For each token, the probability that one unit of claim on it gets. `claimed` has each claim's token."""
    totals = np.bincount(claimed.ravel(), claims.ravel(), len(tokens))
    return np.asarray(tokens / (totals + fitted.UNKNOWN), np.float32)


class Branch(NamedTuple):
    """What a second pass found for one first token."""

    first: int
    seconds: Array  # the tokens that follow it in some word
    rates: Array  # for each of those


class Shares(NamedTuple):
    """Some words' spellings, with each one's claim and P(s)."""

    spellings: Spellings
    claims: Array
    probabilities: Array


@dataclass
class TokenToWord:
    """The transformer's view of one prediction's words."""

    prediction: Prediction
    lexicon: TokenizedLexicon
    tokens: Array  # P(t)
    rates: Array
    branches: tuple[Branch, ...] = ()
    _all: Shares | None = field(default=None, repr=False)  # a cache, for the whole lexicon

    @classmethod
    def first_pass(cls, prediction: Prediction, lexicon: TokenizedLexicon, tokens: Array) -> Self:
        spellings, claims = _claims(prediction, lexicon, slice(None))
        first = spellings.first.astype(np.intp)  # which `bincount` and `take` would each do
        rate = rates(tokens, first, claims)
        return cls(prediction, lexicon, tokens, rate, _all=Shares(spellings, claims, claims * rate.take(first)))

    def second_pass(self, firsts: tuple[int, ...], rows: Array) -> Self:
        """A copy that knows P(u | t) for these first tokens, with the chance that the word ends at NOTHING."""
        spellings, claims, probabilities = self.shares()
        branches, probabilities = list(self.branches), probabilities.copy()
        for first, row in zip(firsts, rows, strict=True):
            places = np.flatnonzero(spellings.first == first)
            claimed, claimants = spellings.second.take(places), claims.take(places)
            rate, seconds = rates(self.tokens[first] * row, claimed, claimants), np.flatnonzero(np.bincount(claimed))
            probabilities.put(places, claimants * rate.take(claimed))
            branches.append(Branch(first, seconds, rate[seconds]))
        return replace(self, branches=tuple(branches), _all=Shares(spellings, claims, probabilities))

    def probabilities(self) -> Array:
        """P(word), by the lexicon's ids. Numbers and symbols stay as the n-grams have them."""
        spellings, _, probabilities = self.shares()
        words = np.where(spellings.is_word, probabilities.sum(axis=(0, 1)), self.prediction.probabilities)
        for mark, token in self.lexicon.marks.items():
            if (id := self.prediction.lexicon.id(mark)) is not None and id < len(words):
                words[id] = self.tokens[token]
        return words

    def in_doubt(self, key: str) -> tuple[int, ...]:
        """The first tokens for which a second pass could change the order of the words that start with `key`."""
        spellings, _, probabilities = self._share(self.starting_with(key)) if key else self.shares()
        whole = float(probabilities.sum())
        places = np.flatnonzero((probabilities > whole * 1e-5) & (spellings.second != NOTHING))
        doubt = np.bincount(spellings.first.flat[places], probabilities.flat[places], len(self.tokens))
        doubt[[branch.first for branch in self.branches]] = 0
        doubtful = np.flatnonzero(doubt > fitted.DOUBTFUL * whole)
        worst = doubtful[(-doubt[doubtful]).argsort(kind="stable")[:BRANCHES]]
        return tuple(worst.tolist()) if doubt[worst].sum() > fitted.WORTH_A_PASS * whole else ()

    def shares(self) -> Shares:
        """For the whole lexicon."""
        return self._all or self._share(slice(None))

    def release(self) -> None:
        """Drop the cache, which is many times the size of the rest."""
        self._all = None

    def starting_with(self, key: str) -> Array:
        """The ids of the words whose folded spelling does."""
        lexicon, size = self.prediction.lexicon, len(self.prediction.probabilities)
        span, own = lexicon.base.starting_with(key), [id for id in lexicon.own_starting_with(key) if id < size]
        return np.concatenate([np.arange(span.start, span.stop), np.array(own, int)])

    def _share(self, ids: slice | Array) -> Shares:
        spellings, claims = _claims(self.prediction, self.lexicon, ids)
        rate = self.rates.take(spellings.first)
        for first, seconds, rates in self.branches:
            by_second = np.zeros(len(self.tokens), np.float32)
            by_second[seconds] = rates
            opens = spellings.first == first
            rate[opens] = by_second[spellings.second[opens]]
        return Shares(spellings, claims, claims * rate)


def _claims(prediction: Prediction, lexicon: TokenizedLexicon, ids: slice | Array) -> tuple[Spellings, Array]:
    spellings, case = lexicon.of(prediction).of_words(ids), case_weights(prediction.opens_sentence)
    ngram = prediction.probabilities[ids] * spellings.is_word
    return spellings, claims(ngram, case[:, None], spellings.second != NOTHING)
