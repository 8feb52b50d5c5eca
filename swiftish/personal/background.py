"""Slow work on the profile, done in a thread beside the keys."""

import sys
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from swiftish.personal.store import Store


def switch_promptly() -> None:
    """A thread lets go of the interpreter at each NumPy call or read, and by default waits 5 ms to get it back."""
    sys.setswitchinterval(0.0001)  # it costs nothing while only one thread runs


class Job[T](threading.Thread):
    """Starts at once, with a connection of its own. Unless it `must_finish`, the program may end in the middle of it.

    An executor would do, but takes longer to import than Enter does to run.
    """

    def __init__(self, home: Path, work: Callable[[Store], T], *, must_finish: bool = False) -> None:
        super().__init__(daemon=not must_finish)
        self._home, self._work = home, work
        self._error: Exception | None = None
        switch_promptly()
        self.start()

    def run(self) -> None:
        try:
            with closing(Store(self._home)) as store:
                self._result = self._work(store)
        except Exception as error:
            self._error = error

    def result(self) -> T:
        """Waits for it, and raises what the work did."""
        self.join()
        if self._error:
            raise self._error
        return self._result
