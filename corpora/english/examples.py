"""Turn the teacher's tokens into examples in our own terms: a history, and the chances of the next term."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import START, UNKNOWN, term, tokenize

_PURE = 0.8  # a token stands for a term if it turns out to begin that term this often


@dataclass
class Examples:
    """What the student is trained on: histories, and what may follow each."""

    histories: list[list[int]]
    written: Array  # the id that came next
    ids: Array  # a row for each example: what might have come next. A word stands for its contractions too
    chances: Array  # and how likely each was


def gather(lessons: list[Path], pieces: list[str], vocabulary: Vocabulary) -> Examples:
    """The teacher's chances are for tokens, and many tokens (" app") begin several words.

    Only a pure token's chance is used. The rest is made up, without bias, by counting what was really written.
    """
    batches = [dict(np.load(path)) for path in lessons]
    tokens, choices, chances = (np.concatenate([batch[name] for batch in batches]) for name in batches[0])
    found = [(row, *each) for row, text in enumerate(tokens.tolist()) for each in _terms(text, pieces, vocabulary)]
    *columns, histories = zip(*found, strict=True)
    rows, steps, written, opening = map(np.array, columns)
    tokens, choices, chances = tokens[rows, steps], choices[rows, steps], chances[rows, steps].astype(np.float32)

    # A token without a space begins a word only at the start of a line. Elsewhere it would have continued one.
    begins = np.array([piece[:1] in " .,?!" and piece not in (" -", " (", " :)", "...") for piece in pieces])
    opens = np.array([piece[:1].isalnum() for piece in pieces])
    possible = np.where(opening[:, None], opens[choices], begins[choices])
    chances /= (1 - (chances * ~possible).sum(axis=1, keepdims=True)).clip(1e-2)
    ids = _meanings(tokens, written, pieces, vocabulary)[choices]
    counted = possible & (ids >= 0)
    is_surprise = ~(counted & (choices == tokens[:, None])).any(axis=1)
    ids, chances = (
        np.column_stack([ids.clip(0), written]),
        np.column_stack([chances * counted, is_surprise]).astype(np.float32),
    )
    return Examples(list(histories), written, ids, chances)


def stem(term: str) -> str:
    """What a contraction has in common with the other words that the teacher begins the same way."""
    return term.partition("'")[0]


def _terms(tokens: list[int], pieces: list[str], vocabulary: Vocabulary) -> Iterator[tuple[int, int, bool, list[int]]]:
    """Each term that could have been suggested: its first token's step, its id, if it opens a line, its history."""
    texts = [pieces[token] for token in tokens]
    steps = {offset: step for step, offset in enumerate(accumulate(map(len, texts[:-1]), initial=0))}
    text, end = "".join(texts), 0
    for line in text.split("\n"):
        history = [vocabulary.id(START) or 0]
        for token in tokenize(line):
            start = text.index(token, end)
            end, id = start + len(token), vocabulary.id(term(token))
            is_first, is_spaced = len(history) == 1, text[start - 1 : start] == " "
            step = steps.get(start - is_spaced)
            is_wanted = (is_first != is_spaced) if token[0].isalnum() else id is not None and not is_first
            id = (vocabulary.id(UNKNOWN) or 0) if id is None else id
            if is_wanted and step is not None and end < len(text):  # the last may have been cut short
                yield step, id, is_first, history
            history = [*history, id]


def _meanings(tokens: Array, written: Array, pieces: list[str], vocabulary: Vocabulary) -> Array:
    """The id that each token stands for, or -1 if it is not pure."""
    outcomes = [Counter({vocabulary.id(term(piece.strip() or "0")): 2}) for piece in pieces]  # a head start for itself
    families: dict[str, int] = {}
    for id, _ in Counter(written.tolist()).most_common():
        families.setdefault(stem(vocabulary.term(id)), id)
    for (token, id), times in Counter(zip(tokens.tolist(), written.tolist(), strict=True)).items():
        outcomes[token][families[stem(vocabulary.term(id))]] += times
    best = [(*counts.most_common(1)[0], counts.total()) for counts in outcomes]
    return np.array([id if id is not None and times >= _PURE * total else -1 for id, times, total in best])
