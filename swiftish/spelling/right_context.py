"""Correcting a word in finished text, where what follows it is evidence too."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.spelling.decision import Evidence, Policy
from swiftish.spelling.readings import Reading
from swiftish.spelling.speller import HOPELESS, Speller
from swiftish.text.tokens import GAP, UNKNOWN, lower, terms

ONLY_CORRECTS = Policy(completes=False)
RECONSIDERED = 4  # so many readings, the best by what comes before, are weighed by what follows
FOLLOWING = 2  # tokens
_CONTRACTIONS = ("Ill", "Id")  # the only known words that the context can tell against


class Corrector:
    """Gives the words of one text as they were most likely meant. Most need no prediction, and none is completed."""

    def __init__(self, speller: Speller) -> None:
        self._speller, self._table = speller, speller.knowledge.table
        self._glance = lru_cache(1 << 16)(self._look_out_of_context)
        self.is_doubtful = lru_cache(1 << 16)(self._is_doubtful)

    def corrected(self, before: str, typed: str, after: str) -> str:
        margin, word = self._glance(typed)
        is_obvious = margin > fitted.OBVIOUS and typed.islower()
        if is_obvious and self._speller.knowledge.unknown.foreign_odds(terms(before)[-6:]) < fitted.OPENS_FOREIGN:
            return word
        prediction = self._speller.predictor.predict(before)
        evidence = self._speller.evidence(typed, prediction, ONLY_CORRECTS, finished=True, limit=1)
        following = list(self._known_ids(terms(after)[:FOLLOWING]))
        if following and evidence.readings and not evidence.sure:
            evidence = self._in_hindsight(evidence, prediction, following)
        choices = evidence.choices(ONLY_CORRECTS, 1)
        return choices.candidates[0].word if choices.replace else typed

    def _is_doubtful(self, typed: str) -> bool:
        """Whether some context could make a case for changing it."""
        if self._speller.literal.is_word(typed):
            return typed in _CONTRACTIONS
        return not self._is_vouched_for(typed) and self._glance(typed)[0] > HOPELESS

    def _is_vouched_for(self, typed: str) -> bool:
        """Whether it is a dictionary's word, jargon or an acronym. Those are so seldom slips that no search pays."""
        term, knowledge = lower(typed), self._speller.knowledge
        if (
            knowledge.languages != ["en"]
            or self._table.vocabulary.id(term) is not None
            or knowledge.errors.listed(term)
        ):
            return False
        entry = knowledge.unknown.entry(term)
        return (typed.isupper() and len(typed) < 6) or (len(term) > 3 and (0 < entry.size <= 70 or entry.jargon > 1))

    def _look_out_of_context(self, typed: str) -> tuple[float, str]:
        """The best correction's margin, and that correction."""
        evidence = self._speller.evidence(typed, self._anywhere, ONLY_CORRECTS, finished=True, limit=0)
        if evidence.sure or typed in _CONTRACTIONS or typed == "i":
            return (inf, evidence.sure.word) if evidence.sure and len(typed) > 3 else (1.0, typed)
        margins = ((margin, reading.word) for margin, reading in evidence.margins(ONLY_CORRECTS))
        return max(margins, default=(0.0, typed))

    def _known_ids(self, terms: list[str]) -> Iterator[int]:
        """As far as the first term that the base model lacks."""
        for term in terms:
            if (id := self._table.vocabulary.id(term)) is None:
                return
            yield id

    def _in_hindsight(self, evidence: Evidence, prediction: Prediction, following: list[int]) -> Evidence:
        """Each reading times P(what follows | it) / P(what follows | an unknown word), by the base model's n-grams."""
        table = self._table
        unknown = table.vocabulary.id(UNKNOWN) or 0

        def log_chance(ids: tuple[int, ...]) -> float:
            context = [id if 0 <= id < len(table.vocabulary) else unknown for id in (prediction.ids.item(-1), *ids)]
            return sum(table.log_probability(context + following[:done], id) for done, id in enumerate(following))

        def lifted(reading: Reading) -> Reading:
            ratio = 10 ** (log_chance(reading.ids or (unknown,)) - as_typed)
            lift = min(max(ratio, 1 / fitted.FOLLOWING_MOST), fitted.FOLLOWING_MOST)
            return reading._replace(here=reading.here * lift, room=reading.room * lift)

        as_typed, best = log_chance((unknown,)), sorted(evidence.readings, key=Reading.score, reverse=True)
        return evidence._replace(readings=list(map(lifted, best[:RECONSIDERED])))

    @cached_property
    def _anywhere(self) -> Prediction:
        """For this user, after no word in particular. A capital is no sign of a name here: it may open a sentence."""
        prediction = replace(self._speller.predictor.start(f"{GAP} ", use_cache=False).distribution(neural=False))
        prediction.opens_sentence = True
        return prediction
