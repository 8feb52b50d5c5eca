"""Records the README's animation of `swiftish wrap`, from the real command over nano, on a new profile.

    python scripts/record_wrap.py

It needs nano, and what animation.py does.
"""

import io
import os
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect
from animation import IMAGES, save
from pyghostty import Terminal
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

COLUMNS, ROWS = 80, 10
COMMAND = "swiftish wrap -- nano -x reply.txt"
QUESTION = "> Is the retry in Quillfeather idempotent?\n> And when could it ship?\n\n"
F2, DOWN = "\x1bOQ", "\x1b[B"
# Keys typed in flow, each run followed by a look at the bar.
SCRIPT = ["It is idem", [F2], "now, becuase", " Quil", [F2], "drops teh repeats.\rIt could ship tomor", " "]
KEY, LOOK = 0.13, 1.1  # seconds
_PALETTE = ["16181f", "f7768e", "9ece6a", "e0af68", "7aa2f7", "c9a0f5", "7dcfff", "e2e5f0"]
_COLOURS = [tuple(bytes.fromhex(colour)) for colour in _PALETTE]
THEME = TerminalTheme(_COLOURS[0], _COLOURS[-1], _COLOURS)


def record(folder: Path) -> list[tuple[str, float]]:
    (folder / "reply.txt").write_text(QUESTION)
    environment = os.environ | {"SWIFTISH_HOME": str(folder / "profile"), "TERM": "xterm-256color"}
    command = ["-m", *COMMAND.split()]
    child = pexpect.spawn(sys.executable, command, cwd=folder, env=environment, dimensions=(ROWS, COLUMNS))
    child.delaybeforesend = None
    terminal, screens = Terminal(COLUMNS, ROWS), []

    @terminal.on_reply
    def answer(reply: bytes) -> None:
        child.send(reply)

    def watch(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            with suppress(pexpect.TIMEOUT):
                terminal.feed(child.read_nonblocking(1 << 16, left))

    with closing(child):
        while "Swiftish  " not in terminal.text():
            watch(0.2)
        for _ in QUESTION.splitlines():
            child.send(DOWN)
        watch(LOOK)
        screens.append((text_of(terminal), LOOK))
        for run in SCRIPT:
            for key in run:
                child.send(key)
                watch(KEY)
                screens.append((text_of(terminal), KEY))
            watch(LOOK)
            screens.append((text_of(terminal), LOOK * (3 if run is SCRIPT[-1] else 1)))
    return [(svg_of(text), seconds) for text, seconds in screens]


def text_of(terminal: Terminal) -> Text:
    rows, text = [*terminal.text().split("\n"), *[""] * ROWS][:ROWS], Text()
    for y, row in enumerate(rows):
        for x, character in enumerate(row.ljust(COLUMNS)):
            cell = terminal.style(x, y)
            colour = Color.from_ansi(cell["fg"][1]) if cell["fg"] else None
            is_reversed = cell["inverse"] != ((x, y) == terminal.cursor)
            text.append(character, Style(color=colour, bold=cell["bold"], dim=cell["faint"], reverse=is_reversed))
        text.append("\n")
    return text


def svg_of(text: Text) -> str:
    console = Console(file=io.StringIO(), width=COLUMNS, record=True, color_system="truecolor")
    console.print(text, end="")
    return console.export_svg(title=COMMAND, theme=THEME)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        save(record(Path(scratch)), IMAGES / "wrap.gif")
