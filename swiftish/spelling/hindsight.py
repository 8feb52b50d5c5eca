"""Correcting a word in finished text, where what follows it is evidence too."""

from swiftish.spelling.speller import Speller, decide
from swiftish.text.tokens import terms

RECONSIDERED = 5  # the best replacements, by what comes before, get a second look
STRONGEST = 300.0  # the most that the next word can count for or against one


def corrected(speller: Speller, before: str, typed: str, after: str) -> str:
    """The word as it was most likely meant. It is never completed."""
    predictor = speller.predictor
    if speller.keeping.is_word(typed):
        return typed
    kept, rivals = speller.weigh(typed, predictor.predict(before), finished=True)
    rivals = [rival for rival in sorted(rivals, reverse=True)[:RECONSIDERED] if rival.score * STRONGEST > kept]
    following = next(iter(terms(after)), "")
    id = predictor.base.table.vocabulary.id(following) if following else None

    def onward(word: str) -> float:
        return 1.0 if id is None else float(predictor.predict(f"{before}{word} ").probabilities[id])

    if kept and rivals and (usual := onward(typed)):
        lifts = (min(max(onward(rival.word) / usual, 1 / STRONGEST), STRONGEST) for rival in rivals)
        rivals = [rival._replace(score=rival.score * lift) for rival, lift in zip(rivals, lifts, strict=True)]
    words, replace = decide(typed, kept, rivals)
    return words[0] if replace else typed
