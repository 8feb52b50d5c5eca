"""Correcting a word in finished text, where what follows it is evidence too."""

import math

from swiftish.spelling.speller import Speller, decide
from swiftish.text.tokens import tokenize

RECONSIDERED = 4  # so many replacements, the best by what comes before, get a second look
FOLLOWING = 2  # at so many tokens
STRONGEST = 300.0  # the most that these can count for or against one


def corrected(speller: Speller, before: str, typed: str, after: str) -> str:
    """The word as it was most likely meant. It is never completed."""
    if speller.literal.is_word(typed):
        return typed
    predictor = speller.predictor
    kept, rivals = speller.weigh(typed, predictor.predict(before), finished=True)
    rivals = sorted(rivals, reverse=True)[:RECONSIDERED]
    rivals = [rival for rival in rivals if rival.score * STRONGEST > max(kept, rivals[0].score / STRONGEST)]
    following = tokenize(after)[:FOLLOWING]
    if kept and rivals and (usual := _chance(speller, before + typed, following)):
        lifts = (_chance(speller, before + rival.word, following) / usual for rival in rivals)
        rivals = [
            rival._replace(score=rival.score * min(max(lift, 1 / STRONGEST), STRONGEST))
            for rival, lift in zip(rivals, lifts, strict=True)
        ]
    candidates, replace = decide(typed, kept, rivals)
    return candidates[0].word if replace else typed


def _chance(speller: Speller, text: str, following: list[str]) -> float:
    """P(these tokens | text)."""
    return math.exp(speller.scorer.log_probability(speller.predictor.start(text + " "), following))
