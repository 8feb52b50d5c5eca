"""The user's terminal."""

import fcntl
import os
import re
import select
import struct
import termios
import time
import tty
from contextlib import suppress
from typing import NamedTuple

INPUT, OUTPUT = 0, 1
PATIENCE = 0.25  # seconds for the terminal to say where its cursor is
FEWEST_ROWS = 3  # for ours to be kept, since a scroll region has at least two
_POSITION = re.compile(rb"\x1b\[(\d+);(\d+)R")


class Size(NamedTuple):
    """As in `struct winsize`."""

    rows: int
    columns: int
    width: int = 0  # in pixels, if known
    height: int = 0


def programs_share(size: Size) -> Size:
    """What the program is told."""
    if size.rows < FEWEST_ROWS:
        return size
    return size._replace(rows=size.rows - 1, height=size.height * (size.rows - 1) // size.rows)


class Terminal:
    """Reads and writes it, and switches it between raw mode and the mode that it was found in."""

    def __init__(self) -> None:
        self.mode = termios.tcgetattr(INPUT)
        self.is_ours = False  # and not the shell's
        self._asked_at: float | None = None  # while a report of the cursor's position is owed to us

    @property
    def size(self) -> Size:
        size = Size(*struct.unpack("4H", fcntl.ioctl(OUTPUT, termios.TIOCGWINSZ, bytes(8))))
        return size if size.rows and size.columns else Size(24, 80)

    @property
    def is_raw(self) -> bool:
        return not termios.tcgetattr(INPUT)[tty.LFLAG] & termios.ICANON

    def make_raw(self) -> None:
        """In the background, this stops us until `fg`."""
        self.mode = tty.setraw(INPUT, termios.TCSADRAIN)  # not TCSAFLUSH, which drops keys typed ahead
        self.is_ours = True

    def restore(self) -> None:
        if self.is_ours:
            self.is_ours = False
            with suppress(termios.error):  # it has hung up
                termios.tcsetattr(INPUT, termios.TCSADRAIN, self.mode)

    def write(self, data: bytes) -> None:
        """Blocks, so that a slow terminal slows the program as it would without us."""
        while data and self.is_ours:
            try:
                data = data[os.write(OUTPUT, data) :]
            except BlockingIOError:
                select.select([], [OUTPUT], [])
            except OSError:  # it has hung up, which `read` reports
                return

    def read(self) -> bytes | None:
        """What has been typed, or None if the terminal has hung up."""
        data = self._read()
        if data and self._asked_at and (late := _POSITION.search(data)):
            self._asked_at = None
            return data.replace(late[0], b"", 1)
        return data

    def ask_position(self) -> None:
        self._asked_at = time.monotonic()
        self.write(b"\x1b[6n")

    def await_position(self) -> tuple[tuple[int, int] | None, bytes]:
        """The cursor's column and row from 0, if the terminal tells in time, and whatever was typed meanwhile."""
        typed, deadline = b"", (self._asked_at or 0) + PATIENCE
        while select.select([INPUT], [], [], max(0, deadline - time.monotonic()))[0] and (data := self._read()):
            typed += data
            if report := _POSITION.search(typed):
                self._asked_at = None
                return (int(report[2]) - 1, int(report[1]) - 1), typed.replace(report[0], b"", 1)
        return None, typed

    def _read(self) -> bytes | None:
        try:
            return os.read(INPUT, 1 << 16) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None
