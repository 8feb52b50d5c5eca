"""Fits the confidence in a phrase's next token: the cross-entropy of its being right, for writers after learning."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from fitting.split import Split, Text
from swiftish.engine import Engine
from swiftish.neural import catalogue
from swiftish.suggest.confidence import Evidence
from swiftish.suggest.phrases import best_token
from swiftish.text.tokens import spans

WORDS, NEURAL_WORDS = 3000, 700  # of each writer
FIXED = {"MARK_WEIGHT", "SURE_WORD", "AFTER_MARK", "LIKELY_START", "FURTHER_WORD", "PHRASE", "NEURAL_PHRASE", "RECALL"}
MECHANISMS = {
    "the base model's view": {"BASE": 0, "PRIOR": 0.55},
    "the user's counts": {"SUPPORT": 0, "RIVALRY": 0},
}


def objective(split: Split) -> Callable[[], float]:
    guesses = [guess for text in split.texts("authors", WORDS) for guess in _guesses(text, neural=False)]
    if not (catalogue.obstacle() or catalogue.on_offer()):
        guesses += [guess for text in split.texts("authors", NEURAL_WORDS) for guess in _guesses(text, neural=True)]
    return lambda: -fmean(math.log(abs(evidence.confidence() - (not is_right))) for evidence, is_right in guesses)


def _guesses(text: Text, *, neural: bool) -> Iterator[tuple[Evidence, bool]]:
    """After each token, the evidence for the one that a phrase would add, and whether that came."""
    with TemporaryDirectory() as home, Engine(Path(home), saves=False, neural=neural) as engine:
        engine.learn(*text.history)
        for line in text.lines:
            for (_, stop), (start, end) in pairwise([*spans(line), (len(line), len(line))]):
                if best := best_token(engine.predictor.start(line[:stop] + " ").distribution()):
                    yield best[1], best[0] == line[start:end]
