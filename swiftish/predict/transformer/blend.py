"""The transformer as the predictor's refiner: waited for by the commands, in the background in the app.

The app imports this as it starts, so whatever is slow to import comes later, on the worker's thread.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from swiftish.errors import SwiftishError
from swiftish.neural.worker import Stale, Worker
from swiftish.ngram.packing import Array
from swiftish.personal.model import UserModel
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import CONTEXT, Predictor

if TYPE_CHECKING:
    from swiftish.predict.transformer.loaded import Loaded

REMEMBERED = 16  # answers, for going back a few words
HEAD_START = 0.5  # seconds in which the app has the GIL to itself, to draw its first screen


class Question(NamedTuple):
    personal: UserModel
    version: int
    text: str
    firsts: tuple[int, ...] = ()  # the tokens to follow, in a second pass


class Blend:
    """Without `on_ready` it loads at once, `refine` waits, and a failure is raised.

    With it nothing waits. It is called, from another thread, when `refine` has a better answer than
    it just gave, or when `failure` has been set.
    """

    def __init__(self, predictor: Predictor, on_ready: Callable[[], None] | None = None) -> None:
        self.failure: str | None = None
        self._predictor, self._on_ready = predictor, on_ready
        self._loaded: Loaded | None = None
        self._answers: dict[Question, Array] = {}
        self._last: Prediction | None = None
        self._wanted: Question | None = None  # by the bar on the screen
        self._expected: Question | None = None  # next
        self._worker = Worker(self._work, HEAD_START)
        if on_ready:
            self._worker.wake()
        else:
            self._load()

    def refine(self, prediction: Prediction, typed: str) -> Prediction:
        if not (self._last and self._last.unrefined is prediction):
            tokens, loaded = self.follow(prediction, []), self._loaded
            self._last = loaded.refine(prediction, tokens, self) if loaded and tokens is not None else None
        return self._last or prediction

    def follow(self, prediction: Prediction, firsts: list[int]) -> Array | None:
        """The model's answer for this prediction's text, if it is there."""
        question = Question(prediction.personal, prediction.personal.version, prediction.text, tuple(firsts))
        if self._on_ready:
            self._wanted = question  # before looking, or an answer could slip in between and go unannounced
        elif question not in self._answers:
            self._answer(question, bool)
        if (answer := self._answers.get(question)) is None:
            self._worker.wake()
        else:
            self._wanted = None
        return answer

    def expect(self, prediction: Prediction, id: int, typed: str) -> None:
        if self._on_ready and prediction.may_offer(id):
            personal, text = self._predictor.personal, f"{prediction.text}{prediction.form(id, typed)} "
            self._expected = Question(personal, personal.version, text[-CONTEXT:])
            self._worker.wake()

    def close(self) -> None:
        self._worker.close()
        self._loaded, self._answers = None, {}

    def _load(self) -> Loaded:
        from swiftish.neural import install

        if (loaded := self._loaded) is None:
            size = install.ready()
            try:
                from swiftish.predict.transformer.loaded import Loaded

                loaded = self._loaded = Loaded(size, self._predictor.base)
            except Exception as error:  # its libraries raise plain Exceptions
                raise _broken(error) from error
        return loaded

    def _answer(self, question: Question, stale: Callable[[], bool]) -> None:
        answer = self._load().model.answer(question.personal.recent_messages, question.text, question.firsts, stale)
        kept = list(self._answers.items())[1 - REMEMBERED :]
        self._answers = dict([*kept, (question, answer)])  # replaced whole, as another thread is reading it

    def _next(self) -> Question | None:
        return next((asked for asked in (self._wanted, self._expected) if asked and asked not in self._answers), None)

    def _work(self) -> None:
        assert self._on_ready
        try:
            self._load()
            while (question := self._next()) and not self._worker.closed:
                with suppress(Stale):
                    self._answer(question, lambda: self._worker.closed or self._next() != question)
                    if question == self._wanted and not self._worker.closed:
                        self._on_ready()
        except Exception as error:  # a thread's traceback would be printed over the screen
            if not self._worker.closed:
                self.failure = str(error if isinstance(error, SwiftishError) else _broken(error))
                self.close()
                self._on_ready()


def _broken(error: Exception) -> SwiftishError:
    cause = " ".join(str(error).split())[:120] or type(error).__name__
    return SwiftishError(
        f"the transformer cannot run ({cause}); in Swiftish's checkout, run pip install -U '.[neural]'"
    )
