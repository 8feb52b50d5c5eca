"""From the probabilities of the transformer's tokens to those of words.

Words that start with the same token share its probability, roughly as the n-grams would share it. Where
that guess matters, a second pass says what follows the token, and the words share it by that instead.
"""

import numpy as np

from swiftish.neural.tokenizer import NOTHING
from swiftish.ngram.packing import Array
from swiftish.predict.prediction import Prediction
from swiftish.predict.transformer.pieces import Pieces

TEMPER = 0.7  # the n-grams are surer of their shares than they should be
OTHER_CASE, SHOUTED = 0.12, 0.025  # a word's claim when written like this, against its usual way
UNFINISHED = 0.6  # the claim of a word that needs more tokens, against one that is complete
UNKNOWN = 1e-5  # the claim on every token of the words that the lexicon lacks
# A second pass is made for the tokens that each put this much of the candidates' probability in doubt,
# once together they put that much.
DOUBTFUL, WORTH_A_PASS, BRANCHES = 0.015, 0.08, 8


class Shares:
    def __init__(self, pieces: Pieces, prediction: Prediction, tokens: Array) -> None:
        p, find = prediction.probabilities, prediction.lexicon.id
        spellings, spaced = pieces.of(prediction), _spacings(prediction.text)
        self._tokens = tokens
        self._first = spellings.first[spaced].astype(np.intp)
        self._second = spellings.second[spaced]
        ways = np.array([[1], [1 if prediction.opens_sentence else OTHER_CASE], [SHOUTED]], np.float32)
        claims = ways * (p**TEMPER * spellings.is_word)
        self._claims = claims * (1 - np.float32(1 - UNFINISHED) * (self._second != NOTHING))
        claimed = np.bincount(self._first.ravel(), self._claims.ravel(), len(tokens)) + UNKNOWN
        self._shares = self._claims * (tokens / claimed).astype(np.float32).take(self._first)
        self._others = p * ~spellings.is_word  # numbers and symbols stay as the n-grams have them
        for mark, token in pieces.marks.items():
            if (id := find(mark)) is not None and id < len(p):
                self._others[id] = tokens[token]
        self._followed = np.zeros(len(tokens), bool)

    def words(self) -> Array:
        words: Array = self._shares.sum(axis=(0, 1)) + self._others
        return np.asarray(words / words.sum())

    def in_doubt(self, span: range, own: list[int]) -> list[int]:
        """The tokens for which a second pass could change the order of these words."""
        first, second, shares = (
            np.concatenate([column[..., span.start : span.stop], column[..., own]], axis=-1).ravel()
            for column in (self._first, self._second, self._shares)
        )
        whole = float(shares.sum())
        counts = ((shares > whole * 1e-5) & (second != NOTHING)).nonzero()[0]
        tokens, rows = np.unique(first.take(counts), return_inverse=True)
        doubt = np.bincount(rows, shares.take(counts)) * ~self._followed[tokens]
        worst = (-doubt).argsort(kind="stable")[:BRANCHES]
        worst = worst[doubt[worst] > DOUBTFUL * whole]
        return tokens[worst].tolist() if doubt[worst].sum() > WORTH_A_PASS * whole else []

    def follow(self, token: int, seconds: Array) -> None:
        """Share a token out by the probabilities of what follows it, with that of the word's end at NOTHING."""
        self._followed[token] = True
        places = np.flatnonzero(self._first == token)
        second, claims = self._second.flat[places], self._claims.flat[places]
        claimed = np.bincount(second, claims).take(second) + UNKNOWN / 10
        self._shares.flat[places] = self._tokens[token] * seconds.take(second) * claims / claimed


def _spacings(text: str) -> slice:
    """Whether the next word comes without a space or with one. Straight after a mark, it may do either."""
    if text.endswith(" "):
        return slice(1, 2)
    return slice(0, 2) if text[-1:].strip() else slice(0, 1)
