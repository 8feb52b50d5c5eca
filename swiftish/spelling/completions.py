"""Reading a typed string as the start of a word."""

from bisect import insort
from itertools import islice

from swiftish.parameters import languages
from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.unknown.wordlist import IS_NAME, IS_NOUN
from swiftish.spelling.extras import Extras
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.readings import Reading, read_as
from swiftish.text.tokens import lower

SCANNED = 60  # further words looked at, at most: capitals can change their order
SHORTEST_EXTRA = 3  # letters typed, before the word list's words are offered
TELLING = 5  # letters typed, which call for a word in whatever language


class Completer:
    """Finds the words that only add letters to those typed."""

    def __init__(self, knowledge: Knowledge, extras: Extras) -> None:
        self._knowledge, self._extras = knowledge, extras

    def completions(self, typed: str, prediction: Prediction, limit: int, *, exact: bool = False) -> list[Reading]:
        """The best, best first. If `exact`, even their accents are as typed."""
        start, floor, chances = lower(typed), 0.0, prediction.probabilities
        found: list[tuple[float, Reading]] = []
        strays: list[Reading] = []
        term_of, may_stray = prediction.lexicon.term, len(start) < TELLING and prediction.state.base.is_mixture
        for id in islice(prediction.ranked(typed), SCANNED + 2 * limit):
            if chances.item(id) * fitted.STOPPED <= floor:
                break
            term = term_of(id)
            if len(term) <= len(start) or (exact and not term.startswith(start)):
                continue
            reading = read_as(id, typed, prediction, _stop(term[len(start) :]), stops_early=True)
            # Whether a word of the user's may be offered takes a search of its own, so only the best are asked.
            if (score := reading.score()) < floor or not prediction.may_offer(id):
                continue
            if may_stray and prediction.is_stray(id):
                strays.append(reading)
            else:
                insort(found, (-score, reading))
                floor = -found[limit - 1][0] if len(found) >= limit else 0.0
        if len(start) >= SHORTEST_EXTRA:
            for word in self._extras.starting_with(typed, prediction, floor / fitted.STOPPED, limit):
                if not exact or lower(word.word).startswith(start):
                    reading = word._replace(rates=(*word.rates, _stop(word.word[len(start) :])), stops_early=True)
                    insort(found, (-reading.score(), reading))
        for reading in strays and called_for(strays, [reading for _, reading in found[:1]]):
            insort(found, (-reading.score(), reading))
        return [reading for _, reading in found[:limit]]

    def possessive(self, typed: str, prediction: Prediction) -> list[Reading]:
        """The typed noun or name with 's, unless the lexicon has that. Once the apostrophe is typed, any word's."""
        noun, unknown = typed.rstrip("'’"), self._knowledge.unknown
        term, lexicon, apostrophe = lower(noun), prediction.lexicon, typed[len(noun) :][:1]
        if len(noun) < 3 or not noun.isalpha() or term.endswith("s") or not self._knowledge.is_in("en", prediction):
            return []
        id, entry = lexicon.id(term), unknown.entry(term)
        is_noun = id is not None and (
            lexicon.is_own(id) or (entry.flags & (IS_NOUN | IS_NAME) and entry.written < fitted.COMMON_NOUN)
        )
        if not (is_noun or apostrophe) or lexicon.id(f"{term}'s") is not None:
            return []
        if id is not None and prediction.may_offer(id):
            reading = read_as(id, noun, prediction, "STOPPED_AT_LAST", stops_early=True)
        elif apostrophe and prediction.may_follow(noun):
            chance = unknown.traits(term).chance() * self._knowledge.room(prediction)
            reading = Reading(noun, (), chance, chance, ("STOPPED_AT_LAST",), stops_early=True)
        else:
            return []
        is_shouted = noun.isupper() and id is not None and not prediction.spelled(id).isupper()
        return [reading.with_ending((apostrophe or "'") + ("S" if is_shouted else "s"))]


def called_for(strays: list[Reading], at_home: list[Reading]) -> list[Reading]:
    """Those of another language's words that fit the typed letters far better than any of this language's."""
    needed = languages.CALLED_FOR * max(map(Reading.score, at_home), default=0) if strays else 0
    return [reading for reading in strays if reading.score() > needed]


def _stop(rest: str) -> str:
    return "STOPPED_AT_LAST" if len(rest) == 1 or rest == "'s" else "STOPPED"
