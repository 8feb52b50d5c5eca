"""Secrets that stand near a word for one. The likelier a place is to hold the secret, the less of it is kept:

    after "password:" or "password is"                                     nothing
    in a short clause after the cue, before "is my", or on a short line    function words
    anywhere else in reach, and at the start of the reply                  common words

Only the first needs to understand the sentence. A phrasing that it misses still loses its uncommon words.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from swiftish.text.gaps import Span
from swiftish.text.secrets import cues, wordlists
from swiftish.text.secrets.cues import Strength
from swiftish.text.secrets.shapes import EDGES
from swiftish.text.tokens import GAP

REACH, REACH_BACK = 25, 6  # words
REACH_UNASKED = 8  # words of the message after one that has a cue, but asks nothing
SHORT_LINE = 3  # words, such as a bare password or an item of a list
SHORT_CLAUSE = 4
SEED_RUN = 4  # words in a row from a wallet's list, or names of digits
_LONGEST_QUESTION = 200  # characters

_IS = "is|was|are|will be|ist|lautet|est|es|è|é|és|är|jest|este|adalah|ialah|là|είναι|это|הוא|היא|هي|هو"
_TAIL = r"""["'*_`]*+(?:[ \t]*+\([^()\n]{0,40}\))?+["'*_`]*+"""  # of the label: **Password** (wifi)
_MORE_WORDS = r"(?:(?:,?[ \t]++|['’])(?!-++\s)[\w@-]++(?:\.\w++)*+){0,6}?"
_SIGN = r"[ \t]*+(?:[:=→|](?![-()/]|[DP]\b|(?<=\d.)\d)|[-–]{1,2}>?(?=\s)|—)"  # but not a smiley, a link or a time
_ASIDE = r"[ \t]*+[-–—]++(?:[ \t]++\S++){9}"  # a dash that leads on to a whole sentence
_VERB = rf"(?:['’]s|[ '’](?i:{_IS}))\b(?:,[\w ]{{1,20}},)?+"
_SENTENCE = r"[\s:=*>]*+((?:[^\n.!?]|(?<=\d)\.|[.!?](?=\S)){0,300})"
_CLAUSE = r"[\s:=*>]*+((?:[^\n.!?,;]|[.!?,;](?=\S)){0,300})"
_CHUNK = r"""[\s:=*>]*+("[^"\n]{1,100}"|'[^'\n]{1,100}'|\S*)"""
# After an everyday word, the verb must be next, or be followed by one last word. Then some short verbs are sure enough.
_LABEL_IS = rf"{_VERB}|(?:{_MORE_WORDS}{_VERB}| (?:er|je|on|ir|yra|to))(?= [^\W\d]\S*+[ \t]*+(?:\n|\Z|(?<=[.,;!])))"
_VALUES = {  # what follows a cue of each strength; the group is the secret
    Strength.PASSWORD: (
        rf"{_TAIL}(?:{_SIGN}{_SENTENCE}|{_MORE_WORDS}(?:(?!{_ASIDE}){_SIGN}{_SENTENCE}|{_VERB}{_CLAUSE}))"
    ),
    Strength.HINT: _TAIL + _SIGN + _SENTENCE,
    Strength.LABEL: _TAIL + _SIGN + _CHUNK,
}

_compiled = cache(re.compile)


class Kept(IntEnum):
    """Which words may stay in some place."""

    FUNCTION_WORDS = 1
    COMMON_WORDS = 2
    ALL = 3


class Question(NamedTuple):
    """What a message's cues mean for the next one."""

    strength: Strength
    reach: int  # words
    is_open: bool  # it stops where the value is due, as "the password is" does
    words: frozenset[str]  # which tell the language of a short reply


def find(text: str, question: Question | None) -> list[Span]:
    """The secrets near the text's own cues, and those that answer the question."""
    passage = _Passage(text, question.words if question else frozenset())
    if question:
        passage.answer(question)
    for places, strength in passage.cues:
        passage.follow(places, strength)
    return [*passage.values, *passage.unusual_words()]


@lru_cache(maxsize=16)
def question_in(text: str) -> Question | None:
    passage, strengths, is_open = _Passage(text), [], False
    for places, strength in passage.cues:
        value = passage.value_after(places, strength)
        is_open |= value is not None and value[0] == len(text)
        if strength > Strength.LABEL or passage.asks(places):
            strengths.append(strength)
    reach = REACH if len(passage.words) <= REACH_UNASKED or any(mark in text for mark in "?؟") else REACH_UNASKED
    return Question(max(strengths), reach, is_open, frozenset(passage.words)) if strengths else None


@lru_cache(maxsize=2)  # a message is read for itself, and then as what the next one answers
def _read(text: str) -> tuple[list[str], list[str], list[tuple[range, Strength]]]:
    words, pieces = cues.split(text)
    return words, pieces, list(cues.find(words))


def _may_stay(word: str, kept: Kept, language: wordlists.Language) -> bool:
    if word == GAP or word in language.function_words or (len(word) == 1 and word.isalpha()):
        return True
    is_too_short = len(word) <= 3 and word.isascii() and word.isalpha()  # for a password, unless it stands just there
    return kept == Kept.COMMON_WORDS and (is_too_short or language.is_common(word))


class _Passage:
    """A text's words, and what may be kept of each as its cues are followed."""

    def __init__(self, text: str, context: frozenset[str] = frozenset()) -> None:
        self.text = text
        self.words, self._pieces, listed = _read(text)
        self._context = context
        self.cues = [(places, self._strength(places, strength)) for places, strength in listed]
        self.values: list[Span] = []  # of which nothing is kept
        self._kept: dict[int, Kept] = {}  # by the word's place

    @cached_property
    def _bounds(self) -> list[int]:
        """Where the first word starts and stops, then the second, and so on."""
        return list(accumulate(map(len, self._pieces)))

    @cached_property
    def language(self) -> wordlists.Language:
        return wordlists.language_of({*self.words, *self._context})

    def answer(self, question: Question) -> None:
        if question.strength > Strength.LABEL:
            self._keep(Kept.COMMON_WORDS, 0, question.reach)
        if question.is_open and not self.cues and (clause := _compiled(_CLAUSE).match(self.text)) and clause[1]:
            self.values.append(clause.span(1))
        self._short_lines(0, question.strength)

    def follow(self, cue: range, strength: Strength) -> None:
        if (value := self.value_after(cue, strength)) and value[0] < value[1]:
            self.values.append(value)
        if strength > Strength.LABEL:
            self._keep(Kept.COMMON_WORDS, cue.start - REACH_BACK, cue.stop + REACH)
        elif value:
            self._keep(Kept.COMMON_WORDS, cue.stop, self._end(cue[-1], ",;.!?\n"))
        elif verb := _compiled(_LABEL_IS).match(self.text, self._stop(cue[-1])):  # names before it say which key
            first = bisect_right(self._bounds, verb.end()) // 2
            self._keep(Kept.COMMON_WORDS, first, self._end(first - 1, ",;.!?\n"))
        if strength > Strength.LABEL or self.asks(cue):
            self._short_lines(self._end(cue[-1], "\n"), strength)
        if strength == Strength.PASSWORD:
            if (end := self._end(cue[-1], ",;.!?\n")) - cue.stop <= SHORT_CLAUSE:
                self._keep(Kept.FUNCTION_WORDS, cue.stop, end)
            for place in range(max(0, cue.start - SHORT_CLAUSE), cue.start):  # "summer is my new password"
                if _compiled(_VERB).match(self.text, self._stop(place)):
                    self._keep(Kept.FUNCTION_WORDS, place, place + 1)

    def value_after(self, cue: range, strength: Strength) -> Span | None:
        found = _compiled(_VALUES[strength]).match(self.text, self._stop(cue[-1]))
        return found.span(found.lastindex or 0) if found else None

    def asks(self, cue: range) -> bool:
        """Whether the cue is in a question, or ends a heading or an unfinished sentence."""
        stop = self._stop(cue[-1])
        rest = self.text[stop : stop + _LONGEST_QUESTION].partition("\n")[0].rstrip()
        is_heading = not rest.strip(EDGES) and (cue.start < SHORT_LINE or "\n" in self._between(cue.start - 1))
        return is_heading or rest.endswith(("?", ":")) or _compiled(_VERB).fullmatch(rest) is not None

    def unusual_words(self) -> Iterator[Span]:
        """The words that may not be kept, each with whatever is joined to it."""
        in_cues = {place for places, _ in self.cues for place in places if not cues.is_unspaced(self.words[place])}
        in_runs = self._seed_runs() if self._kept else set()
        for place, kept in self._kept.items():
            if place not in in_cues and (place in in_runs or not _may_stay(self.words[place], kept, self.language)):
                first = last = place
                while first > 0 and first - 1 not in in_cues and self._is_joined(first - 1):
                    first -= 1
                while last + 1 not in in_cues and self._is_joined(last):
                    last += 1
                yield self._bounds[2 * first], self._stop(last)

    def _seed_runs(self) -> set[int]:
        is_seed = bytes(map(wordlists.seed_words().__contains__, self.words))
        places: set[int] = set()
        for run in re.finditer(b"\1{%d,}" % SEED_RUN, is_seed):
            if not self.language.function_words.issuperset(self.words[run.start() : run.end()]):
                places.update(range(*run.span()))
        return places

    def _strength(self, cue: range, listed: Strength) -> Strength:
        if self.words[cue.start] == "pass" and "user" in self.words:
            return max(listed, Strength.HINT)
        if listed == Strength.HINT and self.words[cue.start] in cues.EVERYDAY.get(self.language.code, ()):
            has_evidence = len(self.language.function_words.intersection(self.words)) > 1
            return Strength.LABEL if has_evidence else listed
        return listed

    def _keep(self, kept: Kept, start: int, stop: int) -> None:
        for place in range(max(0, start), min(stop, len(self.words))):
            self._kept[place] = min(kept, self._kept.get(place, Kept.ALL))

    def _short_lines(self, start: int, strength: Strength) -> None:
        """The lines from this word on, for as long as they are short."""
        limit = min(start + 2 * REACH, len(self.words))
        while start < limit and (end := self._end(start, "\n")) - start <= SHORT_LINE:
            self._keep(Kept.FUNCTION_WORDS if strength > Strength.LABEL else Kept.COMMON_WORDS, start, end)
            start = end

    def _end(self, place: int, marks: str) -> int:
        """The place of the first word after this one that follows one of these marks, or is out of reach."""
        limit = min(place + REACH, len(self.words) - 1)
        is_free_of_marks = set(marks).isdisjoint
        while place < limit and is_free_of_marks(self._between(place)):
            place += 1
        return place + 1

    def _stop(self, place: int) -> int:
        return self._bounds[2 * place + 1]

    def _between(self, place: int) -> str:
        """What stands between this word and the next."""
        return self._pieces[2 * place + 2]

    def _is_joined(self, place: int) -> bool:
        return place + 1 < len(self.words) and self._between(place) in tuple("-_.'’+/")
