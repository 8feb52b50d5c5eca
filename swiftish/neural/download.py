"""An install in the background. It has a process of its own, so it holds up no key and leaves no memory behind.

The process is this module. It prints a line of JSON for each thing that it has to report.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue
from swiftish.neural.catalogue import ModelSpec


class Download:
    """Starts to install a model at once. `on_change` is called, from another thread, when a field has changed.

    Once it has `finished` with no `failure`, the model is active, and the caller turns the setting on.
    """

    def __init__(self, spec: ModelSpec, on_change: Callable[[], object]) -> None:
        self.step = "Downloading"  # then "Converting" and "Checking"
        self.percent = 0  # of all the steps together; it never falls
        self.finished = False
        self.failure: str | None = None  # its cause and the remedy
        self._on_change, self._cancelled = on_change, False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, spec.name],  # -P: never import from the user's current folder
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._follow, name="download", daemon=True).start()

    @property
    def status(self) -> str:
        return f"{self.step} {self.percent}%"

    def cancel(self) -> None:
        """Stop, and report nothing more. What has been fetched is deleted."""
        self._cancelled = True
        self._process.terminate()

    def _follow(self) -> None:
        with self._process as process:
            for report in map(json.loads, process.stdout or ()):
                if "failure" in report:
                    self.failure = report["failure"]
                else:
                    self.step, self.percent = report["step"], report["percent"]
                    self._announce()
        if process.returncode and not self.failure:
            self.failure = f"the install stopped with status {process.returncode}; run `swiftish neural install`"
        self.finished = True
        self._announce()

    def _announce(self) -> None:
        if not self._cancelled:
            self._on_change()


def _main(name: str) -> None:
    from swiftish.neural.install import install

    def report(**fields: object) -> None:
        print(json.dumps(fields), flush=True)

    if sys.platform != "win32":
        os.nice(10)
        for ending in signal.SIGTERM, signal.SIGHUP:  # unwind, so that the scratch folders go
            signal.signal(ending, lambda *_: sys.exit(1))
    try:
        install(catalogue.named(name), progress=lambda step, percent: report(step=step, percent=percent))
    except SwiftishError as error:
        report(failure=str(error))


if __name__ == "__main__":
    _main(sys.argv[1])
