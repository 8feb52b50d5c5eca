"""What speaks for leaving a typed word as it is."""

import re

import numpy as np

from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.unknown.model import UnknownWordModel
from swiftish.predict.unknown.morphology import stems
from swiftish.spelling.capitals import capitals_chance, is_shouting
from swiftish.spelling.typo_filter import TypoFilter
from swiftish.text.capitals import MIXED, TITLE, UPPER, like, style
from swiftish.text.tokens import lower

ALWAYS = float("inf")
UNCAPITALISED = 15.0  # a known name or acronym, typed in lower case, counts so many times
INFLECTED = 0.05  # the chance of another form of a word, beside that of the one which the user has written
NAME, ACRONYM = 3.0, 0.1  # what capitals add to an unknown string's chance
_VOWEL_POINT = re.compile("[\u0591-\u05c7\u064b-\u0652]")  # Hebrew and Arabic; word lists leave them out


class LiteralScorer:
    def __init__(self, predictor: Predictor, unknown: UnknownWordModel, typo_filter: TypoFilter) -> None:
        self._predictor, self._table, self._unknown, self._typos = (
            predictor,
            predictor.base.table,
            unknown,
            typo_filter,
        )

    def weight(self, typed: str, prediction: Prediction) -> float:
        """P(the string was meant | context), or ALWAYS."""
        term, lexicon = lower(typed), prediction.lexicon
        if len(term) == 1 or term.endswith("'") or style(typed) == MIXED or self.is_word(typed):
            return ALWAYS
        if _VOWEL_POINT.search(term):
            return ALWAYS
        id = lexicon.id(term)
        if id is None or id >= len(prediction.probabilities):
            chance = self._as_unknown(typed, prediction)
        elif lexicon.is_own(id):
            chance = self._as_unknown(typed, prediction) + self._learned(term, id, prediction)
        elif prediction.uses(id) > 1 or not prediction.may_offer(id):  # theirs, or swearing
            return ALWAYS
        else:
            usual = max(self._table.unigrams.item(id), prediction.probabilities.item(id))
            chance = UNCAPITALISED * usual * capitals_chance(typed, prediction.form(id, "a"), prediction)
        odds = self.foreign_odds(prediction)
        return float(chance + (odds and odds * self._unknown.foreign_chance(term)))

    def is_word(self, typed: str) -> bool:
        """Whether the base model knows it, and it has the capitals that it needs. No context tells against one."""
        id = self._table.vocabulary.id(lower(typed))
        return id is not None and style(typed) != MIXED and like(typed, self._predictor.personal.form(id)) == typed

    def foreign_odds(self, prediction: Prediction) -> float:
        term = prediction.lexicon.term
        return self._unknown.foreign_odds([term(id) for id in prediction.ids[-6:].tolist() if id >= 0])

    def _learned(self, term: str, id: int, prediction: Prediction) -> float:
        uses = prediction.uses(id)
        if np.count_nonzero(prediction.ids == id) < 2 and (
            not uses or self._typos.is_typo(term, uses, prediction.personal)
        ):
            return 0.0
        return ALWAYS if uses > 1 else float(prediction.probabilities[id])

    def _as_unknown(self, typed: str, prediction: Prediction) -> float:
        term, is_title = lower(typed), style(typed) == TITLE
        chance = self._unknown.chance(term, is_name=is_title) * self._room(prediction)
        if is_title and not prediction.opens_sentence:
            chance *= NAME
        elif style(typed) == UPPER and not is_shouting(prediction):
            chance += ACRONYM * 26.0 ** -len(term)
        return chance + self._unknown.respelled(term, prediction.probabilities) + self._inflected(term, prediction)

    def _inflected(self, term: str, prediction: Prediction) -> float:
        """As another form of one of the user's own words."""
        lexicon, chances = prediction.lexicon, prediction.probabilities
        ids = map(lexicon.id, [term + "s", term + "'s", *(stem for stem, _ in stems(term))])
        return INFLECTED * float(sum(chances[id] for id in ids if id and lexicon.is_own(id) and id < len(chances)))

    def _room(self, prediction: Prediction) -> float:
        """How much of their usual chance the context leaves to the words that it does not call for."""
        usual = self._table.unigrams
        sample = slice(0, len(usual), 1 + len(usual) // 41)
        ratios = np.sort(prediction.probabilities[sample] / (usual[sample] + 1e-30))
        return float(ratios[len(ratios) // 2])
