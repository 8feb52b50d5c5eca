import os
import re
import select
import shutil
import sys
import time
from pathlib import Path

import pexpect
import pytest
from pyghostty import Terminal

PROGRAMS = Path(__file__).with_name("programs")
WRAP = [sys.executable, str(PROGRAMS / "patient.py"), "wrap"]

collect_ignore = ["programs"]


class Window:
    """A terminal with a command in it. It waits for what the screen shows, never for a time."""

    def __init__(self, command, folder, rows=12, columns=60):
        environment = os.environ | {"HOME": str(folder), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.child = pexpect.spawn(command[0], command[1:], cwd=folder, env=environment, dimensions=(rows, columns))
        self.child.delaybeforesend = None
        self.folder, self.terminal = folder, Terminal(columns, rows)
        self.terminal.on_reply(self.press)
        self.output = b""

    @property
    def rows(self):
        height = self.terminal.size[1]
        return [*self.terminal.text().split("\n"), *[""] * height][:height]

    @property
    def text(self):
        """The program's rows."""
        return "\n".join(self.rows[:-1])

    @property
    def bar(self):
        return self.rows[-1]

    def read(self, seconds):
        if not select.select([self.child], [], [], seconds)[0]:
            return False
        try:
            output = os.read(self.child.child_fd, 1 << 16)
        except OSError:
            return False
        self.output += output
        self.terminal.feed(output)
        return bool(output)

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, "\n".join(self.rows)
            self.read(0.02)

    def sees(self, text):
        self.until(lambda: text in self.text)

    def is_ready(self, text=""):
        self.until(lambda: text in self.text and re.match(r" Swiftish( is off)?  ", self.bar))

    def press(self, keys):
        self.child.send(keys)

    def type(self, text):
        """Each key after the screen has shown the last."""
        for key in text:
            before = self.text, self.terminal.cursor, self.styles()
            self.press(key)
            self.until(lambda: (self.text, self.terminal.cursor, self.styles()) != before)  # noqa: B023

    def styles(self):
        """Of the cells after each row's text, where a cursor may be drawn."""
        return self.output.count(b"\x1b[7m \x1b[m")

    def type_unseen(self, text):
        """Far enough apart not to be a paste."""
        for key in text:
            self.press(key)
            time.sleep(0.02)
            self.read(0)

    def resize(self, rows, columns):
        self.terminal.resize(columns, rows)
        self.child.setwinsize(rows, columns)

    def ends(self):
        """What the program left in the file `out`."""
        self.until(lambda: not self.child.isalive())
        while self.read(0):
            pass
        return (self.folder / "out").read_text().rstrip() if (self.folder / "out").exists() else None


@pytest.fixture
def window(tmp_path):
    """Opens a command in a terminal. `wrap` and `python` stand for ours, and a `.py` file for one in programs/."""
    opened = []

    def expanded(word):
        names = {"wrap": WRAP, "python": [sys.executable]}
        return [sys.executable, str(PROGRAMS / word)] if word.endswith(".py") else names.get(word, [word])

    def open_window(*command, needs="", **size):
        if needs and not shutil.which(needs) and not os.environ.get("CI"):
            pytest.skip(f"needs {needs}")
        opened.append(Window([part for word in command for part in expanded(word)], tmp_path, **size))
        return opened[-1]

    yield open_window
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def stored(home):
    """Every byte of the profile."""
    return lambda: b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
