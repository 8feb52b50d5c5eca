"""What the keyboard has put in, and can take back."""

from typing import NamedTuple

from swiftish.keyboard.draft import Draft, Origin
from swiftish.suggest.bar import Edit, Kind, Suggestion
from swiftish.suggest.place import CLOSING


class Insertion(NamedTuple):
    """A suggestion that was taken, with all that it takes to undo it."""

    kind: Kind
    by_space: bool
    mashed: int  # this one and those just before it that Space added by itself
    undo: Edit
    origins: bytearray
    cursor: int

    @property
    def takes_ending(self) -> bool:
        """Whether it is a word that was chosen. Space's corrections may have gone unseen."""
        is_picked_correction = self.kind == Kind.CORRECTION and not self.by_space
        return is_picked_correction or self.kind in (Kind.WORD, Kind.COMPLETION, Kind.ENDING)


class Insertions:
    """Those made since the last key of another kind. Backspace unwinds them, the last one first."""

    def __init__(self) -> None:
        self._run: list[Insertion] = []

    @property
    def last(self) -> Insertion | None:
        return self._run[-1] if self._run else None

    @property
    def mashed(self) -> int:
        return self._run[-1].mashed if self._run else 0

    @property
    def mashed_from(self) -> int | None:
        """Where the text starts that Space has just added by itself."""
        return self._run[-self.mashed].undo.start if self.mashed else None

    def insert(self, draft: Draft, suggestion: Suggestion, origin: Origin, by_space: bool) -> Edit:
        (start, stop, text), kind, _ = suggestion
        typed = draft.text[start:stop]
        mashed = self.mashed + 1 if by_space and origin == Origin.MASHED else 0
        undo = Edit(start, start + len(text), typed)
        self._run.append(Insertion(kind, by_space, mashed, undo, draft.origins[start:stop], draft.cursor))
        origins = bytearray([origin]) * len(text)
        # Punctuation that the user typed stays typed, though the word before it changed.
        end, closing = len(text.rstrip(" ")), len(typed) - len(typed.rstrip(CLOSING))
        origins[max(0, end - closing) : end] = bytes([Origin.TYPED]) * min(closing, end)
        return draft.apply(suggestion.edit, origins)

    def take_back(self, draft: Draft) -> Insertion:
        last = self._run.pop()
        draft.apply(last.undo, last.origins)
        draft.cursor = last.cursor
        if last.undo.text.strip():  # the user's own letters are back, and the next Backspace deletes one
            self.clear()
        return last

    def clear(self) -> None:
        self._run.clear()
