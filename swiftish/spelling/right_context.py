"""Correcting a word in finished text, where what follows it is evidence too."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from swiftish.predict.prediction import Prediction
from swiftish.spelling.decision import Evidence, Policy
from swiftish.spelling.readings import Reading
from swiftish.spelling.speller import HOPELESS, Speller
from swiftish.text.tokens import GAP, UNKNOWN, terms

ONLY_CORRECTS = Policy(completes=False)
RECONSIDERED = 4  # so many readings, the best by what comes before, are weighed by what follows
FOLLOWING = 2  # tokens
STRONGEST = 300.0  # the most that these can count for or against one
_CONTRACTIONS = ("Ill", "Id")  # the only known words that the context can tell against


class Corrector:
    """Gives the words of one text as they were most likely meant. Most need no prediction, and none is completed."""

    def __init__(self, speller: Speller) -> None:
        self._speller, self._table = speller, speller.knowledge.table
        self.is_doubtful = lru_cache(1 << 16)(self._is_doubtful)

    def corrected(self, before: str, typed: str, after: str) -> str:
        prediction = self._speller.predictor.predict(before)
        evidence = self._speller.evidence(typed, prediction, ONLY_CORRECTS, finished=True, limit=1)
        following = list(self._known_ids(terms(after)[:FOLLOWING]))
        if following and evidence.readings and not evidence.sure:
            evidence = self._in_hindsight(evidence, prediction, following)
        candidates, replace = evidence.choices(ONLY_CORRECTS, 1)
        return candidates[0].word if replace else typed

    def _is_doubtful(self, typed: str) -> bool:
        """Whether some context could make a case for changing it."""
        if self._speller.literal.is_word(typed):
            return typed in _CONTRACTIONS
        evidence = self._speller.evidence(typed, self._anywhere, ONLY_CORRECTS, finished=True, limit=0)
        return bool(evidence.sure) or any(margin > HOPELESS for margin, _ in evidence.margins(ONLY_CORRECTS))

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
            lift = 10 ** (log_chance(reading.ids or (unknown,)) - as_typed)
            return reading._replace(here=reading.here * min(max(lift, 1 / STRONGEST), STRONGEST))

        as_typed, best = log_chance((unknown,)), sorted(evidence.readings, key=Reading.score, reverse=True)
        return evidence._replace(readings=list(map(lifted, best[:RECONSIDERED])))

    @cached_property
    def _anywhere(self) -> Prediction:
        """For this user, inside a sentence, after no word in particular."""
        return self._speller.predictor.start(f"{GAP} ", use_cache=False).distribution(neural=False)
