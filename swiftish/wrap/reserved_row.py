"""Keeps the terminal's last row for us, and the program in the others.

A scroll region does most of it. The rest is to amend the few escape sequences that would reset the region or step out
of it, and to give back the saved cursor, of which a terminal has only one and which we need in order to draw.
The sequences are described in https://invisible-island.net/xterm/ctlseqs/ctlseqs.html.
"""

import re

from swiftish.wrap.screen import ORIGIN_MODE, Screen
from swiftish.wrap.terminal import Size, programs_share

SAVE, RESTORE = b"\x1b7", b"\x1b8"
MAKE_ROOM = b"\x1bD\x1b[A"  # down and up again, which scrolls if the cursor is on the last row

_SEQUENCE = re.compile(rb"\x1b(?:\[([\d;]*+)([HfdrJeBEsu])|\[\?([\d;]*+)([hlJ])|[78cDE]|#8|\[!p)")
_UNFINISHED = re.compile(rb"(?:\x1b(?:#|\[[\d;?!]*)?|[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z")
_LONGEST = 64  # bytes, of a sequence that may need amending
_NOT_PLAIN = re.compile(rb"\x1b(?!\[[\d;]*+[mK])")  # anything but colours and erasing within a line
_STEP = re.compile(rb"\x1b\[[ -?]*[@-~]|[\xc0-\xff][\x80-\xbf]*|.", re.DOTALL)
_COLUMNS_MODE, _CURSOR_MODE, _SAVE_MODE, _SAVE_AND_SWITCH_MODE = 3, 25, 1048, 1049
_WHOLE_SCREEN = 2  # to erase
_SWITCH_MODES = {47, 1047, _SAVE_AND_SWITCH_MODE}
_INPUT_MODES = (1, 9, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 1016, 2004, 2048)  # keypad, mouse, focus, paste


class ReservedRow:
    """Stands between the program and the terminal. Each method returns what to write to the terminal."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.screen = Screen(size.columns, programs_share(size).rows)
        self._top, self._bottom = 1, self.screen.height  # the program's scroll region, counted from 1
        self._unfinished = b""  # the start of a character, or of a sequence that may need amending
        self._drawn: bytes | None = None  # None if the row may have been erased
        self._overwritten: set[bool] = set()  # the screens, by `is_alternate`, whose saved cursor is ours
        self.holds_saved_cursor = False  # whether the program has saved its cursor and not yet gone back

    def claim(self, cursor: tuple[int, int] | None = None) -> bytes:
        """Take the row. `cursor` is where the terminal's was, if that is news."""
        if cursor:
            self.screen.feed(b"\x1b[%d;%dH" % (cursor[1] + 1, cursor[0] + 1))
        self._drawn = None
        return MAKE_ROOM + self._keeping_cursor(self._region()) if self._has_room else b""

    def resize(self, size: Size) -> bytes:
        """The terminal has dropped its region, and may have moved what we drew to anywhere below the program's text."""
        last_used = max((index for index, text in enumerate(self.screen.rows) if text), default=0)
        down = max(0, last_used - self.screen.cursor[1]) + 1
        self.size = size
        self.screen.resize(size.columns, programs_share(size).rows)
        self._top, self._bottom, self._drawn = 1, self.screen.height, None
        if not self._has_room:
            return self._keeping_cursor(b"\x1b[r")
        erase = b"\x1b[%dB\r\x1b[m\x1b[J" % down
        return self._keeping_cursor(b"\x1b[r") + MAKE_ROOM + self._keeping_cursor(erase + self._region())

    def release(self) -> bytes:
        """Give the row back."""
        unfinished, self._unfinished = self._unfinished, b""
        cancel = b"" if self.screen.is_between_sequences and not unfinished else b"\x18"
        return unfinished + cancel + self._keeping_cursor(self._on_row(b"") + b"\x1b[r")

    def tidy(self) -> bytes:
        """Undo what a program that was killed, or careless, has left switched on."""
        screen = self.screen
        undo = b"\x1b[=0u" * bool(screen.kitty_flags) + b"\x1b[?%dl" % _SAVE_AND_SWITCH_MODE * screen.is_alternate
        undo += b"".join(b"\x1b[?%dl" % mode for mode in _INPUT_MODES if screen.has_mode(mode))
        undo = self.relay(undo + b"\x1b[?%dh" % _CURSOR_MODE * (not screen.shows_cursor))
        return undo + b"\x1b[=0u" * bool(screen.kitty_flags)  # each screen has flags of its own

    def draw(self, row: bytes) -> bytes:
        """Nothing if the row already shows this, or if the program's output cannot be interrupted just now."""
        if row == self._drawn or not self._has_room or not self.screen.is_between_sequences:
            return b""
        self._drawn = row
        output = self._keeping_cursor(self._on_row(row))
        if self.screen.is_about_to_wrap:  # some terminals do not save that with the cursor
            output += self.screen.column_as_output()
        return output

    def relay(self, output: bytes) -> bytes:
        """The program's output, amended."""
        output, self._unfinished = self._unfinished + output, b""
        if unfinished := _UNFINISHED.search(output, max(0, len(output) - _LONGEST)):
            output, self._unfinished = output[: unfinished.start()], unfinished[0]
        if self._top == 1 and self._is_fenced and not _NOT_PLAIN.search(output):
            self.screen.feed_lines(output)
            return output
        pieces: list[bytes] = []
        done = 0
        for sequence in _SEQUENCE.finditer(output):
            if not self._is_harmless(sequence):
                pieces += self._text(output[done : sequence.start()]), self._amended(sequence)
                done = sequence.end()
        return b"".join([*pieces, self._text(output[done:])])

    @property
    def _has_room(self) -> bool:
        return self.size.rows > self.screen.height

    @property
    def _is_fenced(self) -> bool:
        """Whether the scroll region ends just above our row, and so stops a cursor on its way down."""
        return self._bottom == self.screen.height

    def _is_harmless(self, sequence: re.Match[bytes]) -> bool:
        """Most of a full-screen program's output is moves within its rows."""
        return sequence[2] == b"H" and int(sequence[1].partition(b";")[0][:9] or 1) <= self.screen.height

    def _text(self, output: bytes) -> bytes:
        """Output that moves the cursor down only by line feeds and by wrapping."""
        if self._is_fenced:
            self.screen.feed(output)
            return output
        steps = []
        for step in _STEP.findall(output):
            (column, row), is_full = self.screen.cursor, self.screen.is_about_to_wrap
            self.screen.feed(step)
            if row + 1 == self.screen.height:
                if step in b"\n\v\f":
                    step += self._to_last_row()
                elif step[0] >= ord(" ") and self.screen.cursor[0] < column and self.screen.is_between_sequences:
                    step = (b"\r" if is_full else b" \r") + step  # it wraps, on to the same row
            steps.append(step)
        return b"".join(steps)

    def _amended(self, sequence: re.Match[bytes]) -> bytes:
        whole, height = sequence[0], self.screen.height
        numbers = [int(number[:9] or 0) for number in (sequence[1] or sequence[3] or b"").split(b";")]
        if sequence[4] in (b"h", b"l"):
            return self._modes_changed(whole, set(numbers), is_set=sequence[4] == b"h")
        self.screen.feed(whole)
        match sequence[2] or sequence[4] or whole:
            case b"H" | b"f" | b"d" as final if numbers[0] > height:
                return b"\x1b[%d%s" % (height, sequence[1].lstrip(b"0123456789") + final)
            case b"B" | b"E" | b"e" | b"\x1bD" | b"\x1bE" as move if move == b"e" or not self._is_fenced:
                return whole + self._to_last_row() * (self.screen.cursor[1] + 1 == height)
            case b"r":
                top, bottom = numbers[0] or 1, min([*numbers, 0][1] or height, height)
                if top >= bottom:
                    return b""
                self._top, self._bottom = top, bottom
                return self._region()
            case b"J":
                self._drawn = None
                if not self.screen.is_alternate and (numbers[0] == _WHOLE_SCREEN or self.screen.cursor == (0, 0)):
                    return self._keeping_cursor(self._on_row(b"")) + whole  # some terminals move it all to the history
            case b"\x1b7" | b"s" if not any(numbers):
                self._saved(self.screen.is_alternate)
            case b"\x1b8" | b"u" if not any(numbers):
                return whole + self._restored()
            case b"\x1bc" | b"\x1b#8" | b"\x1b[!p":  # resets
                return whole + self._region_lost()
        return whole

    def _modes_changed(self, sequence: bytes, modes: set[int], *, is_set: bool) -> bytes:
        uses_saved_cursor = not modes.isdisjoint((_SAVE_MODE, _SAVE_AND_SWITCH_MODE))
        if uses_saved_cursor and is_set:
            self._saved(self.screen.is_alternate)
        self.screen.feed(sequence)
        if uses_saved_cursor and not is_set:
            sequence += self._restored()
        if _COLUMNS_MODE in modes:
            sequence += self._region_lost()
        if modes & _SWITCH_MODES:
            self._drawn, self.holds_saved_cursor = None, False
        return sequence

    def _saved(self, is_alternate: bool) -> None:
        self._overwritten.discard(is_alternate)
        self.holds_saved_cursor = True

    def _restored(self) -> bytes:
        self.holds_saved_cursor = False
        if self.screen.is_alternate not in self._overwritten:
            return b""
        row = b"\x1b[r" + self.screen.row_as_output()  # in origin mode, a move could not leave the region
        return row + self._keeping_cursor(self._region()) + self.screen.column_as_output()

    def _region_lost(self) -> bytes:
        self._top, self._bottom, self._drawn = 1, self.screen.height, None
        return self._keeping_cursor(self._region())

    def _keeping_cursor(self, output: bytes) -> bytes:
        self._overwritten.add(self.screen.is_alternate)
        return SAVE + output + RESTORE

    def _region(self) -> bytes:
        return b"\x1b[%d;%dr" % (self._top, self._bottom)

    def _to_last_row(self) -> bytes:
        return b"\x1b[%dd" % self.screen.height

    def _on_row(self, text: bytes) -> bytes:
        """Restoring the cursor also restores the origin mode, the colours and the character set."""
        if not self._has_room:
            return b""
        return b"\x1b[?%dl\x1b[%dH\x1b[m\x1b(B\x0f\x1b[2K%s" % (ORIGIN_MODE, self.size.rows, text)
