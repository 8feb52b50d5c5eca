"""Correcting a word in finished text.

A prediction is dear, so a word gets one only if three cheaper steps leave it in doubt:

    1. The base model and the word lists, which know nearly all words.
    2. A glance, which weighs a string once for the whole text, out of context.
    3. The n-grams on both sides, which may bear the glance out.
"""

import re
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.unknown.model import TELL_LANGUAGE
from swiftish.predict.unknown.wordlist import LARGE_SIZE
from swiftish.spelling.decision import Policy
from swiftish.spelling.literal import SEEMS_FOREIGN
from swiftish.spelling.recasing import WITHOUT_APOSTROPHE, is_pronoun
from swiftish.spelling.right_context import Neighbours
from swiftish.spelling.speller import HOPELESS, Speller
from swiftish.text.tokens import GAP, lower, terms

ONLY_CORRECTS = Policy(completes=False)
REMEMBERED = 1 << 16  # strings
_OPERATOR = re.compile(r" *(?:[-+*/%!<>]?=|[+*/%<>|] )")  # after a variable


class Glance(NamedTuple):
    """A string's best correction out of context."""

    margin: float  # how many times its score is what Space needs
    word: str
    ids: tuple[int, ...] = ()
    may_be_two: bool = False  # the string can also be read as two words, which its neighbours may fit even better


class Corrector:
    """Gives the words of one text as they were most likely meant. None is completed."""

    def __init__(self, speller: Speller) -> None:
        self._speller, self._knowledge, self._table = speller, speller.knowledge, speller.knowledge.table
        self._is_only_english = self._knowledge.languages == ["en"]
        self._glance = lru_cache(REMEMBERED)(self._look_out_of_context)
        self.is_doubtful = lru_cache(REMEMBERED)(self._is_doubtful)

    def corrected(self, before: str, typed: str, after: str) -> str:
        if typed == "i" and _OPERATOR.match(after):
            return typed
        glance = self._glance(typed)
        margin = self._margin_after(before, typed, glance)
        if margin > fitted.OBVIOUS:
            return glance.word
        neighbours = Neighbours(self._table, before, after)
        if self._is_only_english:
            if margin > 1 and not glance.may_be_two and margin * neighbours.fit(glance.ids) > fitted.BORNE_OUT:
                return glance.word
            if (typed, glance.word) == ("i", "I") and self._is_pronoun(before, neighbours):
                return glance.word
        prediction = self._speller.predictor.predict(before)
        evidence = self._speller.evidence(typed, prediction, ONLY_CORRECTS, finished=True, limit=1)
        choices = neighbours.reweighed(evidence).choices(ONLY_CORRECTS, 1)
        return choices.candidates[0].word if choices.replace else typed

    def is_known(self, typed: str) -> bool:
        """Whether it is a word of the base model that no context can tell against."""
        return self._speller.literal.is_word(typed) and typed not in WITHOUT_APOSTROPHE

    def _is_doubtful(self, typed: str) -> bool:
        """Whether some context could make a case for changing it."""
        return not (self.is_known(typed) or self._is_vouched_for(typed)) and self._glance(typed).margin > HOPELESS

    def _is_vouched_for(self, typed: str) -> bool:
        """Whether it is a dictionary's word, jargon or an acronym. Those are so seldom slips that no search pays."""
        term, knowledge = lower(typed), self._knowledge
        if not self._is_only_english or self._table.vocabulary.id(term) is not None or knowledge.errors.listed(term):
            return False
        entry = knowledge.unknown.entry(term)
        is_acronym, is_on_a_list = typed.isupper() and len(typed) < 6, 0 < entry.size <= LARGE_SIZE or entry.jargon > 1
        return is_acronym or (is_on_a_list and len(term) > 3)

    def _look_out_of_context(self, typed: str) -> Glance:
        evidence = self._speller.evidence(typed, self._anywhere, ONLY_CORRECTS, finished=True, limit=0)
        if typed == "i" or typed in WITHOUT_APOSTROPHE:  # a word in one place, and a slip in the next
            return Glance(1.0, evidence.sure.word if evidence.sure else typed)
        if evidence.sure:
            return Glance(inf, evidence.sure.word)
        if not evidence.readings:
            return Glance(0.0, typed)
        margin, best = max(evidence.margins(ONLY_CORRECTS))
        return Glance(margin, best.word, best.ids, any(len(one.ids) > 1 for one in evidence.readings if one != best))

    def _margin_after(self, before: str, typed: str, glance: Glance) -> float:
        """What is surely left of a glance's margin here, where the word may be a name, or in another language."""
        margin = glance.margin if typed.islower() else glance.margin / fitted.CAPITAL_CAUTION
        if margin <= 1:
            return margin
        odds = self._knowledge.unknown.foreign_odds(terms(" ".join(before.split()[-TELL_LANGUAGE:])))
        # The glance has allowed for the odds at the start of a message.
        return 0.0 if odds > SEEMS_FOREIGN else margin / max(odds / fitted.OPENS_FOREIGN, 1)

    def _is_pronoun(self, before: str, neighbours: Neighbours) -> bool:
        """Whether the n-grams leave no doubt of an `i`. In chat, it is the commonest doubtful word."""
        setting, pronoun = self._speller.literal.setting_after(terms(before)), self._table.vocabulary.id("i")
        if pronoun is None or setting.foreign_odds > SEEMS_FOREIGN:
            return False
        return is_pronoun(neighbours.fit((pronoun,)) / fitted.PRONOUN_CAUTION, self._knowledge, setting)

    @cached_property
    def _anywhere(self) -> Prediction:
        """For this user, after no word in particular. A capital is no sign of a name here: it may open a sentence."""
        prediction = replace(self._speller.predictor.start(f"{GAP} ", use_cache=False).distribution(neural=False))
        prediction.opens_sentence = True
        return prediction
