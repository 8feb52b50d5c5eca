"""What speaks for leaving a typed word as it is."""

from functools import lru_cache

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.spelling.candidates import Candidates
from swiftish.spelling.capitals import capitals_chance, is_shouting
from swiftish.spelling.coinages import respellings
from swiftish.spelling.novelty import Novelty
from swiftish.text.capitals import MIXED, TITLE, UPPER, like, style
from swiftish.text.tokens import fold, lower

ALWAYS = float("inf")
HARM = 2.0  # what it costs to change a right word, where fixing a wrong one gains 1
HARM_TO_WORD = 30.0  # the same for a word that the base model knows, typed without its capitals
NAME, ACRONYM = 3.0, 0.1  # what capitals add to an unknown string's chance
# A typo that was made more than once is still one if the right word has so many uses, so many times as
# many, and it was not made twice in the last so many tokens.
FAMILIAR, FAR_MORE, LATELY = 1000, 200, 2000


class Keeping:
    def __init__(self, predictor: Predictor, candidates: Candidates, languages: list[str]) -> None:
        self._predictor, self._table, self._candidates = predictor, predictor.base.table, candidates
        self.novelty, self._is_english = Novelty(self._table, languages), "en" in languages
        self._meant = lru_cache(4096)(self._find_meant)

    def weight(self, typed: str, prediction: Prediction) -> float:
        """P(the string was meant | context), times the harm of changing it."""
        term, lexicon = lower(typed), prediction.personal.lexicon
        if len(term) == 1 or term.endswith("'") or style(typed) == MIXED or self.is_word(typed):
            return ALWAYS
        id = lexicon.id(term)
        uses = 0 if id is None else prediction.uses(id)
        if id is None or lexicon.is_own(id):
            chance = self._unknown(typed, prediction)
            if id is not None and uses and not self.is_slip(term):
                chance += prediction.probabilities.item(id) if uses == 1 else ALWAYS
            elif uses > 1 and np.count_nonzero(prediction.ids == id) > 1:
                return ALWAYS
        elif uses > 1 or not prediction.may_offer(id):  # theirs, or swearing
            return ALWAYS
        else:
            usual = max(self._table.unigrams.item(id), prediction.probabilities.item(id))
            chance = usual * capitals_chance(typed, prediction.form(id, "a"), prediction) * HARM_TO_WORD / HARM
        odds = self.foreign_odds(prediction)
        return HARM * (chance + (odds and odds * self.novelty.foreign_chance(term)))

    def is_word(self, typed: str) -> bool:
        """Whether the base model knows it, and it has the capitals that it needs."""
        id = self._table.vocabulary.id(lower(typed))
        return id is not None and style(typed) != MIXED and like(typed, self._predictor.personal.form(id)) == typed

    def is_slip(self, term: str) -> bool:
        """Whether a word that the base model lacks is more likely a typo than one of the user's own."""
        personal = self._predictor.personal
        if (meant := self._meant(term)) is None:
            return False
        id = personal.lexicon.id(term)
        if id is None or (uses := personal.uses(id)) < 2:
            return True
        is_rare = personal.uses(meant) > max(FAMILIAR, uses * FAR_MORE)
        return is_rare and np.count_nonzero(personal.newest.ids[-LATELY:] == id) < 2

    def foreign_odds(self, prediction: Prediction) -> float:
        term = prediction.personal.lexicon.term
        return self.novelty.foreign_odds([term(id) for id in prediction.ids[-6:].tolist() if id >= 0])

    def _unknown(self, typed: str, prediction: Prediction) -> float:
        term, is_title = lower(typed), style(typed) == TITLE
        chance = self.novelty.chance(term, is_name=is_title) * self._room(prediction)
        if is_title and not prediction.opens_sentence:
            chance *= NAME
        elif style(typed) == UPPER and not is_shouting(prediction):
            chance += ACRONYM * 26.0 ** -len(term)
        return float(chance + self._respelled(term, prediction.probabilities))

    def _respelled(self, term: str, chances: Array) -> float:
        found = ((self._table.vocabulary.id(word), rate) for word, rate in respellings(term, self._is_english))
        return sum(chances.item(id) * rate for id, rate in found if id is not None)

    def _room(self, prediction: Prediction) -> float:
        """How much of their usual chance the context leaves to the words that it does not call for."""
        usual = self._table.unigrams
        sample = slice(0, len(usual), 1 + len(usual) // 41)
        ratios = np.sort(prediction.probabilities[sample] / (usual[sample] + 1e-30))
        return float(ratios[len(ratios) // 2])

    def _find_meant(self, term: str) -> int | None:
        """The base word that this is likeliest to be a slip of, with no context, if that is likelier than not."""
        if len(key := fold(term)) < 2:
            return None
        usual, chance = self._table.unigrams, self._candidates.slips.chance
        meant, best = None, self.novelty.chance(term) + self._respelled(term, usual)
        for id, word in self._candidates.search.suspects(key, usual, best):
            if word != key and (score := usual.item(id) * chance(word, key, 1)) > best:
                meant, best = id, score
        return meant
