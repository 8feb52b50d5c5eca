"""What the typed capitals say about the word that was meant."""

import re

from swiftish.predict.prediction import Prediction
from swiftish.text.capitals import LOWER, MIXED, TITLE, UPPER, style

# That a plain word is typed with a capital, a name without one, or a word in capitals out of the blue.
CAPITAL_ADDED, CAPITAL_DROPPED, SHOUTED = 0.04, 0.08, 0.003

_HELD_SHIFT = re.compile(r"[A-Z]{2}(?!'?s$)[a-z']+|[a-z][A-Z']{2,}")


def capitals_chance(typed: str, word: str, prediction: Prediction) -> float:
    """P(the typed capitals | a word that is usually written so)."""
    typed_style, usual = style(typed), style(word)
    if typed_style <= LOWER:
        return 1.0 if not word[0].isupper() or is_first_person(word) else CAPITAL_DROPPED
    if word.startswith(typed) or (typed_style == TITLE and (usual == TITLE or prediction.opens_sentence)):
        return 1.0
    if typed_style == TITLE:
        return CAPITAL_ADDED if usual <= LOWER else CAPITAL_DROPPED
    return 1.0 if typed_style != MIXED and (usual == UPPER or is_shouting(prediction)) else SHOUTED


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
