"""What the words on both sides of a place say about a word for it, by the base model's n-grams alone."""

from functools import cached_property

from swiftish.ngram.table import Table
from swiftish.parameters import spelling as fitted
from swiftish.spelling.decision import Evidence
from swiftish.spelling.readings import Reading
from swiftish.text.tokens import START, STOPS, UNKNOWN, terms

FOLLOWING = 2  # tokens
RECONSIDERED = 4  # so many readings, the best by what comes before, are weighed by what follows


class Neighbours:
    """The last term before a place in finished text, and the next few, as far as the first that the table lacks."""

    def __init__(self, table: Table, before: str, after: str) -> None:
        self._table, find = table, table.vocabulary.id
        self._unknown = find(UNKNOWN) or 0
        [last] = terms("".join(before.split()[-1:]))[-1:] or [START]
        self._last = self._unknown if (id := find(last)) is None else id
        self._opens_sentence = last in STOPS or before.rstrip(" ").endswith("\n")
        self._following: list[int] = []
        for term in terms(" ".join(after.split()[:FOLLOWING]))[:FOLLOWING]:
            if (id := find(term)) is None:
                break
            self._following.append(id)

    def fit(self, ids: tuple[int, ...]) -> float:
        """How many times likelier these words are here than anywhere: P(the first | the last) / P(it) × their lift."""
        if not ids or ids[0] >= len(self._table.vocabulary):
            return 1.0
        table = self._table
        last = (table.vocabulary.id(START) or 0) if self._opens_sentence else self._last
        expected: float = 10 ** (table.log_probability([last], ids[0]) - table.log_probability([], ids[0]))
        return expected * self.lift(ids)

    def lift(self, ids: tuple[int, ...]) -> float:
        """P(what follows | these words) / P(what follows | an unknown word), within bounds."""
        ratio: float = 10 ** (self._log_chance(ids) - self._after_unknown) if ids else 1
        return min(max(ratio, 1 / fitted.FOLLOWING_MOST), fitted.FOLLOWING_MOST)

    def reweighed(self, evidence: Evidence) -> Evidence:
        """With each of the best readings times its lift."""
        if evidence.sure or not self._following:
            return evidence
        readings = []
        for reading in sorted(evidence.readings, key=Reading.score, reverse=True)[:RECONSIDERED]:
            lift = self.lift(reading.ids)
            readings.append(reading._replace(here=reading.here * lift, room=reading.room * lift))
        return evidence._replace(readings=readings)

    @cached_property
    def _after_unknown(self) -> float:
        return self._log_chance((self._unknown,))

    def _log_chance(self, ids: tuple[int, ...]) -> float:
        """log10 P(what follows | the last term and these)."""
        size, total = len(self._table.vocabulary), 0.0
        context = [self._last, *(id if id < size else self._unknown for id in ids)]
        for id in self._following:
            total += self._table.log_probability(context, id)
            context.append(id)
        return total
