"""What the mixer gives by habit, for one word after each of many histories, without the rest of the vocabulary."""

from collections.abc import Sequence

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.phrases import ORDER, Segment
from swiftish.predict.base.batch import Query
from swiftish.predict.base.model import Base
from swiftish.predict.mixing import Mixer, habitual


class Habits:
    """For one mixer, and so for one version of the user model."""

    def __init__(self, base: Base, mixer: Mixer) -> None:
        self._base, self._mixer, personal = base, mixer, mixer.personal
        self._segments = [*personal.segments, Segment.of(personal.newest, len(personal.lexicon))]

    def probabilities(self, queries: Sequence[Query], ngrams: Array) -> Array:
        """`queries` are as the base model is shown them. `ngrams` has the same in the user's ids, ORDER to a row."""
        personal, factors = self._mixer.personal, self._mixer.factors
        histories, words, known = ngrams[:, :-1], ngrams[:, -1], len(personal.lexicon.base)
        from_base, totals = self._base.rescaled(queries, factors[:known])
        p: Array = np.where(words < known, from_base, factors.take(words)) / (totals + factors[known:].sum())
        openings = np.where(np.isin(histories[:, -1:], personal.encoder.stops), personal.lexicon.start, BREAK)
        for contexts in openings, *(histories[:, -length:] for length in range(1, ORDER)):
            gained, given_out = self._shares(contexts, words)
            p = gained + (1 - given_out) * p
        return p

    def _shares(self, contexts: Array, words: Array) -> tuple[Array, Array]:
        """For each row, the probability that the counts after its context give to its word, and to all words."""
        size, (discounting, discount) = len(self._mixer.personal.lexicon), habitual(contexts.shape[1])
        distinct, rows = _distinct_rows(contexts)
        found = [segment.followers_of_each(distinct) for segment in self._segments]
        found.append((np.array([len(distinct)]), np.array([0]), np.zeros(1)))  # so that a search ends inside the array
        owners, ids, weights = map(np.concatenate, zip(*found, strict=True))
        keys, counts = _summed(owners * size + ids, weights)
        kept, owners = counts * discounting.kept(counts, discount), keys // size
        wholes = discounting.whole(np.bincount(owners, counts))[rows]
        places = keys.searchsorted(wanted := rows * size + words)
        return kept[places] * (keys[places] == wanted) / wholes, np.bincount(owners, kept)[rows] / wholes


def _distinct_rows(matrix: Array) -> tuple[Array, Array]:
    """As np.unique gives them with their inverse, but in any order. It sorts bytes far quicker than rows."""
    matrix = np.ascontiguousarray(matrix)
    _, firsts, rows = np.unique(matrix.view(f"V{matrix.strides[0]}").ravel(), return_index=True, return_inverse=True)
    return matrix[firsts], rows


def _summed(keys: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct keys in order, with their total weights."""
    order = keys.argsort(kind="stable")  # the quickest way to merge runs that are sorted already
    keys = keys[order]
    firsts = np.diff(keys, prepend=-1).nonzero()[0]
    return keys[firsts], np.add.reduceat(weights[order], firsts)
