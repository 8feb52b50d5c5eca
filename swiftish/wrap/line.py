"""Follows the line that is being typed: which keys the program has shown as text, and which it has not yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import regex

from swiftish.wrap import evidence, prompts
from swiftish.wrap.keys import Key
from swiftish.wrap.screen import Screen

EXPIRY = 1.5  # seconds, after which a key that has not been shown was not text
FLEETING = 2  # so few letters may have been a command that was shown for a moment, as by vim's showcmd
MOST_PENDING = 40
REACH = 30  # characters at the end of the text that are looked for on the screen
_LAST_CHARACTER = regex.compile(r"(?r)\X")
_CHORD = regex.compile(r"(?:ctrl|alt)\+(?!enter).+|f\d+")
_WORDY = regex.compile(r"\w")  # not a blank row or a border
_LAST_WORD = regex.compile(r"(?r)\S*\s*")


class _Pending(NamedTuple):
    """A key that was sent to the program, and whose effect on the screen is awaited."""

    key: Key
    sent_at: float
    rows: Sequence[str]  # as they were then
    follows: str  # the key before it


@dataclass
class Sighting:
    """Keys of prose that have just been shown."""

    keys: list[Key]
    lead: str | None = None  # if they begin a stretch of typing, the sentence that stood before them
    surroundings: str = ""  # and the rest of the screen


class Line:
    """`text` is one unbroken stretch of typing, with the words that it carries on from. It ends at the cursor."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._command = ""  # the last one seen, which a key such as Tab may have interrupted
        self._before_chord: tuple[Sequence[str], int] | None = None  # the rows then, and the cursor's
        self.end()

    def interrupt(self, key: str) -> None:
        """A key has been pressed whose effect is unknown. One such as Ctrl+E may open an editor's command box."""
        earlier = self._before_chord
        self.end()
        if not earlier and _CHORD.fullmatch(key) and self._screen.is_alternate:
            earlier = self._screen.rows, self._screen.cursor[1]
        self._before_chord = earlier

    def end(self) -> None:
        """The line has been finished or dropped."""
        self.text, self.is_visible = "", False
        self._is_prose, self._last_key = False, ""
        self._before_chord = None
        self._pending: list[_Pending] = []
        self._row, self._rows = 0, self._screen.rows  # where the text was last seen, and the screen then
        self._doubted_since: float | None = None

    @property
    def is_prose(self) -> bool:
        return self._is_prose and bool(self.text)

    @property
    def is_caught_up(self) -> bool:
        """Whether the screen shows every key."""
        return self.is_visible and not self._pending

    @property
    def unseen(self) -> str:
        """The characters that have been sent and not shown."""
        return "".join(sent.key.name for sent in self._pending if len(sent.key.name) == 1)

    @property
    def is_waiting(self) -> bool:
        return bool(self._pending)

    def expect(self, key: Key, now: float) -> None:
        """A character or Backspace has been sent to the program."""
        self._pending = [*self._pending[-MOST_PENDING:], _Pending(key, now, self._screen.rows, self._last_key)]
        self._last_key = key.name

    def shows(self, text: str) -> bool:
        """Whether the line is now this, as after a key of our own."""
        return not text or self._find(text, len(text))

    def look(self, now: float) -> Sighting | None:
        """Compare the screen with what was typed."""
        if self.text:
            keys = self._confirm()
            if keys or self.is_caught_up:
                self._doubted_since = None
                return Sighting(keys) if keys and self._is_prose else None
            if not self.is_visible and len(self.text) <= FLEETING and (sighting := self._begin()):
                return sighting
            self._doubted_since = self._doubted_since or now
            if now - self._doubted_since < EXPIRY and not self._has_expired(now):
                return None
            self.text, self.is_visible, self._doubted_since = "", False, None
        sighting = self._begin()
        self._pending = [sent for sent in self._pending if now - sent.sent_at < EXPIRY]
        return sighting

    def _has_expired(self, now: float) -> bool:
        return bool(self._pending) and now - self._pending[0].sent_at >= EXPIRY

    def _confirm(self) -> list[Key]:
        """As many of the pending keys as the screen shows."""
        keys = [sent.key for sent in self._pending]
        texts = list(accumulate((key.name for key in keys), after_key, initial=self.text))
        for count in reversed(range(len(texts))):
            if self._find(texts[count], min(map(len, texts[: count + 1]))) or (count and not texts[count]):
                self.text, self.is_visible = texts[count], True
                self._command = self._command if self._is_prose else self.text
                del self._pending[:count]
                return keys[:count]
        self.is_visible = False
        return []

    def _find(self, text: str, unchanged: int) -> bool:
        """Look for the text from the start of the last word among its first `unchanged` characters."""
        word = _LAST_WORD.match(text, 0, unchanged)
        ending = text[word.start() if word else 0 :][-REACH:]
        if place := ending and evidence.stands(self._screen, ending, self._row, self._rows):
            self._row, self._rows = place.row, self._screen.rows
        return bool(place)

    def _begin(self) -> Sighting | None:
        """The longest run of pending characters that has appeared. Those before it were commands, as vim's `i` is."""
        names = [sent.key.name for sent in self._pending]
        for start, first in enumerate(self._pending):
            if len(names[start]) > 1 or names[start] == " " or first.rows == self._screen.rows:
                continue
            longest = next((stop for stop in range(start, len(names)) if len(names[stop]) > 1), len(names))
            for stop in range(longest, start, -1):
                typed = "".join(names[start:stop])
                if place := evidence.appeared(self._screen, typed, first.rows):
                    keys = [sent.key for sent in self._pending[start:stop]]
                    del self._pending[:stop]
                    return self._begun(keys, typed, place, first.follows)
        return None

    def _begun(self, keys: list[Key], typed: str, place: evidence.Place, follows: str) -> Sighting | None:
        rows, before = self._screen.rows, place.before.removesuffix(typed)
        lead, above = prompts.text_after_prompt(before), rows[place.row - 1] if place.row else ""
        self._is_prose = not (
            follows in prompts.OPENERS  # the program has shown it as a new prompt, if at all
            or prompts.is_command(before, typed, above)
            or self._carries_on_command(before, above)
            or self._is_in_box(place.row, before)
        )
        self.text, self.is_visible, self._row, self._rows = lead + typed, True, place.row, rows
        self._command, self._doubted_since = "" if self._is_prose else self.text, None
        if not self._is_prose:
            return None
        self._before_chord = None
        # What is just above comes last, as in a conversation.
        others = map(self._screen.text, (range(place.row + 1, len(rows)), range(place.row)))
        return Sighting(
            keys, lead, "\n".join(line for text in others for line in text.split("\n") if _WORDY.search(line))
        )

    def _carries_on_command(self, before: str, above: str) -> bool:
        """Whether the last command stands before the cursor, or opens a row above that it has overflowed."""
        has_wrapped = len(above) + 1 >= self._screen.width and self._command.startswith(above[:REACH])
        return bool(self._command) and (self._command in before or has_wrapped)

    def _is_in_box(self, row: int, before: str) -> bool:
        """Whether a chord has moved the cursor to a prompt that was not on the screen before."""
        prompt = prompts.question(before)
        if not (self._before_chord and prompt and row == self._screen.cursor[1]):
            return False
        rows, cursors_row = self._before_chord
        return row != cursors_row and not any(old.startswith(prompt) for old in rows)


def after_key(text: str, key: str) -> str:
    """The text after a character or "backspace"."""
    if len(key) == 1:
        return text + key
    last = _LAST_CHARACTER.match(text)
    return text[: last.start()] if last else ""
