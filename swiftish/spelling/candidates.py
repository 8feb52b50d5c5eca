"""Finding the readings of a typed string that could reach the bar."""

import re
from bisect import insort
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product
from math import inf

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction, descending
from swiftish.predict.unknown.morphology import host
from swiftish.predict.unknown.wordlist import IS_NAME, IS_NOUN
from swiftish.spelling.capitals import capitals_slip
from swiftish.spelling.error_model import Slip
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.readings import Reading
from swiftish.spelling.search import BEST_CASE, Index, Near
from swiftish.spelling.spaces import splits
from swiftish.text.capitals import like
from swiftish.text.tokens import fold, lower

COMPLETIONS, CORRECTIONS = 60, 10  # the most of each that are scored
SHORTEST_START = 4  # a slip in fewer letters of an unfinished word could be anything
SHORTEST_EXTRA = 3  # letters typed, before the word list's words are offered
RIVALS = 3  # corrections that Space weighs, however few the bar shows
FAR_BEHIND = 1e-3  # the best correction; nothing that scores less is looked for
COMMONEST_EXTRA = 2e-9  # about the most that a correction to one of them can score
_SPELLED_OUT = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß"}


class Candidates:
    """Reads a string as the start of a word, as a word with slips, or as two words."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._table, self._search, self._errors = knowledge.table, knowledge.search, knowledge.errors
        self._unknown, self._is_german = knowledge.unknown, "de" in knowledge.languages
        self._room, self._is_in = knowledge.room, knowledge.is_in

    def completions(self, typed: str, prediction: Prediction, limit: int, *, exact: bool = False) -> list[Reading]:
        """The best words that add to the typed letters, best first. If `exact`, even their accents are as typed."""
        start, floor = lower(typed), 0.0
        found: list[tuple[float, Reading]] = []

        def add(reading: Reading) -> float:
            insort(found, (-reading.score(), reading))
            return -found[limit - 1][0] if len(found) >= limit else 0.0

        # Capitals can change their order, so go on until no word could still be among the best.
        for id in islice(prediction.ranked(typed), COMPLETIONS + 2 * limit):
            if prediction.probabilities.item(id) * fitted.STOPPED <= floor:
                break
            term = prediction.lexicon.term(id)
            if (rest := term[len(start) :]) and (not exact or term.startswith(start)) and prediction.may_offer(id):
                floor = add(self._known(id, typed, prediction, (_stop(rest),), stops_early=True))
        if len(start) >= SHORTEST_EXTRA and self._is_in("en", prediction):
            for reading in self._extra_completions(typed, prediction, floor, limit):
                if not exact or lower(reading.word).startswith(start):
                    add(reading)
        return [reading for _, reading in found[:limit]]

    def accented(self, typed: str, prediction: Prediction) -> Iterator[Reading]:
        """The words that differ only in their accents."""
        term, lexicon = lower(typed), prediction.lexicon
        for key in map(fold, [term, *self.with_umlauts(term)]):
            for id in *lexicon.base.starting_with(key)[:8], *lexicon.own_starting_with(key)[:8]:
                if not lexicon.is_own(id) and lexicon.base.keys[id] != key:
                    continue
                if (word := lexicon.term(id)) != term and fold(word) == key and prediction.may_offer(id):
                    yield self._known(id, typed, prediction, ("NO_ACCENT",))

    def with_umlauts(self, term: str) -> list[str]:
        """What a string may spell out in German: ue for ü, and so on."""
        pieces = re.split("(ae|oe|ue|ss)", term, maxsplit=4) if self._is_german else []
        return ["".join(way) for way in product(*((piece, *_SPELLED_OUT.get(piece, "")) for piece in pieces))][1:]

    def corrections(
        self, typed: str, prediction: Prediction, floor: float, limit: int, *, finished: bool
    ) -> list[Reading]:
        """Those that may score above the floor and be among the best `limit`, in no order."""
        key, lexicon, found = fold(typed), prediction.lexicon, list(self._spaced(typed, prediction))
        listed, scores = self._errors.listed(key), [0.0] * max(limit, RIVALS)
        near = [Near(inf, id, word) for word in listed if (id := lexicon.id(word)) is not None]
        others = self._search.near(key, lexicon, prediction.probabilities, floor)
        for promise, id, word in near + _promising([one for one in others if one.key not in listed], floor):
            if promise < max(scores[-max(limit, RIVALS)], scores[-1] * FAR_BEHIND):
                break
            is_completion = word.startswith(key) and len(word) > len(key) + 1 and word not in listed
            if not is_completion and prediction.may_offer(id):
                reading = self._known(id, typed, prediction, (), self._errors.slips(word, key))
                found.append(reading._replace(is_listed=word in listed))
                insort(scores, found[-1].score())
        floor = max(floor, scores[-1] * FAR_BEHIND)
        if not finished and len(key) >= SHORTEST_START:
            found += self._unfinished(typed, prediction, floor)
        if len(key) <= SHORTEST_START or not self._is_in("en", prediction):
            return found
        if noun := host(typed):  # few such forms are in the lexicon, and nobody adds an apostrophe by chance
            found = [one for one in found if one.is_listed or "'" in one.word.replace("’", "'")]
            if len(noun) > 3 and lexicon.id(lower(noun)) is None:
                nouns = self.corrections(noun, prediction, floor, limit, finished=True)
                found += [_owning(one, typed[len(noun) :]) for one in nouns if one.word.isalpha()]
        elif not self._unknown.entry(key).jargon:
            found += self._extra_corrections(typed, prediction, floor, listed)
        return found

    def possessive(self, typed: str, prediction: Prediction) -> Iterator[Reading]:
        """The typed noun or name with 's, unless the lexicon has that. Once the apostrophe is typed, any word's."""
        noun = typed.rstrip("'’")
        term, lexicon = lower(noun), prediction.lexicon
        if not (noun.isalpha() and len(noun) > 2 and self._is_in("en", prediction)) or term.endswith("s"):
            return
        id, entry = lexicon.id(term), self._unknown.entry(term)
        is_noun = entry.flags & (IS_NOUN | IS_NAME) or (id is not None and lexicon.is_own(id))
        if lexicon.id(term + "'s") is not None or (noun == typed and (id is None or not is_noun)):
            return
        ending = typed[len(noun) : len(noun) + 1] or "'"
        if id is not None and prediction.may_offer(id):
            reading = self._known(id, noun, prediction, ("STOPPED_AT_LAST",), stops_early=True)
        elif id is None and prediction.may_follow(noun):
            chance = self._unknown.traits(term).chance() * self._room(prediction)
            reading = Reading(noun, (), chance, chance, ("STOPPED_AT_LAST",), stops_early=True)
        else:
            return
        yield _owning(reading, ending + ("S" if noun.isupper() and id in range(len(lexicon.base)) else "s"))

    def _unfinished(self, typed: str, prediction: Prediction, floor: float) -> Iterator[Reading]:
        key, floor = fold(typed), floor / fitted.STOPPED_AFTER_SLIP
        if floor > BEST_CASE[1] / 10:
            return
        for _, id, word in _promising(self._search.base.starting_near(key, prediction.probabilities, floor), floor)[:4]:
            if (slips := self._errors.slips(word, key, unfinished=True)) and prediction.may_offer(id):
                yield self._known(id, typed, prediction, ("STOPPED_AFTER_SLIP",), slips, stops_early=True)

    def _spaced(self, typed: str, prediction: Prediction) -> Iterator[Reading]:
        for first, second, chance, kind in splits(lower(typed), self._table, prediction.ids[-1:].tolist()):
            if prediction.may_offer(first) and prediction.may_offer(second):
                one, following = self._known(first, typed, prediction, (), (Slip(kind),)), prediction.spelled(second)
                word = f"{one.word} {following.upper() if typed.isupper() else following}"
                yield one._replace(word=word, ids=(first, second), here=one.here * chance, usual=one.usual * chance)

    def _extra_completions(self, typed: str, prediction: Prediction, floor: float, limit: int) -> Iterator[Reading]:
        words, shares = self._unknown.wordlist.offered, self._unknown.wordlist.shares
        if not (span := words.starting_with(fold(typed))):
            return
        for place in islice(descending(shares[span.start : span.stop]), limit + 1):
            if shares.item(id := span[place]) * fitted.STOPPED <= floor:
                break
            if (rest := words.keys[id][len(fold(typed)) :]) and (reading := self._extra(id, typed, prediction)):
                yield reading._replace(rates=(*reading.rates, _stop(rest)), stops_early=True)

    def _extra_corrections(
        self, typed: str, prediction: Prediction, floor: float, listed: list[str]
    ) -> Iterator[Reading]:
        key, shares, floor = fold(typed), self._unknown.wordlist.shares, floor / fitted.FROM_WORD_LIST
        if floor < COMMONEST_EXTRA:
            for _, id, word in _promising(self._extra_index.near(key, shares, floor), floor)[:3]:
                if reading := self._extra(id, typed, prediction):
                    slips, rates = self._errors.slips(word, key), (*reading.rates, "FROM_WORD_LIST")
                    yield reading._replace(rates=rates, slips=slips, is_listed=word in listed)

    def _extra(self, id: int, typed: str, prediction: Prediction) -> Reading | None:
        """A word of the word list, unless the user has it themselves or has had it forgotten."""
        wordlist = self._unknown.wordlist
        word, usual = wordlist.offered.form(id), wordlist.shares.item(id)
        if prediction.lexicon.id(lower(word)) is not None or not prediction.may_follow(word):
            return None
        here = usual * min(self._room(prediction), 1)
        return Reading(like(typed, word), (), here, usual, _how_written(typed, word, prediction))

    def _known(
        self,
        id: int,
        typed: str,
        prediction: Prediction,
        rates: tuple[str, ...],
        slips: tuple[Slip, ...] = (),
        *,
        stops_early: bool = False,
    ) -> Reading:
        word, here = prediction.form(id, "a"), prediction.probabilities.item(id)  # as it is written inside a sentence
        is_own = prediction.lexicon.is_own(id)
        if slips and typed.istitle() and word.istitle():
            rates += ("OTHER_NAME",)
        if slips and is_own and prediction.uses(id) < 2:
            rates += ("SEEN_ONCE",)
        usual = here if is_own else self._table.unigrams.item(id) or here
        return Reading(
            like(typed, word), (id,), here, usual, rates + _how_written(typed, word, prediction), slips, stops_early
        )

    @cached_property
    def _extra_index(self) -> Index:
        return Index(self._unknown.wordlist.offered.keys)


def _promising(near: list[Near], floor: float) -> list[Near]:
    return [one for one in sorted(near, reverse=True)[:CORRECTIONS] if one.promise > floor]


def _stop(rest: str) -> str:
    return "STOPPED_AT_LAST" if len(rest) == 1 or rest == "'s" else "STOPPED"


def _owning(noun: Reading, ending: str) -> Reading:
    return noun._replace(word=noun.word + ending, ids=(), rates=(*noun.rates, "POSSESSIVE"))


def _how_written(typed: str, word: str, prediction: Prediction) -> tuple[str, ...]:
    """The rates at which the word would get the typed capitals and accents."""
    rates = capitals_slip(typed, word, prediction)
    return (*rates, "STRAY_ACCENT") if not typed.isascii() and _accents(typed) - set(lower(word)) else rates


def _accents(typed: str) -> set[str]:
    """The letters of the Latin script that take an effort to type."""
    return {letter for letter in lower(typed) if "\x80" < letter < "\u0250" or fold(letter) != letter}
