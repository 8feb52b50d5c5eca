"""From counts to probabilities: take a little from every n-gram seen, and share it out by the order below."""

from collections.abc import Iterable, Iterator

import numpy as np

from swiftish.ngram.counting import Counts
from swiftish.ngram.listing import suffixes
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.trie import Trie
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import START

NEVER = -99.0  # how ARPA writes the logarithm of zero
_USUAL_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


def kneser_ney(vocabulary: Vocabulary, counts: Counts) -> Table:
    """Interpolated modified Kneser-Ney (Chen and Goodman 1998), as KenLM's `lmplz` estimates it.

    Below the top order, an n-gram counts once for each different word that came before it.
    """
    trie, tails = counts.trie, suffixes(counts.trie)
    start = vocabulary.id(START) or 0

    def levels() -> Iterator[tuple[Array, Array, Array]]:
        openings = slice(start, start + 1)
        for level, raw in enumerate(counts.counts):
            adjusted = raw
            if level + 1 < trie.order:
                adjusted = np.maximum(np.bincount(tails[level + 1], minlength=len(raw)), raw > 0)
                adjusted[openings] = raw[openings] if level else 0  # nothing comes before START
                openings = slice(*trie.starts[level][[openings.start, openings.stop]])
            yield adjusted, discounts(adjusted), np.zeros(1)

    return _interpolate(vocabulary, trie, tails, levels())


def absolute_discounting(vocabulary: Vocabulary, trie: Trie, counts: list[Array]) -> Table:
    """For counts that leave out rare n-grams, which Kneser-Ney needs. Every n-gram's suffix must be in the trie.

    What a context's own count exceeds its listed followers' by went to unlisted words, and joins the discount.
    """
    tails = suffixes(trie)
    for level in reversed(range(1, trie.order)):  # an n-gram is at least as common as its extensions
        for shorter in trie.parents(level), tails[level]:
            extended = np.bincount(shorter, counts[level], len(counts[level - 1]))
            counts[level - 1] = np.maximum(counts[level - 1], extended.astype(np.int64))
    predicted = [np.where(trie.words[0] == vocabulary.id(START), 0, counts[0]), *counts[1:]]
    levels = zip(predicted, [_USUAL_DISCOUNTS] * trie.order, [np.zeros(1), *counts], strict=False)
    return _interpolate(vocabulary, trie, tails, levels)


def discounts(counts: Array) -> Array:
    """What to take from a count of 0, 1, 2, and 3 or more. Too little text to tell gets the usual amounts."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]  # how many n-grams have each count
    if not n[:3].all():
        return _USUAL_DISCOUNTS
    k = np.arange(1, 4)
    amounts = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:3]
    return np.append(0, amounts) if (amounts > 0).all() else _USUAL_DISCOUNTS


def log10(probabilities: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.maximum(np.log10(probabilities), NEVER).astype(np.float32)


def _interpolate(
    vocabulary: Vocabulary, trie: Trie, tails: list[Array], levels: Iterable[tuple[Array, Array, Array]]
) -> Table:
    """Each level gives its n-grams' counts, their discounts, and the least that each context's counts add up to."""
    logs: list[Array] = []
    backoffs = []
    below = np.array([1 / (len(vocabulary) - 1)])  # under the unigrams, every word but START is equally likely
    for level, (counts, amounts, least) in enumerate(levels):
        contexts = trie.parents(level) if level else tails[0]
        kept = counts - amounts[np.minimum(counts, 3)]
        totals = np.maximum(np.bincount(contexts, counts, len(below)), np.maximum(least, 1))
        spare = 1 - np.bincount(contexts, kept, len(below)) / totals
        kept /= totals[contexts]
        kept += spare[contexts] * below[tails[level]]
        below = kept
        logs.append(log10(below))
        backoffs.append(log10(spare))
    logs[0][vocabulary.id(START)] = NEVER
    return Table(vocabulary, trie, logs, backoffs[1:], metadata={"ends": True})
