"""The wrapped program, on a pseudo-terminal of its own.

Our child is not the program but a monitor, as in sudo. It leads the new session and does there what a shell would:
the kernel discards Ctrl+Z for a process whose parent is in another session.
"""

import fcntl
import os
import resource
import signal
import struct
import subprocess
import termios
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from swiftish.text.display import printable
from swiftish.wrap.terminal import Size

FORWARDED = (
    *(signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM),
    *(signal.SIGTSTP, signal.SIGUSR1, signal.SIGUSR2),
)
MARKER = "SWIFTISH_WRAPPED"  # in the program's environment: the name of its terminal
BATCH = 1 << 17  # bytes
CANNOT_RUN = 126  # as in a shell


class Program:
    """Starts a command. `pty` is our end of its terminal."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], mode: list[Any], size: Size) -> None:
        self.command = command
        self.pty, its_end = os.openpty()
        termios.tcsetattr(its_end, termios.TCSANOW, mode)
        self.resize(size)
        # These would overrule the terminal's own size.
        environment = {name: value for name, value in environment.items() if name not in ("LINES", "COLUMNS")}
        environment[MARKER] = self.terminal_name = os.ttyname(its_end)
        hear, tell = os.pipe()
        self._monitor = os.fork()
        if not self._monitor:
            try:
                os.close(self.pty)
                _monitor(command, environment, its_end, tell)
            finally:
                os._exit(CANNOT_RUN)
        os.close(tell)
        with open(hear, "rb") as told:  # noqa: PTH123
            self.pid = int(told.read() or self._monitor)
        self._its_end = its_end  # kept open, or the terminal would hang up whenever the program closed it
        os.set_blocking(self.pty, False)

    def resize(self, size: Size) -> None:
        fcntl.ioctl(self.pty, termios.TIOCSWINSZ, struct.pack("4H", *size))

    def read(self) -> bytes:
        """Its output so far, if any. One read gives only 4 KB, and much costs less at once than in pieces."""
        output = bytearray()
        with suppress(OSError):
            while len(output) < BATCH and (more := os.read(self.pty, BATCH)):
                output += more
        return bytes(output)

    @property
    def erase_key(self) -> bytes:
        """What Backspace sends."""
        return b"\b" if termios.tcgetattr(self.pty)[6][termios.VERASE] == b"\b" else b"\x7f"

    @property
    def foreground(self) -> int:
        """The process group that gets the keys."""
        try:
            return os.tcgetpgrp(self.pty)
        except OSError:
            return self.pid

    def hang_up(self) -> None:
        """Close its terminal. `pty` stays a valid number, of nothing."""
        with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self.pty, inheritable=False)

    def signal(self, number: int) -> None:
        _signal_group(self.pid, number)

    def resume(self) -> None:
        os.kill(self._monitor, signal.SIGCONT)

    def poll(self) -> int | None:
        """Its wait status, if it has stopped or ended since the last call."""
        pid, status = os.waitpid(self._monitor, os.WNOHANG | os.WUNTRACED)
        return status if pid else None


def end_as(status: int) -> NoReturn:
    """End this process as the one with this wait status ended."""
    if (code := os.waitstatus_to_exitcode(status)) < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code if code >= 0 else 128 - code)


def fail_to_run(command: Sequence[str], error: OSError) -> NoReturn:
    os.write(2, printable(f"swiftish: cannot run {command[0]}: {error.strerror}\n").encode())
    os._exit(CANNOT_RUN)


def _monitor(command: Sequence[str], environment: Mapping[str, str], terminal: int, tell: int) -> None:
    """Run the command in the foreground of this terminal, tell its pid, then stop when it stops and end as it ends."""
    errors = None if os.isatty(2) else os.dup(2)  # `2>log` holds
    os.login_tty(terminal)
    if errors is not None:
        os.dup2(errors, 2)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or taking the foreground would stop the taker
    try:
        program = subprocess.Popen(
            command, env=environment, close_fds=False, process_group=0, preexec_fn=_take_foreground
        )
    except OSError as error:
        fail_to_run(command, error)
    signal.signal(signal.SIGHUP, lambda number, _: _signal_group(program.pid, number))
    os.write(tell, b"%d" % program.pid)
    os.close(tell)
    while os.WIFSTOPPED(status := os.waitpid(program.pid, os.WUNTRACED)[1]):
        os.kill(os.getpid(), signal.SIGSTOP)
        _signal_group(program.pid, signal.SIGCONT)
    with suppress(OSError):
        _take_foreground()  # or our end would hang up on what the program has left running
    end_as(status)


def _take_foreground() -> None:
    os.tcsetpgrp(0, os.getpgrp())
    signal.signal(signal.SIGTTOU, signal.SIG_DFL)


def _signal_group(leader: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)
