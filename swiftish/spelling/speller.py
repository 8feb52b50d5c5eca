"""Space's decision among the typed word, its completions and its corrections."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.spelling.candidates import Candidate, Candidates, capitals_chance, is_shouting
from swiftish.spelling.intent import Intent
from swiftish.text.capitals import LOWER, MIXED, TITLE, UPPER, like, style
from swiftish.text.tokens import fold, lower

HARM = 3.0  # what it costs to change a right word, where fixing a wrong one gains 1
DOUBT = 0.6  # and to make a typo into another wrong word
HARM_TO_WORD = 30.0
COMMON = 1e-6
NAME, ACRONYM = 3.0, 0.1
CONTEXT_POWER = 0.5
FAINT = 0.003
RARE_SLIP, FAMILIAR, LATELY = 1 / 200, 1000, 2000
_HELD_SHIFT = re.compile(r"[A-Z]{2}(?!s$|'s$)[a-z']+|[a-z][A-Z']{2,}")


class Choices(NamedTuple):
    words: list[str]  # up to three, best first, with their capitals; none is what was typed
    replace: bool  # whether Space puts in the first


class Speller:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self._table = predictor, predictor.base.table
        languages = list(self._table.facts.get("languages") or [])
        self._is_english = "en" in languages
        self._candidates, self._intent = Candidates(self._table, languages), Intent(self._table, languages)
        self._slip_of = lru_cache(4096)(self._find_slip)
        self._odds: tuple[Prediction | None, float] = None, 0.0

    def choose(self, typed: str, prediction: Prediction, *, finished: bool = False) -> Choices:
        """What to offer for a typed word. A `finished` one, which punctuation follows, is not completed."""
        kept, rivals = self.weigh(typed, prediction, finished=finished)
        return decide(typed, kept, rivals)

    def weigh(self, typed: str, prediction: Prediction, *, finished: bool) -> tuple[float, list[Candidate]]:
        """What speaks for leaving the word alone, and for each replacement."""
        if not typed or not fold(typed):
            return 1.0, []
        if _HELD_SHIFT.fullmatch(typed) and self._is_plain_word(typed):
            _, rivals = self.weigh(meant := typed.capitalize(), prediction, finished=finished)
            return 0.0, [Candidate(1.0, meant, ()), *rivals]
        rivals = self._candidates.completions(typed, prediction, finished=finished)
        if len(typed) > 1:
            scores = sorted([0.0] * 3 + [rival.score for rival in rivals])
            rivals += self._candidates.corrections(typed, prediction, scores[-3], finished=finished)
        if capitalised := self._capitalised(typed, prediction):
            return 0.0, [capitalised, *rivals]
        kept = self._kept(typed, prediction)
        if (
            self._is_english
            and lower(typed).endswith("'s")
            and len(typed) > 5
            and kept < 1
            and "'" not in lower(typed)[:-2]
        ):
            stem_kept, stems = self.weigh(typed[:-2], prediction, finished=True)
            if stem_kept:
                rivals += [
                    Candidate(stem.score * 0.02, stem.word + typed[-2:], stem.ids)
                    for stem in stems
                    if stem.word.isalpha()
                ]
        return kept, rivals

    def is_common(self, typed: str) -> bool:
        """Whether it is an everyday word, with the capitals that it needs. No context can tell against one."""
        id = self._table.vocabulary.id(lower(typed))
        if id is None or self._table.unigrams.item(id) < COMMON or style(typed) == MIXED:
            return False
        return like(typed, self.predictor.personal.form(id)) == typed

    def is_slip(self, term: str) -> bool:
        """Whether a word that the base model lacks is more likely a typo than a new word."""
        return self._slip_of(term) is not None

    def _find_slip(self, term: str) -> int | None:
        if len(key := fold(term)) < 2:
            return None
        kept, unigrams = self._intent.chance(term), self._table.unigrams
        suspects = self._candidates.search.suspects(key, self.predictor.personal.lexicon, unigrams, kept / 20)
        chance = self._candidates.slips.chance
        score, id = max(
            ((unigrams.item(id) * chance(word, key, 1), id) for id, word in suspects if word != key), default=(0, None)
        )
        return id if score > kept else None

    def _is_plain_word(self, typed: str) -> bool:
        id = self._table.vocabulary.id(lower(typed))
        return id is not None and style(self.predictor.personal.form(id)) <= TITLE and self._table.unigrams[id] > COMMON

    def _capitalised(self, typed: str, prediction: Prediction) -> Candidate | None:
        """`I`, or a name, typed without its capital."""
        id = self._table.vocabulary.id(term := lower(typed)) if self._is_english and typed.islower() else None
        if id is None or style(word := prediction.form(id, typed)) != TITLE or not prediction.may_offer(id):
            return None
        is_name = len(term) > 3 and self._intent.is_name(term)
        if (term.partition("'")[0] == "i" or is_name) and self._foreign_odds(prediction) < 0.1:
            return Candidate(1.0, word, (id,))
        return None

    def _kept(self, typed: str, prediction: Prediction) -> float:
        term, lexicon, typed_style = lower(typed), prediction.personal.lexicon, style(typed)
        if len(term) == 1 or term.endswith("'") or typed_style == MIXED:
            return 1.0
        id = lexicon.id(term)
        if id is not None and prediction.uses(id) > 1 and not self._is_rare_slip(id, prediction):
            return 1.0
        if id is not None and not lexicon.is_own(id):
            usual = self._table.unigrams.item(id)
            word = prediction.form(id, "a")
            if self.is_common(typed) or not prediction.may_offer(id):
                return 1.0
            chance = max(usual, prediction.probabilities.item(id)) * capitals_chance(typed, word, prediction)
            return HARM_TO_WORD * chance + self._foreign(term, prediction)
        chance = self._intent.chance(term) * min(1.0, self._surprise(prediction)) ** CONTEXT_POWER
        if typed_style == UPPER and not is_shouting(prediction):
            chance += ACRONYM * 26.0 ** -len(term)
        elif typed_style > LOWER and not prediction.opens_sentence:
            chance *= NAME
        if id is not None and id < len(prediction.probabilities) and prediction.uses(id) and not self.is_slip(term):
            chance += prediction.probabilities.item(id)
        return HARM * (chance + self._foreign(term, prediction))

    def _surprise(self, prediction: Prediction) -> float:
        """How much room the context leaves for a word that it does not call for."""
        sample = slice(0, len(self._table.unigrams), 1 + len(self._table.unigrams) // 41)
        ratios = np.sort(prediction.probabilities[sample] / (self._table.unigrams[sample] + 1e-30))
        return float(ratios[len(ratios) // 2])

    def _is_rare_slip(self, id: int, prediction: Prediction) -> bool:
        personal = prediction.personal
        if not personal.lexicon.is_own(id) or (meant := self._slip_of(personal.lexicon.term(id))) is None:
            return False
        lately = (personal.newest.ids[-LATELY:] == id).sum() + (prediction.ids == id).sum()
        return lately < 2 and personal.uses(meant) > max(FAMILIAR, personal.uses(id) / RARE_SLIP)

    def _foreign(self, term: str, prediction: Prediction) -> float:
        odds = self._foreign_odds(prediction)
        return odds and odds * self._intent.foreign_chance(term)

    def _foreign_odds(self, prediction: Prediction) -> float:
        if self._odds[0] is not prediction:
            terms = [prediction.personal.lexicon.term(id) for id in prediction.ids[-6:].tolist() if id >= 0]
            self._odds = prediction, self._intent.foreign_odds(terms)
        return self._odds[1]


def decide(typed: str, kept: float, rivals: list[Candidate]) -> Choices:
    best: dict[str, Candidate] = {}
    for rival in sorted(rivals, reverse=True):
        if rival.word != typed:
            best.setdefault(rival.word, rival)
    if not best:
        return Choices([], False)
    first, *others = best.values()
    # Someone who stops early has seen the middle slot, so one completion is no argument against another.
    against = sum(other.score for other in others if not (first.completes and other.completes))
    return Choices(list(best)[:3], first.score > kept + DOUBT * against)
