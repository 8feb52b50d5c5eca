"""The session's end of the line to the keyboard's process. Nothing here waits for it."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from swiftish.wrap.messages import State

STALLED = 1.0  # seconds without an answer, after which no key is held for one
LOADING = 4.0  # seconds, after which a keyboard that has not loaded is probably waiting for the profile
LAST_WORDS = 3.0  # seconds that we wait at the end for it to learn; then it finishes alone
MOST_UNANSWERED = 10_000


class Link:
    """Starts the keyboard with these arguments of `Engine`. `state` is the last that it told."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.state = State()
        self._socket, its_end = socket.socketpair()
        with its_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "swiftish.wrap.service", json.dumps(options)],
                stdin=its_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # away from the terminal's signals
            )
        self._writer: asyncio.StreamWriter | None = None
        self._asked = 0
        self._asked_at: deque[float] = deque()  # of the requests not yet answered
        self._has_lines = False  # to learn
        self.has_failed = False

    @property
    def is_caught_up(self) -> bool:
        return self.state.handled == self._asked and not self.state.trouble

    @property
    def is_busy(self) -> bool:
        return bool(self._asked_at) and not self.has_failed

    @property
    def is_stalled(self) -> bool:
        patience = STALLED if self.state.handled >= 0 else LOADING
        return self.is_busy and time.monotonic() - self._asked_at[0] > patience

    @property
    def is_responsive(self) -> bool:
        return self.state.handled >= 0 and not (self.state.trouble or self.is_stalled)

    async def connect(self, on_change: Callable[[], None]) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._socket, limit=1 << 24)
        self._listener = asyncio.create_task(self._listen(reader, on_change))

    def tell(self, method: str, *arguments: object) -> None:
        if self._writer and not self.has_failed:
            self._writer.write(json.dumps([method, *arguments]).encode() + b"\n")
            self._asked += 1
            self._has_lines |= method == "finish"
            self._asked_at.append(time.monotonic())
            if len(self._asked_at) > MOST_UNANSWERED:
                self._process.kill()

    def fail(self, why: str) -> None:
        """From now on the keyboard is told nothing."""
        self.has_failed, self.state = True, replace(self.state, labels=(), phrase="", trouble=why)

    async def close(self) -> None:
        if not self._has_lines and self.state.handled < 0:  # it need not finish loading
            self._process.kill()
        elif self._writer and self._has_lines:
            with suppress(OSError, TimeoutError):
                self._writer.write_eof()
                await asyncio.wait_for(self._listener, LAST_WORDS)

    async def _listen(self, reader: asyncio.StreamReader, on_change: Callable[[], None]) -> None:
        with suppress(OSError, ValueError):
            async for line in reader:
                if not self.has_failed:
                    self.state = State.decode(line)
                while len(self._asked_at) > self._asked - max(0, self.state.handled):
                    self._asked_at.popleft()
                on_change()
        self.fail(self.state.trouble or "the keyboard has stopped")
        on_change()
