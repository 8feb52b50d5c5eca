"""A thread that is there only while there is work, so that an idle app uses no CPU."""

import threading
from collections.abc import Callable


class Worker:
    """Calls `work` in the background after `wake`, and once more if it was woken again meanwhile.

    The first call comes no sooner than `delay` seconds after the first `wake`.
    """

    def __init__(self, work: Callable[[], None], delay: float = 0) -> None:
        self._work, self._delay = work, delay
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._due = self._running = False

    @property
    def closed(self) -> bool:
        """Long work should look at this. A thread killed inside ONNX Runtime can crash the process, so exit waits."""
        return self._closed.is_set() or not threading.main_thread().is_alive()

    def wake(self) -> None:
        with self._lock:
            self._due = True
            if not self._running and not self.closed:
                self._running = True
                threading.Thread(target=self._run, name="transformer").start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        self._closed.wait(self._delay)
        self._delay = 0
        while self._take_turn():
            self._work()

    def _take_turn(self) -> bool:
        with self._lock:
            self._running, self._due = self._due and not self.closed, False
            return self._running
