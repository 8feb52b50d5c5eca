"""Reading a typed string as a word with slips, or as two words."""

import re
from bisect import insort
from collections.abc import Iterator
from itertools import product
from math import inf

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.unknown.morphology import host, stems
from swiftish.spelling.error_model import Slip, sound
from swiftish.spelling.extras import Extras
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.readings import Reading, read_as
from swiftish.spelling.search import Near
from swiftish.spelling.spaces import splits
from swiftish.text.tokens import fold, lower

SCORED, SCORED_UNFINISHED = 10, 4  # the most words whose slips are worked out
SHORTEST_START = 4  # a slip in fewer letters of an unfinished word could be anything
RIVALS = 3  # corrections that Space weighs, however few the bar shows
FAR_BEHIND = 1e-3  # the best correction; nothing that scores less is looked for
_SPELLED_OUT = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß"}


class Corrections:
    """Finds the words that a string may be a slip or a misspelling of."""

    def __init__(self, knowledge: Knowledge, extras: Extras) -> None:
        self._knowledge, self._extras = knowledge, extras
        self._search, self._errors = knowledge.search, knowledge.errors

    def of(self, typed: str, prediction: Prediction, floor: float, limit: int, *, finished: bool) -> list[Reading]:
        """Those that may score above the floor and be among the best `limit`, in no order."""
        found = self._whole(typed, prediction, floor, max(limit, RIVALS))
        floor = max(floor, max(map(Reading.score, found), default=0.0) * FAR_BEHIND)
        found += self._spaced(typed, prediction)
        if not finished and len(typed) >= SHORTEST_START:
            found += self._unfinished(typed, prediction, floor / fitted.STOPPED_AFTER_SLIP)
        if len(typed) <= SHORTEST_START or not self._knowledge.is_in("en", prediction):
            return found
        if noun := host(typed):  # few such forms are in the lexicon, and nobody adds an apostrophe by chance
            found = [one for one in found if one.is_listed or "'" in lower(one.word)]
            if len(noun) > 3 and prediction.lexicon.id(lower(noun)) is None:
                nouns = self.of(noun, prediction, floor, limit, finished=True)
                found += [one.with_ending(typed[len(noun) :]) for one in nouns if one.word.isalpha()]
        elif not self._knowledge.unknown.entry(lower(typed)).jargon:
            for extra, key in self._extras.near(typed, prediction, floor / fitted.FROM_WORD_LIST):
                found.append(self._misspelled(extra, key, typed, prediction, "FROM_WORD_LIST"))
        return found

    def accented(self, typed: str, prediction: Prediction) -> Iterator[Reading]:
        """The words that differ only in their accents."""
        term, lexicon = lower(typed), prediction.lexicon
        for key in map(fold, [term, *self.with_umlauts(term)]):
            alike = (id for id in lexicon.base.starting_with(key)[:8] if lexicon.base.keys[id] == key)
            for id in *alike, *lexicon.own_starting_with(key)[:8]:
                if (word := lexicon.term(id)) != term and fold(word) == key and prediction.may_offer(id):
                    yield read_as(id, typed, prediction, "NO_ACCENT")

    def with_umlauts(self, term: str) -> list[str]:
        """What a string may spell out, with German among the languages: ue for ü, and so on."""
        pieces = re.split("(ae|oe|ue|ss)", term, maxsplit=4) if "de" in self._knowledge.languages else []
        return ["".join(way) for way in product(*((piece, *_SPELLED_OUT.get(piece, "")) for piece in pieces))][1:]

    def _whole(self, typed: str, prediction: Prediction, floor: float, limit: int) -> list[Reading]:
        """The most promising first, until no other could be among the best."""
        key, lexicon, scores = fold(typed), prediction.lexicon, [0.0] * limit
        listed, found = self._errors.listed(key), []
        near = [Near(inf, id, word) for word in listed if (id := lexicon.id(word)) is not None]
        near += [
            one
            for one in self._search.near(key, lexicon, prediction.probabilities, floor)
            if one.key not in listed and not (one.key.startswith(key) and len(one.key) > len(key) + 1)  # a completion
        ]
        for promise, id, word in sorted(near, reverse=True)[:SCORED]:
            if promise <= max(floor, scores[-limit], scores[-1] * FAR_BEHIND):
                break
            reading = self._misspelled(read_as(id, typed, prediction), word, typed, prediction)
            # Whether a word of the user's may be offered takes a search of its own, so only the best are asked.
            if ((score := reading.score()) > scores[-limit] or not lexicon.is_own(id)) and prediction.may_offer(id):
                found.append(reading)
                insort(scores, score)
        return found

    def _unfinished(self, typed: str, prediction: Prediction, floor: float) -> Iterator[Reading]:
        near = self._search.base.starting_near(key := fold(typed), prediction.probabilities, floor)
        for _, id, word in sorted(near, reverse=True)[:SCORED_UNFINISHED]:
            if (slips := self._errors.slips(word, key, unfinished=True)) and prediction.may_offer(id):
                yield read_as(id, typed, prediction, "STOPPED_AFTER_SLIP", stops_early=True)._replace(slips=slips)

    def _spaced(self, typed: str, prediction: Prediction) -> Iterator[Reading]:
        for first, second, chance, kind in splits(lower(typed), self._knowledge.table, prediction.ids[-1:].tolist()):
            if prediction.may_offer(first) and prediction.may_offer(second):
                one, following = read_as(first, typed, prediction), prediction.form(second, "a")
                word = f"{one.word} {following.upper() if typed.isupper() else following}"
                yield Reading(
                    word, (first, second), one.here * chance, one.usual * chance, one.rates, slips=(Slip(kind),)
                )

    def _misspelled(self, reading: Reading, word: str, typed: str, prediction: Prediction, *rates: str) -> Reading:
        """The reading with the slips that make this folded word into what was typed."""
        slips = self._errors.slips(word, key := fold(typed))
        is_english, is_listed = self._knowledge.unknown.is_english, word in self._errors.listed(key)
        if len(slips) > 1 and is_english and sound(word) == sound(key):
            rates += ("SOUNDS_ALIKE",)
        if is_english and not is_listed and (_is_derived(key, word) or _is_joined(key, word)):
            rates += ("AFFIX_BY_CHANCE",)
        if typed.istitle() and all(prediction.form(id, "a").istitle() for id in reading.ids):
            rates += ("OTHER_NAME",)
        for id in reading.ids:
            if prediction.lexicon.is_own(id) and prediction.uses(id) < 2:
                rates += ("SEEN_ONCE",)
        return Reading(
            reading.word,
            reading.ids,
            reading.here,
            reading.usual,
            reading.rates + rates,
            slips=slips,
            is_listed=is_listed,
            room=self._knowledge.room(prediction),
        )


def _is_derived(typed: str, word: str) -> bool:
    """Whether a string is the word, or its singular, with a regular affix. An s or a y is too often a mistake to count.

    >>> [_is_derived(typed, "outlines") for typed in ["outlining", "reoutline", "outliney", "outlinee"]]
    [True, True, False, False]
    """
    stem = word.removesuffix("s")
    return stem[:-1] in typed and not typed.endswith(("s", "y")) and any(one in (word, stem) for one in stems(typed))


def _is_joined(typed: str, word: str) -> bool:
    """Whether a string is the word with several letters before or after it, which are likely another word."""
    return len(typed) > len(word) + 1 and (typed.startswith(word) or typed.endswith(word))
