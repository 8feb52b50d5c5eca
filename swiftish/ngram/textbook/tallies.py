"""The textbook's counts as a file: `n-gram<TAB>count`, a line each, as `swiftish ngram count` prints them."""

import gzip
import re
from collections.abc import Iterable, Iterator

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.counting import Counts
from swiftish.ngram.listing import arrange
from swiftish.ngram.rows import is_title
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.textbook.corpus import Corpus
from swiftish.paths import DATA

ALICE = DATA / "alice.tsv.gz"
_ROW = re.compile(r" *(\S[^\t]*)\t *([0-9]{1,15})\s*")
_UNSEEN = np.iinfo(np.int64).max


def alice() -> Corpus:
    """Lewis Carroll's Alice's Adventures in Wonderland, up to 5-grams."""
    return read(gzip.decompress(ALICE.read_bytes()).decode(), "alice")


def write(ngrams: Iterable[tuple[tuple[str, ...], int]]) -> Iterator[str]:
    return (f"{' '.join(ngram)}\t{times}\n" for ngram, times in ngrams)


def read(text: str, name: str) -> Corpus:
    """Ties go to the earlier row. An order without rows gets the sums of the order above.

    >>> read("I am\\t2\\nI do\\t1\\n", "sam.tsv").ngrams(1)
    [(('I',), 3)]
    """
    tokens, totals = _rows(text, name)
    spellings = Spellings()
    numbers = [spellings.numbers(tokens.get(n, [])).reshape(-1, n) for n in range(1, max(tokens) + 1)]
    vocabulary, ids = spellings.vocabulary(np.zeros(len(spellings)))
    trie, places = arrange([ids[rows] for rows in numbers], len(vocabulary))
    counts = [np.zeros(len(words), np.int64) for words in trie.words]
    firsts = [np.full(len(words), _UNSEEN) for words in trie.words]
    for level in reversed(range(trie.order)):
        if level + 1 in totals:
            at, times, when = places[level], np.array(totals[level + 1]), np.arange(len(places[level]))
        else:
            at, times, when = trie.parents(level + 1), counts[level + 1], firsts[level + 1]
        np.add.at(counts[level], at, times)
        np.minimum.at(firsts[level], at, when)
    return Corpus(vocabulary, Counts(trie, counts, firsts))


def _rows(text: str, name: str) -> tuple[dict[int, list[str]], dict[int, list[int]]]:
    """By n: the tokens of the n-grams end to end, and their counts. Lines above the first row are a title."""
    tokens: dict[int, list[str]] = {}
    totals: dict[int, list[int]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if row := _ROW.fullmatch(line):
            ngram = row[1].split()
            tokens.setdefault(len(ngram), []).extend(ngram)
            totals.setdefault(len(ngram), []).append(int(row[2]))
        elif line.strip() and (tokens or not is_title(line)):
            raise SwiftishError(
                f"{name}, line {number}: expected an n-gram, a tab and a whole number, not {line[:60]!r}"
            )
    if not tokens:
        raise SwiftishError(f"{name} holds no counts; make some with `swiftish ngram count`")
    return tokens, totals
