"""The keys that Swiftish would have saved on some writing, for a typist who reads the bar before every letter."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from swiftish.engine import Engine
from swiftish.personal.tally import Tally
from swiftish.suggest.next_word import next_words
from swiftish.text.tokens import LONGEST_WORD, WORD

Offers = Callable[[str, str], Sequence[str]]  # the text before a word, and its first letters, to the words offered
STRETCHES = 10
_WORD = regex.compile(WORD)


class Stretch(NamedTuple):
    """One point of the learning curve."""

    learned: int  # words, before it
    tally: Tally
    day_one: Tally  # the same messages, with nothing learned


def type_message(message: str, offers: Offers, spell: Callable[[str], str] = str) -> Tally:
    """A word on offer costs one key, which also gives the space after it. Words are compared as `spell` gives them."""
    tally = Tally(keys=len(message), characters=len(message))
    for match in _WORD.finditer(message):
        word, before = match[0], message[: match.start()]
        tally.words += 1
        for letters in range(min(len(word), LONGEST_WORD)):
            offered = offers(before, word[:letters])
            if spell(word) in offered:
                tally.keys -= len(word) - letters - 1 + message.startswith(" ", match.end())
                tally.top3 += letters == 0
                tally.first += letters == 0 and offered[0] == spell(word)
                break
    return tally


def learning_curve(learner: Engine, newcomer: Engine, messages: Sequence[str], sample: int) -> Iterator[Stretch]:
    """Type about `sample` words, in stretches spread evenly over the messages. `learner` learns them all, in order."""
    totals = list(accumulate((len(message.split()) for message in messages), initial=0))
    stretches = max(1, min(STRETCHES, min(totals[-1], sample) // 200))
    place = 0
    newcomer.predictor.base = learner.predictor.base  # the same model, but it remembers the message just typed
    for number in range(1, stretches + 1):
        first, tally, day_one = place, Tally(), Tally()
        stop = next(
            (end for end in range(place, len(messages)) if totals[end] >= totals[-1] * number / stretches), None
        )
        for message in messages[place:stop]:
            if tally.words >= sample / stretches:
                break
            typed = _opening(message.replace("’", "'"), sample // stretches + 1)
            tally += type_message(typed, offers_of(learner))
            day_one += type_message(typed, offers_of(newcomer))
            learner.read(message)
            place += 1
        learner.read(*messages[place:stop])
        place = len(messages) if stop is None else stop
        if tally.words:
            yield Stretch(totals[first], tally, day_one)


def offers_of(engine: Engine) -> Offers:
    """The bar without its corrections, which a typist who makes no slips never takes, and which take long to find."""

    def offers(before: str, typed: str) -> list[str]:
        prediction, slots = engine.predictor.start(before).distribution(typed), engine.settings.slots
        if typed:
            return [candidate.word for candidate in engine.speller.completions(typed, prediction, slots)]
        return [word for word, _ in next_words(prediction, slots)]

    return offers


def _opening(message: str, words: int) -> str:
    """A very long message is typed only so far."""
    rest = message.split(None, words)[words:]
    return message.removesuffix(rest[0]) if rest else message
