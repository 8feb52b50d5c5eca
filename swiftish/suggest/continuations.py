"""What would follow a text that may stop in the middle of a word."""

import math

import regex

from swiftish.parameters import spelling as fitted
from swiftish.predict.scoring import Scorer
from swiftish.spelling.speller import Speller
from swiftish.text.tokens import LONGEST_WORD, WORD, lower, tokenize

_UNFINISHED = regex.compile(rf"(?r)(?:{WORD}['’]?)?")


def continuations(speller: Speller, text: str, limit: int) -> list[tuple[str, float]]:
    """The rest of each of the best words, in the bar's order, with the natural logarithm of its score."""
    before, typed = _split(text)
    prediction = speller.predictor.predict(before)
    if not typed:
        ids = prediction.completions("", limit)
        return [(prediction.form(id), math.log(prediction.probabilities.item(id))) for id in ids]
    found = speller.completions(typed, prediction, limit)
    return [(word[len(lower(typed)) :], math.log(score / fitted.STOPPED)) for score, word, _, _ in found]


def weigh(scorer: Scorer, text: str, rests: list[str]) -> list[tuple[str, float]]:
    """The given continuations with their natural log probabilities, best first."""
    before, typed = _split(text)

    def score(rest: str) -> float:
        tokens = tokenize(typed + rest)
        if typed and tokens[0] == typed and tokens[1:]:  # the typed word is finished, so it is only context
            return scorer.log_probability(scorer.predictor.start(f"{text} "), tokens[1:])
        return scorer.log_probability(scorer.predictor.start(before), tokens)

    return sorted(((rest, score(rest)) for rest in dict.fromkeys(rests)), key=lambda pair: -pair[1])


def _split(text: str) -> tuple[str, str]:
    match = _UNFINISHED.match(text[-2 * LONGEST_WORD :])
    typed = match[0] if match else ""
    return text[: len(text) - len(typed)], typed
