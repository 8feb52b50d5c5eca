"""The phrases that come with Swiftish for some languages. corpora/phrases/ counts them.

A file has a line for each context, such as `vielen<TAB>dank 2 anderen 9`. A number n says that the word's share of
the context is 2 ** (-n / 2). What the shares leave goes to the shorter context:

    P(word | context) = share + (1 - the context's shares) * P(word | the context without its first word)
"""

import lzma
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import batched, groupby
from pathlib import Path

import numpy as np

from swiftish.ngram.building.backoff import probabilities, shorter_logs
from swiftish.ngram.building.smoothing import log10
from swiftish.ngram.listing import arrange, suffixes
from swiftish.ngram.table import Table
from swiftish.paths import DATA

type Ngram = tuple[str, ...]

_ORDER = 3
_MOST_SHARED = 0.98  # rounding can take a context's shares past one


def path_of(code: str) -> Path:
    return DATA / "phrases" / f"{code}.tsv.xz"


def write(code: str, shares: Mapping[Ngram, float]) -> None:
    rows = sorted((ngram[-2::-1], round(-2 * math.log2(share)), ngram[-1]) for ngram, share in shares.items())
    lines = (
        f"{' '.join(reversed(context))}\t{' '.join(f'{word} {steps}' for _, steps, word in followers)}\n"
        for context, followers in groupby(rows, lambda row: row[0])
    )
    path_of(code).write_bytes(lzma.compress("".join(lines).encode(), preset=9 | lzma.PRESET_EXTREME))


def read(code: str) -> Iterator[tuple[Ngram, float]]:
    for line in lzma.decompress(path_of(code).read_bytes()).decode().splitlines():
        context, followers = map(str.split, line.split("\t"))
        for word, steps in batched(followers, 2, strict=True):
            yield (*context, word), 2 ** (-int(steps) / 2)


def with_phrases(words: Table, shares: Mapping[Ngram, float]) -> Table:
    """A table of single words, with those of these n-grams whose words it has."""
    size = len(words.vocabulary)
    ids = {term: words.vocabulary.id(term) for term in {term for ngram in shares for term in ngram}}
    known = [ngram for ngram in shares if all(ids[term] is not None for term in ngram)]
    levels = [[ngram for ngram in known if len(ngram) == length] for length in range(1, _ORDER + 1)]
    rows = [
        np.array([ids[term] for ngram in ngrams for term in ngram], np.int32).reshape(-1, length)
        for length, ngrams in enumerate(levels, 1)
    ]
    trie, places = arrange(rows, size)
    table, tails = replace(words, trie=trie, logs=words.logs[:1], backoffs=[]), suffixes(trie)
    for level in range(1, _ORDER):
        contexts = trie.parents(level)
        own = np.bincount(places[level], [shares[ngram] for ngram in levels[level]], len(contexts))
        shared = np.bincount(contexts, own, len(trie.words[level - 1]))
        own = own / np.maximum(shared / _MOST_SHARED, 1)[contexts]
        spare = 1 - np.minimum(shared, _MOST_SHARED)
        shorter = probabilities(shorter_logs(table, level, tails[level]))
        table.logs.append(log10(own + spare[contexts] * shorter))
        table.backoffs.append(log10(spare))
    return table
