"""The back-off table: Sphinx's trigrams, moved onto our vocabulary and given punctuation."""

import numpy as np
from wordfreq import word_frequency

from corpora.english.sphinx import Sphinx
from corpora.english.words import withheld
from swiftish.ngram.building.backoff import renormalise
from swiftish.ngram.listing import ABSENT, arrange
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import END, NUMBER, START, UNKNOWN

WRITTEN = 0.5  # wordfreq's share of the unigrams
ENDINGS = {".": 0.7, "?": 0.1, "!": 0.05, ",": 0.15}  # Sphinx knows only that a sentence ended
TYPICAL_NUMBER = "ten"  # Sphinx spells numbers out, so digits borrow this word's company
OTHERS = {START: 1e-12, END: 1e-7, UNKNOWN: 1e-3, NUMBER: 5e-3, ",": 0.02}
_ROOM = 0.01  # what each context gives up, in log10, so that some is always left for the words that Sphinx lacks


def tabulate(vocabulary: Vocabulary, sphinx: Sphinx) -> Table:
    find = vocabulary.id
    ids = np.array([ABSENT if (id := find(word)) is None else id for word in sphinx.words])
    rows, logs = [], []
    for ngrams, values in zip(sphinx.ngrams, sphinx.logs, strict=True):
        ngrams, values = _with_copies(ids[ngrams], values, find(TYPICAL_NUMBER), find(NUMBER))
        known = (ngrams != ABSENT).all(axis=1) & (ngrams[:, -1] != find(START))
        ends = known & (ngrams[:, -1] == find(END))
        words, ends = known & ~ends, ends & (ngrams[:, -2:][:, 0] != find(START))
        marked = [np.insert(ngrams[ends, :-1], len(rows), find(mark), axis=1) for mark in ENDINGS]
        rows.append(np.concatenate([ngrams[words], *marked]))
        logs.append(np.concatenate([values[words], *(values[ends] + np.log10(share) for share in ENDINGS.values())]))

    unigrams = WRITTEN * np.array([word_frequency(key, "en", minimum=5e-9) for key in vocabulary.keys])
    unigrams[rows[0][:, 0]] += (1 - WRITTEN) * 10 ** logs[0]
    unigrams[[find(term) for term in OTHERS]] = list(OTHERS.values())

    trie, places = arrange(rows, len(vocabulary))
    table = Table(vocabulary, trie, [_rounded(np.log10(unigrams / unigrams.sum()))], [], withheld(vocabulary))
    for level in range(1, trie.order):
        table.logs.append(_rounded(logs[level][np.argsort(places[level])] - _ROOM))
        assert len(table.logs[level]) == len(trie.words[level]), "an n-gram's context is not listed"
    renormalise(table)
    table.backoffs = [_rounded(backoffs) for backoffs in table.backoffs]
    table.metadata = {"languages": ["en"]}
    return table


def _with_copies(ngrams: Array, logs: Array, word: int | None, twin: int | None) -> tuple[Array, Array]:
    """Add each n-gram that holds the word again, with the twin in its place. The two share its probability."""
    logs = np.where(ngrams[:, -1] == word, logs - np.log10(2), logs)
    holds = (ngrams == word).any(axis=1)
    return np.concatenate([ngrams, np.where(ngrams == word, twin, ngrams)[holds]]), np.append(logs, logs[holds])


def _rounded(logs: Array) -> Array:
    """To half a per cent or so, since fewer distinct values compress better."""
    return (np.round(logs * 256) / 256).astype(np.float16)
