"""A base model from counts made elsewhere: Google Books Ngrams, versions 2 and 3, or rows of `n-gram<TAB>count`."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.pruning import prune
from swiftish.ngram.building.smoothing import absolute_discounting
from swiftish.ngram.listing import arrange
from swiftish.ngram.rows import is_title
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.text.clitics import is_clitic
from swiftish.text.tokens import END, START, UNKNOWN, lower, term

# Version 2 has a row for each year, version 3 a field for each year.
_ROW = re.compile(
    rb"(?:\xef\xbb\xbf)?([^\t]*[^\s][^\t]*)\t(?:(?P<count>\d{1,15})|(?P<year>\d{1,4})\t(?P<times>\d{1,15})(?:\t\d+){1,2}"
    rb"|(?P<years>\d{1,4},\d{1,15},\d+(?:\t\d{1,4},\d{1,15},\d+)*+))\s*"
)
_TAG = re.compile(r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|ROOT|X|\.)_?(?: |$)")
_SPECIAL = {"_start_": START, "_end_": END, START: START, END: END, UNKNOWN: UNKNOWN}


def read(lines: Iterable[bytes], name: str = "the counts file", since: int = 0) -> Iterator[tuple[str, int]]:
    r"""Each n-gram with its count over the years from `since`. Rows with part-of-speech tags repeat others, and go.

    >>> list(read([b"tea\t1990\t4\t2", b"tea\t1991\t3\t3", b"tea_NOUN\t1991\t3\t3", b"hot tea\t1990,2,1\t1991,1,1"]))
    [('tea', 7), ('hot tea', 3)]
    """
    for ngram, rows in groupby(_rows(lines, name, since), itemgetter(0)):
        if (total := sum(times for _, times in rows)) and not _TAG.search(ngram):
            yield ngram, total


def estimate(rows: Iterable[tuple[str, int]], order: int = 5, *, size: int | None = None, most: int = 2**62) -> Table:
    """A model of the `most` commonest of these n-grams, up to `order` words long, pruned to `size` bytes."""
    spellings = Spellings()
    numbers: list[list[int]] = [[] for _ in range(order)]
    totals: list[list[int]] = [[] for _ in range(order)]
    for ngram, total in heapq.nlargest(most, (row for row in rows if row[0].count(" ") < 2 * order), itemgetter(1)):
        if 0 < len(words := _words(ngram)) <= order:
            numbers[len(words) - 1] += map(spellings.__getitem__, words)
            totals[len(words) - 1].append(total)
    if not any(totals):
        raise SwiftishError(f"there are no untagged n-grams of up to {order} words to build from")
    while not totals[-1]:
        del numbers[-1], totals[-1]
    spellings.numbers([START, END, UNKNOWN])
    listed = [np.array(flat, np.int32).reshape(-1, n) for n, flat in enumerate(numbers, 1)]
    votes = sum(np.bincount(each[:, -1], times, len(spellings)) for each, times in zip(listed, totals, strict=True))
    vocabulary, ids = spellings.vocabulary(np.asarray(votes), _form)
    closed = [ids[each] for each in listed]
    for level in reversed(range(1, len(closed))):
        closed[level - 1] = np.concatenate([closed[level - 1], closed[level][:, 1:]])
    trie, places = arrange(closed, len(vocabulary))
    counts = [
        np.bincount(at[: len(times)], times, len(words)).astype(np.int64)
        for at, times, words in zip(places, totals, trie.words, strict=True)
    ]
    table = absolute_discounting(vocabulary, trie, counts)
    return table if size is None else prune(table, size, counts)


def _rows(lines: Iterable[bytes], name: str, since: int) -> Iterator[tuple[str, int]]:
    """Lines above the first row are a title."""
    begun = False
    for number, line in enumerate(lines, 1):
        if not (row := _ROW.fullmatch(line)):
            text = line.rstrip().decode(errors="replace")
            if text and (begun or not is_title(text)):
                cause = f"expected an n-gram and whole numbers, in UTF-8 with tabs between, not {text[:60]!r}"
                raise SwiftishError(f"{name}, line {number}: {cause}")
            continue
        begun = True
        if row["years"]:
            fields = row["years"].replace(b"\t", b",").split(b",")
            times = sum(int(count) for year, count in zip(fields[::3], fields[1::3], strict=True) if int(year) >= since)
        else:
            times = int(row["count"]) if row["count"] else int(row["times"]) * (int(row["year"]) >= since)
        try:
            yield row[1].decode(), times
        except UnicodeDecodeError:
            raise SwiftishError(f"{name}, line {number}: the n-gram is not in UTF-8; convert the file") from None


def _words(ngram: str) -> list[str]:
    """With clitics back on their words, as the keyboard has them. None if the n-gram starts with one."""
    words: list[str] = []
    for token in ngram.split():
        if not is_clitic(token):
            words.append(token)
        elif words:
            words[-1] += token
        else:
            break
    return words


def _form(spelling: str) -> str:
    counted = _SPECIAL.get(lower(spelling)) or term(spelling)
    return spelling if counted == lower(spelling) and counted not in _SPECIAL else counted
