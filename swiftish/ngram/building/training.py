"""A base model from text."""

from array import array
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.pruning import prune
from swiftish.ngram.building.smoothing import kneser_ney
from swiftish.ngram.counting import BREAK, count
from swiftish.ngram.packing import Array
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import END, GAP, START, STOPS, UNKNOWN, is_word, lower, term, tokenize

_OPENERS = (START, *STOPS, '"', "“", "‘", ":")  # a capital after these says nothing about the word


def train(
    lines: Iterable[str], order: int = 3, *, size: int | None = None, tokenized: bool = False, most: float = np.inf
) -> Table:
    """A Kneser-Ney model of these lines, each of which runs from START to END, pruned to `size` bytes.

    `tokenized` lines are split at white space and nowhere else. More than `most` tokens are refused.

    >>> table = train(["I am Sam.", "Sam I am."], order=2)
    >>> i, am = table.vocabulary.id("i"), table.vocabulary.id("am")
    >>> round(10 ** table.log_probability([i], am), 2)
    0.57
    """
    vocabulary, stream = _number(lines, _split, lower, most) if tokenized else _number(lines, tokenize, term, most)
    counts = count(stream, len(vocabulary), order)
    counts.firsts.clear()  # only the textbook needs them
    table = kneser_ney(vocabulary, counts)
    return table if size is None else prune(table, size, counts.counts)


def spoken(lines: Iterable[str]) -> Iterator[str]:
    """A line for each sentence, without its punctuation: what a speech recogniser hears.

    >>> list(spoken(["Well, hello! It's 5 o'clock."]))
    ['Well hello', "It's \ufffc o'clock"]
    """
    for line in lines:
        words: list[str] = []
        for token in [*tokenize(line), "."]:
            if term(token) in STOPS and words:
                yield " ".join(words)
                words = []
            elif token == GAP or any(map(str.isalnum, token)):
                words.append(token if is_word(token.replace(".", "")) else GAP)


def _split(line: str) -> list[str]:
    return [token for token in line.split() if token not in (START, END)]


def _number(
    lines: Iterable[str], split: Callable[[str], list[str]], term: Callable[[str], str], most: float
) -> tuple[Vocabulary, Array]:
    """The vocabulary, and the text as a stream of its ids, four bytes a token."""
    spellings, text = Spellings(), array("i")
    start, end, gap = spellings[START], spellings[END], spellings[GAP]
    for line in lines:
        if tokens := split(line):
            text.extend([start, *map(spellings.__getitem__, tokens), end, gap])
            if len(text) > most:
                raise too_much(most)
    if not text:
        raise SwiftishError("there is no text to build from")
    numbers = np.frombuffer(text, np.int32)
    opens = np.array([spelling in _OPENERS or spelling[0] in STOPS for spelling in spellings])
    spellings.numbers([UNKNOWN])
    votes = np.bincount(numbers[1:][~opens[numbers[:-1]]], minlength=len(spellings))

    def form(spelling: str) -> str:
        counted = UNKNOWN if spelling == GAP else term(spelling)
        return spelling.replace("’", "'") if votes[spellings[spelling]] and lower(spelling) == counted else counted

    vocabulary, ids = spellings.vocabulary(votes, form)
    ids[gap] = BREAK
    return vocabulary, ids[numbers]


def too_much(most: float) -> SwiftishError:
    return SwiftishError(
        f"the text has more than the {most:,.0f} tokens that fit; raise --memory, lower the order, "
        "or count it with KenLM's lmplz and build from its ARPA file"
    )
