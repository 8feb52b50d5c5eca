"""Slow work on the profile, done in a thread beside the keys."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

from swiftish.personal.store import Store

# A key lets go of the interpreter at each of its dozens of NumPy calls, and by default waits 5 ms to get it back.
_SWITCH_INTERVAL = 0.0001


def start[T](home: Path, work: Callable[[Store], T], *, must_finish: bool = False) -> Future[T]:
    """Do the work with a connection of its own. Unless it `must_finish`, the program may end in the middle of it."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with closing(Store(home)) as store:
                result = work(store)
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    sys.setswitchinterval(_SWITCH_INTERVAL)  # it costs nothing while only one thread runs
    threading.Thread(target=run, name="profile", daemon=not must_finish).start()
    return future
