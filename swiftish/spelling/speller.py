"""Space's decision among the typed word, its completions and its corrections."""

from typing import NamedTuple

from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.text.tokens import lower


class Choices(NamedTuple):
    words: list[str]  # up to three, best first, with their capitals; none is what was typed
    replace: bool  # whether Space puts in the first


class Speller:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor

    def choose(self, typed: str, prediction: Prediction, *, finished: bool = False) -> Choices:
        """What to offer for a typed word. A `finished` one, which punctuation follows, is not completed."""
        ids = [] if finished else prediction.completions(typed, 4)
        words = [word for id in ids if (word := prediction.form(id, typed)) != typed][:3]
        id = prediction.personal.lexicon.id(lower(typed))
        is_known = id is not None and (not prediction.personal.lexicon.is_own(id) or prediction.uses(id) > 1)
        return Choices(words, bool(words) and not is_known)

    def is_slip(self, term: str) -> bool:
        """Whether a word that the base model lacks is more likely a typo than a new word."""
        return False
