"""What the typed capitals say about the word that was meant."""

import re

from swiftish.predict.prediction import Prediction
from swiftish.text.capitals import LOWER, MIXED, TITLE, UPPER, style

_HELD_SHIFT = re.compile(r"[A-Z]{2}(?!'?s$)[a-z']+|[a-z][A-Z']{2,}")


def capitals_slip(typed: str, word: str, prediction: Prediction) -> tuple[str, ...]:
    """The name of the rate at which a word gets the typed capitals, if they are not its own."""
    if (typed_style := style(typed)) <= LOWER:
        return () if not word[0].isupper() or is_first_person(word) else ("CAPITAL_DROPPED",)
    usual = style(word)
    if word.startswith(typed) or (typed_style == TITLE and (usual == TITLE or prediction.opens_sentence)):
        return ()
    if typed_style == TITLE:
        return ("CAPITAL_ADDED" if usual <= LOWER else "CAPITAL_DROPPED",)
    return () if typed_style != MIXED and (usual == UPPER or is_shouting(prediction)) else ("SHOUTED",)


def is_first_person(word: str) -> bool:
    return word.partition("'")[0] == "I"


def is_shift_slip(typed: str) -> bool:
    """Whether Shift seems to have been held too long, or Caps Lock left on.

    >>> [is_shift_slip(typed) for typed in ["THe", "tHE", "IDs", "The"]]
    [True, True, False, False]
    """
    return _HELD_SHIFT.fullmatch(typed) is not None


def is_shouting(prediction: Prediction) -> bool:
    """Whether the last words are ordinary ones in capitals, as against acronyms."""
    words = prediction.text[-40:].split()[-2:]
    if not " ".join(words).isupper():
        return False
    ids = (prediction.lexicon.base.id(word.lower().strip(",.!?")) for word in words if len(word) > 1)
    return any(id is not None and prediction.lexicon.base.form(id).islower() for id in ids)
