"""A thread that only ever cares about the latest question."""

import threading
from collections.abc import Callable

Job = Callable[[Callable[[], bool]], None]  # is given a way to ask whether it has become stale


class Worker:
    """Runs jobs one at a time. A new job replaces the one that waits, and makes the running one stale."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def submit(self, job: Job) -> None:
        with self._lock:
            self._job = job
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="transformer")
                self._thread.start()

    def _stale(self) -> bool:
        # Killing a thread inside ONNX Runtime can crash the process, so at exit it is asked to stop instead.
        return self._job is not None or not threading.main_thread().is_alive()

    def _work(self) -> None:
        """Ends when there is nothing to do, so that an idle app has no thread to wake or to wait for."""
        while True:
            with self._lock:
                job, self._job = self._job, None
                if job is None:
                    self._thread = None
                    return
            job(self._stale)
