"""Signature phrases: those that the user writes far more often than the base model expects."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from swiftish.ngram.listing import rows_at
from swiftish.ngram.table import Table
from swiftish.personal.model import UserModel
from swiftish.personal.phrases import ORDER, Segment
from swiftish.text.tokens import END, MARKS, UNKNOWN, is_word

FEWEST = 3  # uses that make a habit
FAR_MORE = 20  # times as often as expected
BEYOND_CHANCE = 9  # uses times log10 of that ratio: among thousands of phrases, some recur by luck
CANDIDATES = 1000  # the commonest phrases of each length
INSEPARABLE = 0.7  # a longer phrase with this share of a shorter one's uses takes its place
DANGLING = 0.05  # a word that comes before a pause less often than this, such as "the", ends no phrase
LONGEST = 12  # words

Ids = tuple[int, ...]


class Phrase(NamedTuple):
    """A phrase that the user writes far more often than the base model expects."""

    text: str
    uses: int  # with old and boilerplate messages counting less
    ratio: float  # of those to what the base model expects in as much text


def signature_phrases(personal: UserModel, base: Table, limit: int = 10) -> list[Phrase]:
    """The most telling first, no two of them with a pair of words in common."""
    return list(islice(_phrases(personal, base), limit))


def _phrases(personal: UserModel, base: Table) -> Iterator[Phrase]:
    counts, length = _commonest(personal), float(personal.weights.sum())
    unknown = base.vocabulary.id(UNKNOWN) or 0
    pauses = [id for mark in (*MARKS, END) if (id := base.vocabulary.id(mark)) is not None]

    def known(ids: Ids) -> list[int]:
        return [unknown if personal.lexicon.is_own(id) else id for id in ids]

    @cache
    def log_expected(ids: Ids) -> float:
        return log_expected(ids[:-1]) + base.log_probability(known(ids[:-1]), *known(ids[-1:])) if ids else 0

    def log_ratio(ids: Ids) -> float:
        return math.log10(counts[ids] / length) - max(log_expected(ids), -30)

    def dangles(id: int) -> bool:
        return sum(10 ** base.log_probability(known((id,)), pause) for pause in pauses) < DANGLING

    taken: set[Ids] = set()
    habits = [ids for ids in counts if log_ratio(ids) >= math.log10(FAR_MORE)]
    for ids in sorted(habits, key=lambda ids: -counts[ids] * log_ratio(ids)):
        if not taken.isdisjoint(pairwise(ids)):
            continue
        whole = _grown(ids, counts)
        is_new = taken.isdisjoint(pairwise(whole))
        taken.update(pairwise(whole))
        while whole and dangles(whole[-1]):
            whole = whole[:-1]
        text = _as_written(whole, personal)
        if is_new and len(whole) > 1 and personal.bans.censor(text) == text:
            uses = min(counts.get(whole[at : at + ORDER], counts[ids]) for at in range(max(0, len(whole) - ORDER) + 1))
            ratio = uses / length / 10 ** max(log_expected(whole), -30)
            if ratio >= FAR_MORE and uses * math.log10(ratio) >= BEYOND_CHANCE:
                yield Phrase(text, round(uses), ratio)


def _commonest(personal: UserModel) -> dict[Ids, float]:
    """The user's commonest runs of two to five words, with their counts."""
    if not len(personal.used):
        return {}
    parts = [*personal.segments, Segment.of(personal.newest, len(personal.lexicon))]
    found: set[Ids] = set()
    for part in parts:
        for level, weights in enumerate(part.weights[1:], 1):
            places = np.flatnonzero(weights >= FEWEST / len(parts))
            if len(places) > CANDIDATES:
                places = places[weights[places].argpartition(-CANDIDATES)[-CANDIDATES:]]
            found.update(map(tuple, rows_at(part.trie, level, places).tolist()))
    words = {id for id in set().union(*found) if is_word(personal.lexicon.term(id))}
    counts = {ids: sum(_count(part, ids) for part in parts) for ids in sorted(found) if words.issuperset(ids)}
    return {ids: count for ids, count in counts.items() if count >= FEWEST}


def _count(part: Segment, ids: Ids) -> float:
    place = part.trie.find(list(ids))
    return 0.0 if place is None else float(part.weights[len(ids) - 1][place]) * part.fading


def _grown(ids: Ids, counts: dict[Ids, float]) -> Ids:
    """The phrase with the words that nearly always stand after and before it."""
    common = [other for other, count in counts.items() if count >= INSEPARABLE * counts[ids]]
    after, before = {other[:-1]: other[-1:] for other in common}, {other[1:]: other[:1] for other in common}
    while len(ids) < LONGEST:
        if word := after.get(ids[1 - ORDER :]):
            ids += word
        elif word := before.get(ids[: ORDER - 1]):
            ids = word + ids
        else:
            break
    return ids


def _as_written(ids: Ids, personal: UserModel) -> str:
    """With the capitals that it has lately had, as a title would."""
    text = " ".join(map(personal.form, ids))
    spellings = Counter(re.findall(re.escape(text), "\n".join(personal.recent_messages), re.IGNORECASE))
    return max(spellings, key=spellings.__getitem__, default=text)
