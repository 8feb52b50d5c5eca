"""What the keyboard has put in and can take back, and the words that the user has stood up for."""

from collections import Counter
from typing import NamedTuple

from swiftish.keyboard.draft import Draft, Edit, Origin
from swiftish.keyboard.place import CLOSING, bare

DEFENCES = 2  # a word taken back this often is left alone everywhere


class _Insertion(NamedTuple):
    undo: Edit
    origins: bytearray
    cursor: int
    mashed: int  # this one and those just before it that Space added by itself


class Insertions:
    def __init__(self) -> None:
        self._run: list[_Insertion] = []  # since the last key of another kind
        self._defences: Counter[str] = Counter()
        self._last_defended = (-1, "")

    def __bool__(self) -> bool:
        return bool(self._run)

    @property
    def mashed(self) -> int:
        return self._run[-1].mashed if self._run else 0

    def insert(self, draft: Draft, edit: Edit, origin: Origin) -> Edit:
        start, stop, text = edit
        typed = draft.text[start:stop]
        mashed = self.mashed + 1 if origin == Origin.MASHED else 0
        self._run.append(
            _Insertion(Edit(start, start + len(text), typed), draft.origins[start:stop], draft.cursor, mashed)
        )
        origins = bytearray([origin]) * len(text)
        # Punctuation that the user typed stays typed, though the word before it changed.
        end, closing = len(text.rstrip(" ")), len(typed) - len(typed.rstrip(CLOSING))
        origins[max(0, end - closing) : end] = bytes([Origin.TYPED]) * min(closing, end)
        return draft.apply(edit, origins)

    def would_restore(self, draft: Draft, text: str) -> bool:
        """Whether taking the last one back would give this text."""
        start, stop, typed = self._run[-1].undo if self._run else (0, 0, "")
        return bool(self._run) and text == draft.text[:start] + typed + draft.text[stop:]

    def take_back(self, draft: Draft) -> Edit:
        last = self._run.pop()
        draft.apply(last.undo, last.origins)
        draft.cursor = last.cursor
        if last.undo.text.strip():
            self.settle()
            self.defend(last.undo.start, last.undo.text)
        return last.undo

    def settle(self) -> None:
        """They are there to stay."""
        self._run.clear()

    def defend(self, start: int, typed: str) -> None:
        self._last_defended = start, bare(typed)
        self._defences[bare(typed)] += 1

    def is_defended(self, start: int, typed: str) -> bool:
        return self._last_defended == (start, bare(typed)) or self._defences[bare(typed)] >= DEFENCES

    def start_message(self) -> None:
        self._last_defended = (-1, "")
