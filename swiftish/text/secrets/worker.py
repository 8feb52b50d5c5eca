"""Masking a large archive in another process, while the first reads and stores it.

Batches go to the worker's standard input as pickles, and it replies to each with the texts that masking changed. It
ends when that input does, so it cannot outlive its parent.
"""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import IO, Self, cast

from swiftish.errors import SwiftishError
from swiftish.text.secrets import Conversation


class Worker:
    """A Conversation in a process of its own."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._requests, self._replies = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass  # which closes its pipes, and waits for it

    def mask_all(self, texts: list[str], answers: list[str]) -> list[str]:
        """Of the next batch. The list of texts is overwritten."""
        try:
            _write((texts, answers), self._requests)
            changed = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise SwiftishError("the process that masks secrets was stopped; is memory short?") from error
        for place, text in changed.items():
            texts[place] = text
        return texts


def _write(value: object, file: IO[bytes]) -> None:
    file.write(pickle.dumps(value))
    file.flush()


def _serve() -> None:
    gc.disable()  # masking makes next to no cycles
    conversation = Conversation()
    with suppress(EOFError):
        while True:
            texts, answers = pickle.load(sys.stdin.buffer)
            masked = conversation.mask_all(texts, answers)
            _write({place: text for place, text in enumerate(masked) if text is not texts[place]}, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
