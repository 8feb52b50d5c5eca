"""Words to offer that the base model lacks: software terms, products, food, places and borrowed words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from swiftish.predict.prediction import Prediction, descending
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.readings import Reading, as_typed
from swiftish.spelling.search import Index
from swiftish.text.tokens import fold, lower

COMMONEST = 2e-5  # about the largest share that any of them has
NEAREST = 3  # the most that are tried as corrections


class Extras:
    """Reads a string as a word of the word list. Like any unknown word, it gets what room the context leaves."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    def starting_with(self, typed: str, prediction: Prediction, floor: float, limit: int) -> Iterator[Reading]:
        """The commonest that are longer, and whose share is over the floor."""
        if floor > COMMONEST or not self._knowledge.is_in("en", prediction):
            return
        wordlist, key = self._knowledge.unknown.wordlist, fold(typed)
        span = wordlist.offered.starting_with(key)
        for place in islice(descending(wordlist.shares[span.start : span.stop]), limit + 1) if span else ():
            if wordlist.shares.item(id := span[place]) <= floor:
                break
            if wordlist.offered.keys[id] != key and (reading := self._reading(id, typed, prediction)):
                yield reading

    def near(self, typed: str, prediction: Prediction, floor: float) -> Iterator[tuple[Reading, str]]:
        """Those a few slips away that may score over the floor, each with its folded spelling."""
        if floor > COMMONEST * 1e-4:
            return
        near = self._index.near(fold(typed), self._knowledge.unknown.wordlist.shares, floor)
        for promise, id, key in sorted(near, reverse=True)[:NEAREST]:
            if promise > floor and (reading := self._reading(id, typed, prediction)):
                yield reading, key

    def _reading(self, id: int, typed: str, prediction: Prediction) -> Reading | None:
        """None if the lexicon has the word by now, or the user has had it forgotten."""
        wordlist = self._knowledge.unknown.wordlist
        word, usual = wordlist.offered.form(id), wordlist.shares.item(id)
        if prediction.lexicon.id(lower(word)) is not None or not prediction.may_follow(word):
            return None
        word, rates = as_typed(word, typed, prediction)
        return Reading(word, (), usual * min(self._knowledge.room(prediction), 1), usual, rates)

    @cached_property
    def _index(self) -> Index:
        return Index(self._knowledge.unknown.wordlist.offered.keys)
