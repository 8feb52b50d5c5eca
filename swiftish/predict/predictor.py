"""The language model as states that advance, as KenLM has them.

    state = predictor.start("see you ")
    state.advance("at").distribution()

No query changes what a later one gives. Whatever is kept between them is a cache.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.personal.encoding import decode
from swiftish.personal.model import UserModel
from swiftish.predict.adaptation import Unnormalised
from swiftish.predict.base.model import Base
from swiftish.predict.context import Context
from swiftish.predict.history import StandIns
from swiftish.predict.mixing import CACHE, Idiolect, Mixer
from swiftish.predict.prediction import Prediction
from swiftish.predict.surroundings import Page, Surroundings
from swiftish.text.secrets import is_near_secret
from swiftish.text.tokens import MARKS
from swiftish.text.window import window_before

_KEPT_STATES = 12  # enough for a phrase, and for the word before it

type TypoFilter = Callable[[str, int, UserModel], bool]  # whether a new term with so many uses looks like a typo


class Refiner(Protocol):
    """A slower, better model, which has the last word."""

    @property
    def failure(self) -> str | None:
        """Why it is not running, if it is not."""

    def refine(self, prediction: Prediction, typed: str) -> Prediction:
        """A copy with better probabilities and `unrefined` set or, if they are not ready, the same prediction.

        It is asked on every key, with the same prediction for as long as the state is the same.
        """

    def log_probabilities(self, sentences: Sequence[str]) -> list[float] | None:
        """ln P of each as a whole message, whoever wrote it; None until the model has loaded."""

    def close(self) -> None: ...


class Predictor:
    """Makes states. `personal` is replaced, lexicon and all, after a forget or an import; the base's ids stay."""

    def __init__(self, base: Base, personal: UserModel, typo_filter: TypoFilter | None = None) -> None:
        self.base, self.personal, self.typo_filter = base, personal, typo_filter
        self.refiner: Refiner | None = None
        self.withheld = frozenset(base.table.withheld.tolist())
        self.stand_ins = StandIns(base.table)
        self._page = Page("", personal)
        self._mixer: Mixer | None = None
        self._blank = Context.blank(personal.encoder, personal.lexicon)  # in the mixer's surroundings
        self._states: dict[tuple[str, str, bool], State] = {}  # the mixer's latest, oldest first

    def start(self, text: str = "", *, surroundings: str = "", answers: str = "", use_cache: bool = True) -> State:
        """The state after this text, whose last word is taken to be complete.

        `surroundings` is the screen, or the rest of an edited file. With `use_cache`, they, the text's own words
        and the latest messages count most, as they should for someone who is writing. Without, only habits do.
        `answers` is the message before, which may have asked for a secret.
        """
        mixer, text = self.mixer_for(surroundings), window_before(text, len(text))
        if (state := self._states.get(key := (text, answers, use_cache))) is None:
            state = self._states[key] = State(self, mixer, self._read(text), *key)
            if len(self._states) > _KEPT_STATES:
                self._states.pop(next(iter(self._states))).release()
        return state

    def predict(self, text: str) -> Prediction:
        """Short for `start(text).distribution()`."""
        return self.start(text).distribution()

    def mixer_for(self, surroundings: str) -> Mixer:
        """The one for the user model as it is now."""
        mixer, personal = self._mixer, self.personal
        if not self._page.is_of(surroundings, personal.bans):
            self._page = Page(surroundings, personal)
        idiolect = mixer.idiolect if mixer and mixer.idiolect.is_for(personal) else None
        if not (mixer and idiolect and mixer.surroundings.page is self._page):
            idiolect = idiolect or Idiolect(self.base.marginal, personal)
            mixer = self._mixer = Mixer(idiolect, Surroundings(self._page, personal))
            for state in self._states.values():
                state.release()
            self._states = {}
            if self._blank.below is not mixer.surroundings.lexicon:  # otherwise what it has read still holds
                self._blank = Context.blank(personal.encoder, mixer.surroundings.lexicon)
        return mixer

    def _read(self, text: str) -> Context:
        """Only what the text adds to a recent state's is read."""
        for state in reversed(self._states.values()):
            if text.startswith(state.text) and state.text.endswith(" ") and "\n" not in text[len(state.text) :]:
                return state.context.then(text[len(state.text) :])
        return self._blank.then(text)


class State:
    """The model after some text. It is cheap to make: the work is done when its distribution is first asked for."""

    def __init__(
        self, predictor: Predictor, mixer: Mixer, context: Context, text: str, answers: str, use_cache: bool
    ) -> None:
        self.predictor, self.context = predictor, context
        self.text, self.answers, self.use_cache = text, answers, use_cache
        self._mixer, self.personal, self.surroundings = mixer, mixer.personal, mixer.surroundings
        self.lexicon = context.lexicon
        self.ids, self.styles = decode(context.codes)  # the text's, from START

    def advance(self, word: str) -> State:
        """The state after this word and a space. A mark closes up to the word before it."""
        text = self.text.rstrip(" ") if word in MARKS else self.text
        gap = " " * (text[-1:].isalnum() and word[:1].isalnum())
        return self._at(f"{text}{gap}{word} ")

    def distribution(self, typed: str = "", *, neural: bool = True) -> Prediction:
        """P(next term). The letters `typed` so far only tell the transformer which words to be exact about."""
        if not self._mixer.idiolect.is_for(self.predictor.personal):  # something was learned or forgotten since
            return self._at(self.text).distribution(typed, neural=neural)
        if neural and (refiner := self.predictor.refiner) and not self.is_near_secret:  # it reads the user's messages
            return refiner.refine(self._prediction, typed)
        return self._prediction

    @cached_property
    def is_near_secret(self) -> bool:
        """If so the base model alone predicts: a secret that slipped into the profile must not be shown to anyone."""
        return is_near_secret(self.text + " " * self.text[-1:].isalpha(), self.answers)

    @cached_property
    def history(self) -> list[int]:
        """The end of the text, as the base model is shown it."""
        return self.predictor.stand_ins.history(self.ids, self.lexicon)

    @cached_property
    def base(self) -> Base:
        """The base model, expecting the language of the last message or of the surroundings."""
        return self.predictor.base.after(self._mixer.last_ids)

    @cached_property
    def base_probabilities(self) -> Array:
        """The base model's alone, by the lexicon's ids: 0 for the terms that it lacks."""
        return self._from_base()

    def _from_base(self) -> Array:
        p, known = np.empty(len(self.lexicon), np.float32), len(self.lexicon.base)
        self.base.distribution(self.history, p[:known])
        p[known:] = 0
        return p

    @cached_property
    def _prediction(self) -> Prediction:
        p = self._from_base()  # one array, worked on in place, stays in the processor's cache
        if self.is_near_secret:
            return Prediction(self, Unnormalised(p).normalised(), [], 1)
        counts, base_weight = self._mixer.mix(p, self.ids, self.styles, self.use_cache)
        if self.base.is_mixture:
            self.base.keep_to_language(self.history, p, self._mixer.earlier.ids[-CACHE:], [each.ids for each in counts])
        return Prediction(self, p, counts, base_weight)

    def release(self) -> None:
        """Drop the cached prediction. It refers back to the state, so its arrays would wait for the cycle collector."""
        vars(self).pop("_prediction", None)

    def _at(self, text: str) -> State:
        return self.predictor.start(
            text, surroundings=self.surroundings.page.given, answers=self.answers, use_cache=self.use_cache
        )
