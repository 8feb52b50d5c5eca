"""What the program has drawn, as Ghostty's terminal emulator sees it."""

import re
from typing import Any

from pyghostty import Terminal
from pyghostty.core import check, ffi, init_sized, lib, read_buf

ORIGIN_MODE = 6  # rows count from the top of the scroll region
_WORTH_SKIPPING = 2048  # bytes
_SHIFTS, _RESETS = b"\x0e\x0f", (b"\x1b[m", b"\x1b[0m")  # between character sets; of colours
_MOVE = re.compile(r"\x1b\[\d+;(\d+)H")
_WRITES_NOTHING = re.compile(r"(?:\x1b\[[\d;:]*m|\x1b[(-+].|[\x0e\x0f])*")


class Screen:
    """A copy of the program's part of the terminal. Columns and rows count from 0."""

    def __init__(self, columns: int, rows: int) -> None:
        self._emulator = Terminal(columns, rows, scrollback=0)
        self.width, self.height = columns, rows
        self._rows: list[str] | None = None

    def feed(self, output: bytes) -> None:
        self._emulator.feed(output)
        self._rows = None

    def feed_lines(self, output: bytes) -> None:
        """The same for mere coloured lines on a screen that all scrolls. Those that would scroll away are skipped."""
        start = len(output)
        if start > _WORTH_SKIPPING and self.is_between_sequences and not any(shift in output for shift in _SHIFTS):
            for _ in range(2 * self.height):  # to reach the last row, and then to scroll every row off
                start = max(0, output.rfind(b"\r\n", 0, start))
            if b"\x1b" in output[:start]:  # the colours are known only from where they are reset
                start = max(0, *(output.rfind(reset, 0, start) for reset in _RESETS))
            output = output[start:]
        self.feed(output)

    def resize(self, columns: int, rows: int) -> None:
        self._emulator.resize(columns, rows)
        self.width, self.height, self._rows = columns, rows, None

    @property
    def rows(self) -> list[str]:
        """Without trailing spaces. The list is never changed, so it can be kept for comparison."""
        if self._rows is None:
            rows = self._emulator.text().split("\n")
            self._rows = rows + [""] * (self.height - len(rows))
        return self._rows

    def text(self, rows: range) -> str:
        """Of these rows, with the lines that the terminal has wrapped joined again."""
        if not rows:
            return ""
        selection = init_sized("GhosttySelection")
        selection.start = self._emulator.ref(0, rows[0])[0]
        selection.end = self._emulator.ref(self.width - 1, rows[-1])[0]
        return str(self._emulator._format_sel(selection, unwrap=True))

    @property
    def cursor(self) -> tuple[int, int]:
        column, row = self._emulator.cursor
        return column, row

    @property
    def before_cursor(self) -> str:
        """The cursor's row as far as the cursor, spaces and all."""
        column, row = self.cursor
        column += self.is_about_to_wrap
        text = self.rows[row]
        if text.isascii():
            return text[:column].ljust(column)
        for index, character in enumerate(text):
            if (taken := width(character)) > column:
                return text[:index]
            column -= taken
        return text + " " * column

    def style(self, row: int, index: int) -> dict[str, Any]:
        """Of a character of that row."""
        column = width(self.rows[row].ljust(index)[:index])
        return dict(self._emulator.style(min(column, self.width - 1), row))

    def has_mode(self, number: int) -> bool:
        """Whether this DEC private mode is set."""
        return bool(self._emulator.mode(number))

    @property
    def shows_cursor(self) -> bool:
        return bool(self._emulator.get("cursor_visible", "bool"))

    @property
    def is_about_to_wrap(self) -> bool:
        """Whether the last column has just been written, so that the cursor is still on it."""
        return bool(self._emulator.get("cursor_pending_wrap", "bool"))

    @property
    def is_alternate(self) -> bool:
        return bool(self._emulator.get("active_screen", "int"))

    @property
    def is_between_sequences(self) -> bool:
        """False in the middle of an escape sequence or of a character."""
        return bool(self._emulator.get("vt_ground", "bool"))

    @property
    def kitty_flags(self) -> int:
        return int(self._emulator.get("kitty_keyboard_flags", "uint8_t"))

    def row_as_output(self) -> bytes:
        """Output that gives this cursor's row and origin mode to a terminal with no scroll region."""
        return f"\x1b[?{ORIGIN_MODE}{'h' if self.has_mode(ORIGIN_MODE) else 'l'}\x1b[{self.cursor[1] + 1}H".encode()

    def column_as_output(self) -> bytes:
        """The same for its column, colours and character sets. If it is about to wrap, this writes its cell again."""
        options = init_sized("GhosttyFormatterTerminalOptions")
        selection = init_sized("GhosttySelection")
        selection.start = selection.end = self._emulator.ref(0, 0)[0]  # the least that can be asked for with it
        options.emit, options.selection = lib.GHOSTTY_FORMATTER_FORMAT_VT, selection
        options.extra.screen.cursor = options.extra.screen.style = options.extra.screen.charsets = True
        formatter = ffi.new("GhosttyFormatter*")
        check(lib.ghostty_formatter_terminal_new(ffi.NULL, formatter, self._emulator._t[0], options[0]), "formatter")
        output = read_buf(lambda *buffer: lib.ghostty_formatter_format_buf(formatter[0], *buffer))
        lib.ghostty_formatter_free(formatter[0])
        _, column, rest = _MOVE.split(output, maxsplit=1)
        move = f"\r\x1b[{int(column) - 1}C" if column != "1" else "\r"
        blank = " " * bool(self.is_about_to_wrap and _WRITES_NOTHING.fullmatch(rest))
        return f"\x1b[m\x1b(B\x1b)B\x0f{move}{blank}{rest}".encode()


def width(text: str) -> int:
    """In cells."""
    return len(text) if text.isascii() else sum(map(lib.ghostty_unicode_codepoint_width, map(ord, text)))
