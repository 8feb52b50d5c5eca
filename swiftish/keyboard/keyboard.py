"""What each key does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

import regex

from swiftish.keyboard.bar import Bar, Suggester
from swiftish.keyboard.draft import Draft, Edit, Origin
from swiftish.keyboard.foresight import Foresight
from swiftish.keyboard.insertions import Insertions
from swiftish.keyboard.pace import Pace
from swiftish.keyboard.place import CLOSING, chunk_before, closes_up
from swiftish.personal.tally import Tally
from swiftish.settings import Settings

SLOTS = {"f2": 0, "tab": 1, "f1": 1, "shift+tab": 2, "f3": 2}
ALIASES = {"space": " ", "ctrl+@": "ctrl+space", "ctrl+h": "backspace"}
_GRAPHEME = regex.compile(r"\X")


class Host(Protocol):
    """What a keyboard needs of the engine."""

    settings: Settings

    def refresh(self) -> bool: ...

    def send(self, lesson: str, tally: Tally) -> None: ...


class Keyboard:
    """Holds the draft. A text box sends it keys and makes the edits that come back."""

    def __init__(self, host: Host, suggester: Suggester) -> None:
        self.host, self.suggester = host, suggester
        self.multiline = False
        self._insertions, self._pace = Insertions(), Pace()
        self._bar: Bar | None = None
        self._actions: dict[str, Callable[[], Edit | None]] = {
            **{key: partial(self.pick, slot) for key, slot in SLOTS.items()},
            " ": self._space,
            "ctrl+space": self._plain_space,
            "escape": self._keep,
            "backspace": self._backspace,
            "enter": self._enter,
            "ctrl+s": lambda: self._enter(sends=True),
            "ctrl+j": lambda: self._plain("\n"),
            "right": self._right,
            "left": lambda: self.move(self.draft.cursor - self._character_before()),
            "home": lambda: self.move(self.draft.text.rfind("\n", 0, self.draft.cursor) + 1),
            "end": lambda: self.move((self.draft.text + "\n").find("\n", self.draft.cursor)),
        }
        self.load("")

    def load(self, text: str, origin: Origin = Origin.OLD) -> None:
        """Start on a new draft, with the cursor at its end."""
        self.draft, self.tally = Draft(text, origin), Tally()
        self._foresight = Foresight()
        self._insertions.start_message()
        self._settle()

    @property
    def bar(self) -> Bar:
        """It stays as it is, and Space keeps to it, until the next key or `refresh`."""
        if self._bar is None:
            self.host.refresh()
            mashed = self._insertions.mashed or (None if self.draft.text else 0)  # a blank message is ready for it
            bar = self.suggester.bar(self.draft, self.host.settings, typed_from=self._typed_from, mashed=mashed)
            is_kept = self._dismissed or self._insertions.is_defended(bar.start, bar.typed)
            self._bar = replace(bar, space=None) if is_kept else bar
            self._foresight.note(self.draft, bar)
        return self._bar

    def refresh(self) -> None:
        """Work the bar out again: the model or the settings have changed."""
        self._bar = None

    def knows(self, key: str) -> bool:
        return len(key) == 1 or ALIASES.get(key, key) in self._actions

    def press(self, key: str, time: float | None = None) -> Edit | None:
        """A character or the name of a key, and if there is a clock the second at which it was pressed."""
        key = ALIASES.get(key, key)
        if not self._pace.accepts(key, time, self.host.settings.ignore_repeats_ms):
            return None
        self.tally.keys += 1
        action = self._actions.get(key)
        return action() if action else self._type(key)

    def pick(self, slot: int) -> Edit | None:
        """Take a suggestion: 0 is the best."""
        if slot >= len((bar := self.bar).suggestions):
            return None
        follows = self.draft.text[bar.stop : bar.stop + 1]
        return self._insert(
            bar.suggestions[slot], Origin.PICKED, " " if follows in ("", "\n") or follows.isalpha() else ""
        )

    def mash(self, word: str) -> Edit:
        """Add a word or a mark as if Space had."""
        return self._insert(word, Origin.MASHED, " ")

    def paste(self, text: str, span: tuple[int, int] | None = None) -> Edit:
        """Put text in as it is, at the cursor or over a span. With no text, this deletes the span."""
        self._settle()
        return self.draft.apply(Edit(*span or (self.draft.cursor, self.draft.cursor), text), Origin.FOREIGN)

    def move(self, cursor: int) -> None:
        if cursor != self.draft.cursor:
            self._settle()
            self.draft.cursor = max(0, min(cursor, len(self.draft.text)))

    def follow(self, text: str, cursor: int) -> None:
        """Catch up with what the text box did itself. Undoing an insertion takes it back, as Backspace does."""
        if self._insertions.would_restore(self.draft, text):
            self._take_back()
        elif text != self.draft.text:
            self._settle()
            self.draft.become(text)
        self.move(cursor)

    def send(self) -> str:
        """Learn the draft and start a new one. If it cannot be saved, this raises and the draft stays."""
        text = self.draft.text
        if lesson := self.draft.lesson():
            written = len(text) - sum(map(self.draft.origins.count, (Origin.OLD, Origin.FOREIGN))) + 1  # and Enter
            self.host.send(lesson, self.tally + Tally(characters=written) + self._foresight.tally(self.draft))
        self.load("")
        return text

    def _settle(self, *, typed_from: int | None = None) -> None:
        """The last key has been followed by another kind, so nothing is left to take back."""
        self._insertions.settle()
        self._changed(typed_from=typed_from)

    def _changed(self, *, typed_from: int | None = None) -> None:
        self._typed_from = typed_from  # where the keys began that are typing the word at the cursor
        self._closed_up = ""  # the marks that took the place of an insertion's space
        self._dismissed, self._bar = False, None

    def _type(self, character: str) -> Edit:
        draft, marks, cursor = self.draft, self._closed_up, self.draft.cursor
        if self._insertions.mashed == 1 and self._pace.follows_stray_space:
            undo = self._take_back()
            return undo._replace(text=undo.text + self._type(character).text)
        edit, closed_up = Edit(cursor, cursor, character), ""
        if self._insertions and closes_up(draft, character):
            edit, closed_up = edit._replace(start=cursor - 1), character
        elif marks and character in CLOSING and marks[0] not in ":;":
            closed_up = marks + character
        elif marks:  # they began a smiley or a path: give the space back
            edit = Edit(cursor - len(marks), cursor, f" {marks}{character}")
        # Punctuation after a word that was put in, or that was there before, does not reopen it.
        opens = character.isalnum() or not (closed_up or chunk_before(draft))
        self._settle(typed_from=cursor if opens and self._typed_from is None else self._typed_from)
        self._closed_up = closed_up
        return draft.apply(edit, Origin.TYPED)

    def _plain(self, text: str) -> Edit:
        self._settle()
        return self.draft.apply(Edit(self.draft.cursor, self.draft.cursor, text), Origin.TYPED)

    def _space(self) -> Edit:
        if (bar := self.bar).space is None:
            return self._plain(" ")
        return self._insert(bar.space, Origin.PICKED if bar.typed else Origin.MASHED, " ")

    def _insert(self, suggestion: str, origin: Origin, after: str) -> Edit:
        edit = self.bar.edit(self.draft.text, suggestion)
        self._changed()
        return self._insertions.insert(self.draft, edit._replace(text=edit.text + after), origin)

    def _right(self) -> Edit | None:
        draft = self.draft
        if draft.cursor == len(draft.text) and self.bar.space and self.bar.ghost:
            return self._insert(self.bar.space, Origin.PICKED, "")
        following = _GRAPHEME.match(draft.text, draft.cursor)
        self.move(following.end() if following else draft.cursor)
        return None

    def _backspace(self) -> Edit | None:
        if self._insertions and self.host.settings.backspace_reverts:
            return self._take_back()
        cursor = self.draft.cursor
        self._settle(typed_from=self._typed_from if len(chunk_before(self.draft)) > 1 else None)
        return self.draft.apply(Edit(cursor - self._character_before(), cursor, ""), Origin.TYPED) if cursor else None

    def _take_back(self) -> Edit:
        self._changed()
        return self._insertions.take_back(self.draft)

    def _keep(self) -> None:
        if (bar := self.bar).space and bar.typed:
            self._insertions.defend(bar.start, bar.typed)
        self._settle()
        self._dismissed = True

    def _plain_space(self) -> Edit:
        self._keep()
        return self._plain(" ")

    def _enter(self, *, sends: bool = False) -> Edit | None:
        if self.multiline and not sends:
            return self._plain("\n")
        return Edit(0, len(self.send()), "")

    def _character_before(self) -> int:
        """The length of the last character as it is seen, accents, skin tones and all."""
        cursor = self.draft.cursor
        return len(_GRAPHEME.findall(self.draft.text[max(0, cursor - 256) : cursor])[-1]) if cursor else 0
