"""Loads the model and has it answer requests, at once or in the background."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from swiftish.errors import SwiftishError
from swiftish.neural.request import Request, Stale
from swiftish.neural.worker import Worker
from swiftish.ngram.packing import Array

if TYPE_CHECKING:
    from swiftish.neural.model import Model

REMEMBERED = 6  # answers, until they are fetched
HEAD_START = 0.5  # seconds in which the app has the GIL to itself, to draw its first screen


class Scheduler:
    """Decides what the model works on. `prepare` is called once it has loaded, before the first answer.

    With `on_ready` all that is done by a worker, which calls it after each answer that was asked for. The caller
    then asks again for all that it wants: the bar's request, then a phrase's steps. So only one request is kept,
    and it gives way to any other but a step beyond it.
    """

    def __init__(self, prepare: Callable[[Model], None], on_ready: Callable[[], None] | None) -> None:
        self.model: Model | None = None  # until it has loaded
        self.failure: str | None = None
        self.works_ahead = on_ready is not None
        self._prepare, self._on_ready = prepare, on_ready
        self._answers: dict[Request, Array] = {}
        self._wanted: Request | None = None
        self._expected: Request | None = None
        self._lock = threading.Lock()  # over those three
        self._worker = Worker(self._work, HEAD_START)
        if on_ready:
            self._worker.wake()
        else:
            self._load()

    def answer(self, request: Request) -> Array | None:
        """None while the worker has not got it."""
        if not self._on_ready:
            return self._load().answer(request)
        with self._lock:  # or an answer could slip in between, and go unannounced
            answer = self._answers.get(request)
            if answer is None and not (self._wanted and self._wanted.leads_to(request)):
                self._wanted = request
        if answer is None:
            self._worker.wake()
        return answer

    def expect(self, request: Request) -> None:
        """Work on this when nothing is wanted."""
        with self._lock:
            self._expected = None if request in self._answers else request
        self._worker.wake()

    def close(self) -> None:
        self._worker.close()
        self.model, self._answers = None, {}

    def _load(self) -> Model:
        if (model := self.model) is None:
            from swiftish.neural.install import ready

            spec = ready()
            try:
                from swiftish.neural.model import Model

                self._prepare(model := Model(spec.folder))
            except Exception as error:  # its libraries raise plain Exceptions
                raise _broken(error) from error
            self.model = model
        return model

    def _next(self) -> Request | None:
        return None if self._worker.closed else self._wanted or self._expected

    def _work(self) -> None:
        try:
            model = self._load()
            while request := self._next():
                with suppress(Stale):
                    self._deliver(request, model.answer(request, stale=lambda: self._next() != request))
        except Exception as error:  # a thread's traceback would be printed over the screen
            if self._on_ready and not self._worker.closed:
                self.failure = str(error if isinstance(error, SwiftishError) else _broken(error))
                self.close()
                self._on_ready()

    def _deliver(self, request: Request, answer: Array) -> None:
        with self._lock:
            self._answers = dict([*list(self._answers.items())[1 - REMEMBERED :], (request, answer)])
            if request == self._expected:
                self._expected = None
            if was_wanted := request == self._wanted:
                self._wanted = None
        if was_wanted and self._on_ready and not self._worker.closed:
            self._on_ready()


def _broken(error: Exception) -> SwiftishError:
    cause = " ".join(str(error).split())[:120] or type(error).__name__
    return SwiftishError(
        f"the transformer cannot run ({cause}); in Swiftish's checkout, run pip install -U '.[neural]'"
    )
