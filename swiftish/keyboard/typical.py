"""The user's typical sentences: what mashing Space gives."""

import random
from collections.abc import Iterator

from swiftish.keyboard.keyboard import Keyboard
from swiftish.keyboard.next_word import next_words
from swiftish.text.tokens import MARKS, STOPS

LONGEST = 60  # tokens


def typical_sentences(keyboard: Keyboard, start: str = "", chance: random.Random | None = None) -> Iterator[str]:
    """Different sentences that open with `start`.

    The first is what mashing gives, and each later one takes the next best first word. With `chance`,
    every word is drawn from the best few by its probability.
    """
    seen: set[str] = set()
    misses = 0
    while misses < 20:
        sentence = _mash(keyboard, start, len(seen) + misses, chance)
        if sentence in seen or not sentence:
            misses += 1
        else:
            seen.add(sentence)
            yield sentence


def _mash(keyboard: Keyboard, start: str, rank: int, chance: random.Random | None) -> str:
    keyboard.load(start.strip() and start.strip() + " ")
    for step in range(LONGEST):
        bar = keyboard.bar
        word = bar.suggestions[0] if bar.suggestions else None
        if bar.prediction and chance:
            words, scores = zip(*next_words(bar.prediction, step), strict=True)
            word = chance.choices(words, scores)[0]
        elif bar.prediction and rank and not step:
            openers = bar.prediction.completions("", rank + 1)[rank:]
            word = bar.prediction.form(openers[0]) if openers else None
        if word is None:
            return ""
        keyboard.mash(word)
        if word in STOPS:
            return keyboard.draft.text.rstrip()
    return keyboard.draft.text.rstrip(" " + "".join(MARKS)) + "."
