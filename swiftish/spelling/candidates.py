"""The words that may have been meant, each with P(word | context) × P(typed | word)."""

from bisect import insort
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from swiftish.ngram.table import Table
from swiftish.predict.prediction import Prediction
from swiftish.spelling.capitals import capitals_chance
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.search import BEST_CASE, SHORTEST_START, Near, Search
from swiftish.spelling.spaces import splits
from swiftish.text.capitals import like
from swiftish.text.tokens import fold, lower

STOPPED = 0.04  # the chance that the user stops early, and leaves the rest to Space
STOPPED_AT_LAST, STOPPED_AFTER_SLIP = 0.03, 0.0015  # with one letter to go; with a slip in what they typed
NO_ACCENT, STRAY_ACCENT = 0.1, 1e-3  # that accents are left off; that one is typed by mistake
OTHER_NAME = 0.25  # a name that is nearly another is often just another
SEEN_ONCE = 0.003  # one use of a new word hardly shows that a similar string is wrong
COMPLETIONS, CORRECTIONS = 60, 16  # the most of each that are scored


class Candidate(NamedTuple):
    score: float
    word: str  # with its capitals
    ids: tuple[int, ...]
    completes: bool = False  # it only adds letters to those typed


class Candidates:
    def __init__(self, table: Table, search: Search, errors: ErrorModel) -> None:
        self.table, self.search, self.slips = table, search, errors

    def of(self, typed: str, prediction: Prediction, *, finished: bool, limit: int) -> list[Candidate]:
        """Those that could reach the bar, in no order. A word may come twice."""
        found = list(self._accented(typed, prediction))
        if not finished:
            found += self.completions(typed, prediction, limit)
        if len(typed) > 1:
            found += self._corrections(typed, prediction, _floor(found, limit), finished)
            found += self._spaced(typed, prediction)
        return found

    def _accented(self, typed: str, prediction: Prediction) -> Iterator[Candidate]:
        key, lexicon = fold(typed), prediction.lexicon
        for id in *lexicon.base.starting_with(key)[:8], *lexicon.own_starting_with(key)[:8]:
            if fold(term := lexicon.term(id)) != key or term == lower(typed) or id >= len(prediction.probabilities):
                continue
            if prediction.may_offer(id):
                yield _candidate(id, typed, prediction, NO_ACCENT)

    def completions(self, typed: str, prediction: Prediction, limit: int, *, exact: bool = False) -> list[Candidate]:
        """The best words that add to the typed letters, best first. If `exact`, even their accents are as typed."""
        start, floor = lower(typed), 0.0
        found: list[Candidate] = []
        # Capitals can change their order, so go on until no word could still be among the best.
        for id in islice(prediction.ranked(typed), COMPLETIONS + 2 * limit):
            if prediction.probabilities.item(id) * STOPPED <= floor:
                break
            term = prediction.lexicon.term(id)
            if (rest := term[len(start) :]) and (not exact or term.startswith(start)) and prediction.may_offer(id):
                rate = STOPPED_AT_LAST if len(rest) == 1 or rest == "'s" else STOPPED
                insort(found, _candidate(id, typed, prediction, rate, completes=True))
                floor = found[-limit].score if len(found) >= limit else 0.0
        return found[: -limit - 1 : -1]

    def _corrections(self, typed: str, prediction: Prediction, floor: float, finished: bool) -> Iterator[Candidate]:
        key, chances = fold(typed), prediction.probabilities
        stopped = 0 if finished or len(key) < SHORTEST_START else STOPPED_AFTER_SLIP

        def promise(near: Near) -> float:
            if not near.slips or (near.key.startswith(key) and len(near.key) > len(key) + 1):
                return 0.0  # at most a completion
            is_unfinished = len(near.key) > len(key) + near.slips
            return float(chances[near.id]) * BEST_CASE[near.slips] * (3 * stopped if is_unfinished else 1)

        near = self.search.near(key, prediction.lexicon, chances, floor, finished=finished)
        for most, (id, word, slips) in sorted(zip(map(promise, near), near, strict=True), reverse=True)[:CORRECTIONS]:
            if most > floor and (rate := self.slips.chance(word, key, slips, stopped)) and prediction.may_offer(id):
                is_new = prediction.lexicon.is_own(id) and prediction.uses(id) < 2
                yield _candidate(id, typed, prediction, rate * (SEEN_ONCE if is_new else 1))

    def _spaced(self, typed: str, prediction: Prediction) -> Iterator[Candidate]:
        for first, second, rate in splits(lower(typed), self.table, prediction.ids[-1:].tolist()):
            if prediction.may_offer(first) and prediction.may_offer(second):
                score, word, _, _ = _candidate(first, typed, prediction, rate)
                following = prediction.spelled(second)
                yield Candidate(score, f"{word} {following.upper() if typed.isupper() else following}", (first, second))


def _candidate(id: int, typed: str, prediction: Prediction, rate: float, *, completes: bool = False) -> Candidate:
    word = prediction.form(id, "a")  # as it is written inside a sentence
    if not typed.isascii() and _accents(typed) - set(lower(word)):
        rate *= STRAY_ACCENT
    if rate < STOPPED and typed.istitle() and word.istitle():
        rate *= OTHER_NAME
    score = prediction.probabilities.item(id) * rate * capitals_chance(typed, word, prediction)
    return Candidate(score, like(typed, word), (id,), completes)


def _accents(typed: str) -> set[str]:
    """The letters of the Latin script that take an effort to type."""
    return {letter for letter in lower(typed) if "\x80" < letter < "\u0250" or fold(letter) != letter}


def _floor(found: list[Candidate], limit: int) -> float:
    """The score that it takes to reach the bar."""
    return sorted(found)[-limit].score if len(found) >= limit else 0.0
