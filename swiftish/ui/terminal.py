"""Runs an app on the user's terminal, and leaves that terminal as it was found."""

import asyncio
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from swiftish.errors import SwiftishError
from swiftish.ui.app import SwiftishApp


def run(app: SwiftishApp) -> str | None:
    """The app's result. After a signal or a crash, this raises SystemExit once the app has shut down in order."""
    with _on_terminal():
        app.console.size = shutil.get_terminal_size()  # or the first frame would go by a stale $COLUMNS
        result = asyncio.run(_run(app))
    if app.failure:
        raise app.failure
    if app.return_code:
        sys.exit(app.return_code)
    return result


async def _run(app: SwiftishApp) -> str | None:
    def stop(number: int) -> None:
        if not os.isatty(2):  # the terminal has gone, and writing to it would fail
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), 1)
                os.dup2(nowhere.fileno(), 2)
        app.exit(return_code=128 + number)

    if sys.platform != "win32":
        from swiftish.ui.internals import Driver

        app.driver_class = Driver
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            asyncio.get_running_loop().add_signal_handler(number, stop, number)
    return await app.run_async()


@contextmanager
def _on_terminal() -> Iterator[None]:
    """Textual reads stdin, draws on stderr and measures stdout, so for a while all three are the terminal."""
    for stale in "COLUMNS", "LINES":
        os.environ.pop(stale, None)
    with ExitStack() as stack:
        if redirected := [stream for stream in (0, 1, 2) if not os.isatty(stream)]:
            try:
                terminal = os.dup(2) if redirected == [1] else os.open("/dev/tty", os.O_RDWR)
            except OSError:
                raise SwiftishError("this needs a terminal; in a script, use `swiftish pipe` or `replay`") from None
            stack.callback(os.close, terminal)
            for stream in redirected:
                original = os.dup(stream)
                stack.callback(os.close, original)
                stack.callback(os.dup2, original, stream)
                os.dup2(terminal, stream)
        yield
