"""What each key does to the draft."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from swiftish.keyboard import marks
from swiftish.keyboard.commands import Command
from swiftish.keyboard.draft import Draft, Origin
from swiftish.keyboard.hit_rate import HitRate
from swiftish.keyboard.insertions import Insertions
from swiftish.keyboard.marks import Space
from swiftish.keyboard.movement import moved
from swiftish.keyboard.refusals import Refusals
from swiftish.personal.tally import Tally
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.place import chunk_before, is_open

_NEXT_WORD = re.compile(r"\W*[\w'’]*")
_TAKES_ENDING = (Kind.WORD, Kind.COMPLETION)


@dataclass(frozen=True)
class Trail:
    """What the last keys mean for the next one. Any other command, or a move, starts a new trail."""

    typed_from: int | None = None  # where the keys began that are typing the word at the cursor
    picked: int | None = None  # where the word starts that was picked just before them
    is_auto_spaced: bool = False  # the keyboard put a space between a mark and them
    closed_up: str = ""  # the marks that have taken the place of an insertion's space
    owes_space: bool = False  # a phrase was taken, whose last word is finished though no space follows it
    was_looking: bool = False  # that insertion was chosen, not a correction made unseen
    spaces: int = 0  # plain ones in a row
    is_dismissed: bool = False  # the user has asked for a plain space


class Composition:
    """One draft in the making, with what can be taken back in it, what was refused, and the keys that it took.

    It is given the bar that was on show, and never works one out.
    """

    def __init__(self, draft: Draft, times_refused: Callable[[str], int]) -> None:
        self.draft, self.trail, self.tally = draft, Trail(), Tally()
        self.insertions, self.refusals, self.hit_rate = Insertions(), Refusals(times_refused), HitRate()

    def type(self, character: str, *, follows_stray_key: bool = False) -> Edit:
        draft, trail, last, cursor = self.draft, self.trail, self.insertions.last, self.draft.cursor
        if last and last.mashed == 1 and follows_stray_key and marks.starts_word(character):
            undo = self.take_back()  # a second Space that was a slip, not a request
            return undo._replace(text=undo.text + self.type(character).text)
        edit = Edit(cursor, cursor, character)
        if last and marks.closes_up(draft.text, cursor, character):
            edit = edit._replace(start=cursor - 1)
            trail = Trail(closed_up=character, was_looking=last.kind != Kind.CORRECTION)
        elif trail.closed_up:
            edit, trail = self._after_marks(character)
        elif trail.owes_space and character.isalnum():
            picked = cursor - len(chunk_before(draft.text, cursor))
            edit, trail = edit._replace(text=f" {character}"), Trail(typed_from=cursor + 1, picked=picked)
        elif trail.owes_space:
            trail = Trail(closed_up=character if character in ",.!?;:" else "", was_looking=True)
        elif trail.typed_from is None and (character.isalnum() or not chunk_before(draft.text, cursor)):
            is_after_pick = last and last.kind in _TAKES_ENDING and draft.text.endswith(" ", 0, cursor)
            picked = cursor - 1 - len(chunk_before(draft.text, cursor - 1)) if is_after_pick else None
            trail = Trail(typed_from=cursor, picked=picked)
        else:  # punctuation after a word that was put in, or that was there before, does not reopen it
            trail = replace(trail, spaces=0, is_dismissed=False)
        return self.put(edit, Origin.TYPED, trail)

    def plain(self, text: str, trail: Trail | None = None) -> Edit:
        return self.put(Edit(self.draft.cursor, self.draft.cursor, text), Origin.TYPED, trail)

    def space(self, bar: Bar) -> Edit:
        if not bar.space:
            return self.plain(" ", Trail(spaces=self.trail.spaces + 1))
        self.tally.completions += bar.space.kind == Kind.COMPLETION
        return self._insert(bar.space, " ", Origin.PICKED if bar.typed else Origin.MASHED, by_space=True)

    def pick(self, suggestion: Suggestion) -> Edit:
        if suggestion.kind == Kind.MARK:  # its space is only owed, so that typing one anyway adds nothing
            edit = self._insert(suggestion, "")
            self.trail = Trail(closed_up=suggestion.label, was_looking=True)
            return edit
        follows = self.draft.text[suggestion.edit.stop : suggestion.edit.stop + 1]
        return self._insert(suggestion, " " if follows in ("", "\n") or follows.isalpha() else "")

    def take_phrase(self, phrase: Suggestion, typed: str, *, whole: bool) -> Edit:
        """All of the dimmed text, or as far as the end of its next word."""
        if not whole and (word := _NEXT_WORD.match(phrase.edit.text, len(typed))):
            phrase = phrase.reworded(phrase.edit.text[: word.end()])
        is_theirs = typed or (not self.insertions.mashed and Origin.TYPED in self.draft.origins)
        edit = self._insert(phrase, "", Origin.PICKED if is_theirs else Origin.MASHED)
        self.trail = Trail(owes_space=whole and " " in phrase.label)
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
        is_still_typing = len(chunk_before(text, cursor)) > 1 and not (trail.closed_up or trail.owes_space)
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

    def _after_marks(self, character: str) -> tuple[Edit, Trail]:
        """Type a character after marks that closed up to an insertion, and settle where its space goes."""
        trail, cursor = self.trail, self.draft.cursor
        start = cursor - len(trail.closed_up)
        was_quoting = is_open(self.draft.text, start, "'")
        match marks.place_space(trail.closed_up, character, was_quoting=was_quoting, was_looking=trail.was_looking):
            case Space.UNDECIDED:
                return Edit(cursor, cursor, character), replace(trail, closed_up=trail.closed_up + character)
            case Space.BEFORE:
                return Edit(start, cursor, f" {trail.closed_up}{character}"), Trail(typed_from=start + 1)
            case Space.AFTER:
                return Edit(cursor, cursor, f" {character}"), Trail(typed_from=cursor + 1, is_auto_spaced=True)

    def _insert(
        self, suggestion: Suggestion, after: str, origin: Origin = Origin.PICKED, *, by_space: bool = False
    ) -> Edit:
        self.trail = Trail()
        return self.insertions.insert(self.draft, suggestion.reworded(suggestion.edit.text + after), origin, by_space)

    def _settle(self, trail: Trail | None = None) -> None:
        """The last insertion has been followed by another kind of key, so nothing is left to take back."""
        self.insertions.clear()
        self.trail = trail or Trail()
