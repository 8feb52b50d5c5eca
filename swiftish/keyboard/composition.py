"""What each key does to the draft."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import regex

from swiftish.keyboard import marks
from swiftish.keyboard.commands import Command
from swiftish.keyboard.draft import Draft, Origin
from swiftish.keyboard.hit_rate import HitRate
from swiftish.keyboard.insertions import Insertions
from swiftish.keyboard.movement import moved
from swiftish.keyboard.refusals import Refusals
from swiftish.personal.tally import Tally
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.place import chunk_before, line_before

_NEXT_WORD = regex.compile(r"[^\p{L}\p{N}]*[\p{L}\p{M}\p{N}'’]*")
_STEM = regex.compile(r"(?r)(\p{L}+) ?")


@dataclass(frozen=True)
class Trail:
    """What the last keys mean for the next one. Any other command, or a move, starts a new trail."""

    typed_from: int | None = None  # where the keys began that are typing the word at the cursor
    picked: int | None = None  # where the word starts that was picked just before them
    is_auto_spaced: bool = False  # the keyboard put a space between a mark and them
    space_from: int | None = None  # where an insertion ends whose space has yet to find its place
    marks: str = ""  # what has been typed since
    rest_of_phrase: str = ""  # the dimmed text that is left, after a word of it was taken
    was_looking: bool = False  # that insertion was chosen, not a correction made unseen
    spaces: int = 0  # plain ones in a row
    is_dismissed: bool = False  # the user has asked for a plain space

    @property
    def owes_space(self) -> bool:
        """Whether a phrase was just taken, whose last word is finished though no space follows it."""
        return self.space_from is not None and not self.marks


class Composition:
    """One draft in the making, with what can be taken back in it, what was refused, and the keys that it took.

    It is given the bar that was on show, and never works one out.
    """

    def __init__(self, draft: Draft, times_refused: Callable[[str], int]) -> None:
        self.draft, self.trail, self.tally = draft, Trail(), Tally()
        self.picks = 0  # made with a slot's own key
        self.insertions, self.refusals, self.hit_rate = Insertions(), Refusals(times_refused), HitRate()

    def type(self, character: str, *, follows_stray_key: bool = False, is_spaced: bool = False) -> Edit:
        """With `is_spaced`, a letter gets the space that its typist leaves to the keyboard after a mark."""
        text, cursor, trail, last = self.draft.text, self.draft.cursor, self.trail, self.insertions.last
        closes_up = last is not None and marks.closes_up(text, cursor, character)
        if last and last.mashed == 1 and follows_stray_key and not closes_up:
            is_aligning = last.undo.text.isspace()  # it was the third Space in a row
            if is_aligning or marks.starts_word(character):  # that Space was no request for a word
                undo = self.take_back()
                space = self.plain(" ").text if is_aligning else ""
                return undo._replace(text=undo.text + space + self.type(character).text)
        if last and closes_up:
            was_looking = not (last.by_space and last.kind == Kind.CORRECTION)
            return self._place_space(cursor - 1, character, was_looking)
        if trail.space_from is not None:
            return self._place_space(trail.space_from, trail.marks + character, trail.was_looking)
        if is_spaced and trail.typed_from is not None and character.isalpha():
            return self.plain(f" {character}", Trail(typed_from=cursor + 1, is_auto_spaced=True))
        if trail.typed_from is None and (character.isalnum() or not chunk_before(text, cursor)):
            is_after_pick = last and last.takes_ending and text.endswith(" ", 0, cursor)
            return self.plain(character, Trail(typed_from=cursor, picked=self._stem() if is_after_pick else None))
        # Punctuation after a word that was put in, or that was there before, does not reopen it.
        return self.plain(character, replace(trail, spaces=0, is_dismissed=False))

    def plain(self, text: str, trail: Trail | None = None) -> Edit:
        return self.put(Edit(self.draft.cursor, self.draft.cursor, text), Origin.TYPED, trail)

    def space(self, bar: Bar) -> Edit:
        if not bar.space:
            return self.plain(" ", Trail(spaces=self.trail.spaces + 1))
        self.tally.completions += bar.space.kind == Kind.COMPLETION
        return self._insert(bar.space, " ", Origin.PICKED if bar.typed else Origin.MASHED, by_space=True)

    def pick(self, suggestion: Suggestion) -> Edit:
        self.picks += 1
        if suggestion.kind == Kind.MARK:  # its space is only owed, so that typing one anyway adds nothing
            edit = self._insert(suggestion, "")
            self.trail = Trail(space_from=edit.start, marks=edit.text, was_looking=True)
            return edit
        follows = self.draft.text[suggestion.edit.stop : suggestion.edit.stop + 1]
        return self._insert(suggestion, " " if follows in ("", "\n") or follows.isalpha() else "")

    def take_phrase(self, phrase: Suggestion, typed: str, *, whole: bool) -> Edit:
        """All of the dimmed text, or as far as the end of its next word."""
        text = phrase.edit.text
        word = None if whole else _NEXT_WORD.match(text, len(typed))
        taken, rest = (text[: word.end()], text[word.end() :]) if word else (text, "")
        is_theirs = typed or not (self.insertions.mashed or self.draft.is_only_mashed)
        edit = self._insert(phrase.reworded(taken), "", Origin.PICKED if is_theirs else Origin.MASHED)
        if rest or " " in taken:  # a lone word is left open, for more letters
            self.trail = Trail(space_from=self.draft.cursor, rest_of_phrase=rest, was_looking=True)
        return edit

    def keep(self, bar: Bar) -> None:
        """Refuse what Space would do."""
        if bar.space and bar.typed:
            self.refusals.add(bar.typed)
        self._settle(Trail(is_dismissed=True))

    def take_back(self) -> Edit:
        last = self.insertions.take_back(self.draft)
        if last.by_space and last.undo.text.strip() and last.kind != Kind.ENDING:
            self.refusals.add(last.undo.text)
            self.tally.taken_back += last.kind == Kind.COMPLETION
        self.trail = Trail()
        return last.undo

    def delete(self) -> Edit | None:
        """The character before the cursor."""
        text, cursor, trail = self.draft.text, self.draft.cursor, self.trail
        is_still_typing = len(chunk_before(text, cursor)) > 1 and trail.space_from is None
        trail = replace(trail, spaces=0, is_dismissed=False) if is_still_typing else Trail()
        return self.put(Edit(moved(Command.LEFT, text, cursor), cursor, ""), Origin.TYPED, trail) if cursor else None

    def put(self, edit: Edit, origin: Origin, trail: Trail | None = None) -> Edit:
        """Make an edit that cannot be taken back."""
        self._settle(trail)
        return self.draft.apply(edit, origin)

    def move(self, cursor: int) -> None:
        if cursor != self.draft.cursor:
            self._settle()
            self.draft.cursor = max(0, min(cursor, len(self.draft.text)))

    def become(self, text: str) -> None:
        """Follow a change that the text box made itself. Undoing an insertion takes it back, as Backspace does."""
        if (last := self.insertions.last) and text == last.undo.applied_to(self.draft.text):
            self.take_back()
        elif text != self.draft.text:
            self._settle()
            self.draft.become(text)

    def final_tally(self) -> Tally:
        """With the characters that the keys made, Enter among them, and the bar's hits."""
        origins = self.draft.origins
        written = len(origins) - origins.count(Origin.OLD) - origins.count(Origin.FOREIGN)
        return self.tally + Tally(characters=written + 1) + self.hit_rate.tally(self.draft)

    def _place_space(self, start: int, typed: str, was_looking: bool) -> Edit:
        """Write out what has been typed since the insertion that ends at `start`, with its space where it belongs."""
        text, cursor = self.draft.text, self.draft.cursor
        placement = marks.place_space(line_before(text, start), typed, was_looking=was_looking)
        if not placement.is_final:
            trail = Trail(space_from=start, marks=typed, was_looking=was_looking)
        elif placement.at is None:
            trail = Trail()
        else:
            follows_word = placement.at == 0 and text[start - 1].isalnum()
            picked = self._stem() if follows_word and typed.isalpha() else None
            trail = Trail(typed_from=start + placement.at + 1, picked=picked, is_auto_spaced=not follows_word)
        shown, written = text[start:cursor], placement.applied_to(typed)
        kept = len(shown) if written.startswith(shown) else 0
        return self.put(Edit(start + kept, cursor, written[kept:]), Origin.TYPED, trail)

    def _stem(self) -> int | None:
        """Where the letters start that were just put in, and that an ending may join."""
        stem = _STEM.match(self.draft.text, 0, self.draft.cursor)
        return stem.start() if stem else None

    def _insert(
        self, suggestion: Suggestion, after: str, origin: Origin = Origin.PICKED, *, by_space: bool = False
    ) -> Edit:
        self.trail = Trail()
        return self.insertions.insert(self.draft, suggestion.reworded(suggestion.edit.text + after), origin, by_space)

    def _settle(self, trail: Trail | None = None) -> None:
        """The last insertion has been followed by another kind of key, so nothing is left to take back."""
        self.insertions.clear()
        self.trail = trail or Trail()
