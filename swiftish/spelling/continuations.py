"""What would follow a text that may stop in the middle of a word."""

import math
from bisect import insort
from itertools import islice

import regex

from swiftish.predict.predictor import Predictor
from swiftish.spelling.capitals import capitals_chance
from swiftish.text.capitals import like
from swiftish.text.secrets import LONGEST_WORD
from swiftish.text.tokens import UNKNOWN, WORD, fold, lower, term, tokenize

SCANNED = 50  # further words looked at, at most: capitals can change their order
_UNFINISHED = regex.compile(rf"(?r)(?:{WORD}['’]?)?")


def continuations(predictor: Predictor, text: str, limit: int) -> list[tuple[str, float]]:
    """The rest of each of the likeliest words, with the word's natural log probability."""
    before, typed = _split(text)
    prediction, start = predictor.predict(before), lower(typed)
    found: list[tuple[float, str]] = []
    for id in islice(prediction.ranked(typed), SCANNED + 2 * limit):
        chance = prediction.probabilities.item(id)
        if len(found) >= limit and chance <= -found[limit - 1][0]:
            break
        word = prediction.form(id, typed and "a")  # given letters, as it is written inside a sentence
        # Only what is still to come can be given, so the typed letters must be right as they are.
        if len(word) > len(start) and lower(word[: len(start)]) == start and prediction.may_offer(id):
            if typed and not (typed == start and word.islower()):
                chance, word = chance * capitals_chance(typed, word, prediction), like(typed, word)
            insort(found, (-chance, word[len(start) :]))
    return [(rest, math.log(-score)) for score, rest in found[:limit]]


def weigh(predictor: Predictor, text: str, rests: list[str]) -> list[tuple[str, float]]:
    """The given continuations with their natural log probabilities, best first."""
    before, typed = _split(text)
    scores = [(rest, _log_probability(predictor, before, tokenize(typed + rest))) for rest in dict.fromkeys(rests)]
    return sorted(scores, key=lambda pair: -pair[1])


def _log_probability(predictor: Predictor, before: str, tokens: list[str]) -> float:
    total = 0.0
    for token in tokens:
        prediction = predictor.predict(before)
        p, find = prediction.probabilities, prediction.personal.lexicon.id
        id = find(term(token))
        known = id if id is not None and id < len(p) else find(UNKNOWN) or 0
        # An unknown word is one of very many, the more so the longer it is.
        total += math.log(max(p.item(known), 1e-30)) - (0 if known == id else 2 * len(fold(token)))
        before += f" {token} "
    return total


def _split(text: str) -> tuple[str, str]:
    match = _UNFINISHED.match(text[-2 * LONGEST_WORD :])
    typed = match[0] if match else ""
    return text[: len(text) - len(typed)], typed
