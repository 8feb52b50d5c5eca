"""Context in, the next word's probabilities out."""

from collections.abc import Callable
from typing import Protocol

from swiftish.personal.model import UserModel
from swiftish.predict.base.model import Base
from swiftish.predict.mixing import Mixer
from swiftish.predict.prediction import Prediction

CONTEXT = 20_000  # characters; earlier text is not looked at


class Refiner(Protocol):
    """A slower, better model, which has the last word."""

    failure: str | None  # why it is not running, if it is not

    def refine(self, prediction: Prediction) -> Prediction:
        """A copy with better probabilities and `unrefined` set or, if they are not ready, the same prediction."""

    def close(self) -> None: ...


class Predictor:
    """`personal` is replaced, lexicon and all, after a forget or an import. The base model's ids never change."""

    def __init__(self, base: Base, personal: UserModel) -> None:
        self.base, self.personal = base, personal
        self.refiner: Refiner | None = None
        self.is_slip: Callable[[str, int], bool] = lambda word, uses: False  # whether a new word looks like a typo
        self._withheld = frozenset(base.table.withheld.tolist())
        self._mixer: Mixer | None = None
        self._last: tuple[tuple[str, bool, UserModel, int], Prediction] | None = None

    def predict(self, text: str, *, echo: bool = True, refines: bool = True) -> Prediction:
        """The word after this text.

        With `echo`, the text's own words and the latest messages count most, as they should for someone
        who is writing. Without, only lasting habits do. Without `refines`, the refiner has no say.
        """
        key = (text[-CONTEXT:], echo, self.personal, self.personal.version)
        if not self._last or self._last[0] != key:
            self._last = key, self._mix(key[0], echo)
        if not refines:
            return self._last[1].unrefined or self._last[1]
        if self.refiner and not self._last[1].unrefined:
            self._last = key, self.refiner.refine(self._last[1])
        return self._last[1]

    def _mix(self, text: str, echo: bool) -> Prediction:
        personal, mixer = self.personal, self._mixer
        ids, styles = personal.encoder.draft(text)
        is_current = mixer and mixer.personal is personal and mixer.version == personal.version
        if not mixer or not is_current or mixer.size < len(personal.lexicon):
            mixer = self._mixer = Mixer(self.base, personal)
        probabilities, counts_by_order, base_weight = mixer.mix(ids, styles, echo)
        return Prediction(
            text, probabilities, personal, ids, styles, counts_by_order, base_weight, self._withheld, self.is_slip
        )
