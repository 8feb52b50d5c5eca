"""The user's typical sentences: what mashing Space gives."""

import random
from collections.abc import Iterator

from swiftish.predict.predictor import Predictor, State
from swiftish.suggest.mashing import mashed_words
from swiftish.text.tokens import MARKS, STOPS

LONGEST = 60  # tokens


def typical_sentences(predictor: Predictor, start: str = "", chance: random.Random | None = None) -> Iterator[str]:
    """Different sentences that open with `start`. The first is what mashing gives."""
    seen: set[str] = set()
    misses = 0
    while misses < 20:
        state = predictor.start(start.strip() and start.strip() + " ", use_cache=False)
        sentence = _mash(state, len(seen) + misses, chance)
        if sentence in seen or not sentence:
            misses += 1
        else:
            seen.add(sentence)
            yield sentence


def _mash(state: State, rank: int, chance: random.Random | None) -> str:
    for step in range(LONGEST):
        prediction = state.distribution(neural=False)
        words, scores = zip(*mashed_words(prediction, step), strict=True)
        word = chance.choices(words, scores)[0] if chance else words[0]
        if rank and not step and not chance:
            word = prediction.form(prediction.completions("", rank + 1)[-1])
        state = state.advance(word)
        if word in STOPS:
            return state.text.rstrip()
    return state.text.rstrip(" " + "".join(MARKS)) + "."
