"""The words that may have been meant, each with P(word | context) × P(typed | word)."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from swiftish.ngram.table import Table
from swiftish.predict.prediction import Prediction
from swiftish.spelling.search import BEST_CASE, Search
from swiftish.spelling.slips import Slips
from swiftish.spelling.spaces import MISSED_SPACE, splits
from swiftish.text.capitals import LOWER, MIXED, TITLE, UPPER, like, style
from swiftish.text.tokens import fold, lower

STOPPED, STOPPED_AFTER_SLIP = 0.02, 0.003  # that the user stops early, and leaves the rest to Space
LAST_LETTER = 0.01  # or leaves out just one
NO_ACCENT, STRAY_ACCENT = 0.1, 1e-3
CAPITAL_ADDED, CAPITAL_DROPPED, SHOUTED = 0.04, 0.15, 0.003
PRICED = 16  # how many near words get their slips worked out


class Candidate(NamedTuple):
    score: float
    word: str  # with its capitals
    ids: tuple[int, ...]
    completes: bool = False  # it only adds letters to those typed


class Candidates:
    def __init__(self, table: Table, languages: list[str]) -> None:
        self.table, self.search, self.slips = table, Search(table.vocabulary), Slips(languages)

    def completions(self, typed: str, prediction: Prediction, *, finished: bool) -> list[Candidate]:
        """The best words that start with these letters or, if they are finished, differ only in accents."""
        key, term, lexicon = fold(typed), lower(typed), prediction.personal.lexicon
        span = lexicon.base.starting_with(key)
        same = [id for id in span[:8] if lexicon.base.keys[id] == key]
        same += [id for id in lexicon.own_starting_with(key)[:8] if fold(lexicon.term(id)) == key]
        found = {
            id: self._candidate(id, typed, prediction, NO_ACCENT)
            for id in same
            if id < len(prediction.probabilities) and lexicon.term(id) != term and prediction.may_offer(id)
        }
        for id in () if finished else islice(prediction.ranked(typed), 60):
            scores = sorted(candidate.score for candidate in found.values())[-4:]
            if len(scores) > 3 and prediction.probabilities.item(id) * STOPPED < scores[0]:
                break
            if id not in same and prediction.may_offer(id):
                rate = LAST_LETTER if len(lexicon.term(id)) == len(term) + 1 else STOPPED
                found[id] = self._candidate(id, typed, prediction, rate)._replace(completes=True)
        return list(found.values())

    def corrections(self, typed: str, prediction: Prediction, floor: float, *, finished: bool) -> Iterator[Candidate]:
        """Those that stand a chance of scoring above the floor."""
        key, chances = fold(typed), prediction.probabilities
        near = self.search.near(key, prediction.personal.lexicon, chances, floor, finished=finished)
        unfinished = 0 if finished else STOPPED_AFTER_SLIP

        def promise(id: int, word: str, slips: int) -> float:
            if finished and word.startswith(key) and len(word) > len(key) + 1:
                return 0.0  # cut short on purpose
            is_start = len(word) > len(key) + slips
            return chances.item(id) * BEST_CASE[slips] * (unfinished * 3 if is_start else 1)

        for bound, (id, word, slips) in sorted(((promise(*one), one) for one in near if one.slips), reverse=True)[
            :PRICED
        ]:
            if bound > floor and (rate := self.slips.chance(word, key, slips, unfinished * (len(key) > 3))):
                if prediction.may_offer(id):
                    yield self._candidate(id, typed, prediction, rate)
        for first, second, onward in splits(lower(typed), self.table):
            if prediction.may_offer(first) and prediction.may_offer(second):
                score, word, _, _ = self._candidate(first, typed, prediction, onward * MISSED_SPACE)
                following = prediction.personal.form(second)
                yield Candidate(score, f"{word} {following.upper() if typed.isupper() else following}", (first, second))

    def _candidate(self, id: int, typed: str, prediction: Prediction, rate: float) -> Candidate:
        word = prediction.form(id, "a")  # as it is written inside a sentence
        if not typed.isascii() and set(lower(typed)) - set(fold(typed)) - set(lower(word)):
            rate *= STRAY_ACCENT
        score = prediction.probabilities.item(id) * rate * capitals_chance(typed, word, prediction)
        return Candidate(score, like(typed, word), (id,))


def capitals_chance(typed: str, word: str, prediction: Prediction) -> float:
    """P(the typed capitals | a word that is usually written so)."""
    typed_style, usual = style(typed), style(word)
    if typed_style <= LOWER:
        return 1.0 if usual <= LOWER or word.startswith(("I'", typed[0])) or word == "I" else CAPITAL_DROPPED
    if word.startswith(typed) or (typed_style == TITLE and (usual == TITLE or prediction.opens_sentence)):
        return 1.0
    if typed_style == TITLE:
        return CAPITAL_ADDED if usual <= LOWER else 1.0 if len(typed) == 1 else CAPITAL_DROPPED
    if typed_style == MIXED:
        return SHOUTED
    return 1.0 if usual == UPPER or is_shouting(prediction) else SHOUTED


def is_shouting(prediction: Prediction) -> bool:
    return " ".join(prediction.text[-40:].split()[-2:]).isupper() and len(prediction.text.strip()) > 2
