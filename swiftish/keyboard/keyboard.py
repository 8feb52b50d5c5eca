"""What each key does."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

import regex

from swiftish.keyboard.bar import Bar, Suggester
from swiftish.keyboard.draft import Draft, Edit, Origin
from swiftish.keyboard.place import chunk_before
from swiftish.personal.tally import Tally
from swiftish.settings import Settings
from swiftish.text.tokens import MARKS, lower

SLOTS = {"f2": 0, "tab": 1, "f1": 1, "shift+tab": 2, "f3": 2}
ALIASES = {"space": " ", "ctrl+@": "ctrl+space", "ctrl+h": "backspace"}
STRAY_SPACE, STRAY_LETTER = 0.2, 0.5  # seconds: too quick to have read the bar, and then straight on typing
DEFENCES = 2  # a word taken back this often is left alone
_CLOSES_UP = ",.!?;:"
_GRAPHEME = regex.compile(r"\X")


class Host(Protocol):
    """What a keyboard needs of the engine."""

    settings: Settings

    def refresh(self) -> bool: ...

    def send(self, lesson: str, tally: Tally) -> None: ...


class _Insertion(NamedTuple):
    """How to take an insertion back."""

    undo: Edit
    origins: bytearray
    cursor: int
    mashed: bool
    stray_until: float  # a letter typed before this time shows that it was not meant


class Keyboard:
    """Holds the draft. A text box sends it keys and makes the edits that come back."""

    def __init__(self, host: Host, suggester: Suggester) -> None:
        self.host, self.suggester = host, suggester
        self.multiline = False
        self._defended: Counter[str] = Counter()
        self._last_key, self._last_time = "", 0.0
        self._now: float | None = None
        self._since: float | None = None  # since the same key was last pressed, if it was the last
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
        self._foreseen: Bar | None = None  # the bar before the first letter of the word being typed
        self._kept_at = -1
        self._settle()

    @property
    def bar(self) -> Bar:
        """It stays as it is, and Space keeps to it, until the next key or `refresh`."""
        if self._bar is None:
            self.host.refresh()
            bar = self.suggester.bar(self.draft, self.host.settings, typing=self._typing, mashed=self._mashed())
            is_defended = bar.typed and (bar.start == self._kept_at or self._defended[_word(bar.typed)] >= DEFENCES)
            self._bar = replace(bar, space=None) if self._dismissed or is_defended else bar
            if not bar.typed:
                self._foreseen = bar
        return self._bar

    def refresh(self) -> None:
        """Work the bar out again: the model or the settings have changed."""
        self._bar = None

    def knows(self, key: str) -> bool:
        return len(key) == 1 or ALIASES.get(key, key) in self._actions

    def press(self, key: str, time: float | None = None) -> Edit | None:
        """A character or the name of a key, and if there is a clock the second at which it was pressed."""
        key = ALIASES.get(key, key)
        self._since = None if time is None or key != self._last_key else time - self._last_time
        self._now = time
        if self._since is not None and self._since < self.host.settings.ignore_repeats_ms / 1000:
            return None
        self._last_key, self._last_time = key, time or 0.0
        self.tally.keys += 1
        action = self._actions.get(key)
        return action() if action else self._type(key)

    def pick(self, slot: int) -> Edit | None:
        """Take a suggestion: 0 is the best."""
        if slot >= len((bar := self.bar).suggestions):
            return None
        follows = self.draft.text[bar.stop : bar.stop + 1]
        return self._insert(bar.suggestions[slot], Origin.PICKED, " " if follows in ("", "\n") else "")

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
        if text != self.draft.text:
            start, stop, typed = self._insertions[-1].undo if self._insertions else (0, 0, "")
            if text == self.draft.text[:start] + typed + self.draft.text[stop:]:
                self._revert()
            else:
                self._settle()
                self.draft.become(text)
        self.move(cursor)

    def send(self) -> str:
        """Learn the draft and start a new one. If it cannot be saved, this raises and the draft stays."""
        text = self.draft.text
        if lesson := self.draft.lesson():
            self._count_word(chunk_before(self.draft))
            self.tally.characters = len(text) - self.draft.origins.count(Origin.FOREIGN) + 1
            self.tally.characters -= self.draft.origins.count(Origin.OLD)
            self.host.send(lesson, self.tally)
        self.load("")
        return text

    def _settle(self, *, typing: bool = False) -> None:
        """The last key has been followed by another kind, so nothing is left to take back."""
        self._insertions: list[_Insertion] = []
        self._typing, self._dismissed, self._closed_up = typing, False, False
        self._bar = None

    def _mashed(self) -> int | None:
        """How many tokens Space has just added by itself. A blank message is ready to be mashed."""
        if not self._insertions or not self._insertions[-1].mashed:
            return None if self.draft.text else 0
        return sum(insertion.mashed for insertion in self._insertions)

    def _type(self, character: str) -> Edit:
        draft, last = self.draft, self._insertions[-1] if self._insertions else None
        edit = Edit(draft.cursor, draft.cursor, character)
        closes_up = False
        if last and character.isalpha() and self._now is not None and self._now < last.stray_until:
            edit = last.undo._replace(text=last.undo.text + character)
        elif (
            last
            and character in _CLOSES_UP
            and regex.match(r"[^\s,.!?] $", draft.text[draft.cursor - 2 : draft.cursor])
        ):
            edit, closes_up = edit._replace(start=draft.cursor - 1), True
        elif self._closed_up and character not in ".!?\"'”’":  # it began a smiley or a path: give its space back
            edit = Edit(draft.cursor - 1, draft.cursor, f" {draft.text[draft.cursor - 1]}{character}")
        # Punctuation after a word that was put in, or that was there before, does not reopen it.
        self._settle(typing=character.isalnum() or (not closes_up and (self._typing or not chunk_before(draft))))
        self._closed_up = closes_up
        return draft.apply(edit, Origin.TYPED)

    def _plain(self, text: str) -> Edit:
        self._count_word(chunk_before(self.draft))
        self._settle()
        return self.draft.apply(Edit(self.draft.cursor, self.draft.cursor, text), Origin.TYPED)

    def _space(self) -> Edit:
        if (bar := self.bar).space is None:
            return self._plain(" ")
        return self._insert(bar.space, Origin.PICKED if bar.typed else Origin.MASHED, " ")

    def _insert(self, suggestion: str, origin: Origin, after: str) -> Edit:
        draft, bar = self.draft, self.bar
        start, stop, text = bar.edit(draft.text, suggestion)
        undo = Edit(start, start + len(text + after), draft.text[start:stop])
        mashed = origin == Origin.MASHED
        is_stray = mashed and not self._mashed() and self._since is not None and self._since < STRAY_SPACE
        stray_until = self._now + STRAY_LETTER if is_stray and self._now is not None else -1.0
        insertions = [*self._insertions, _Insertion(undo, draft.origins[start:stop], draft.cursor, mashed, stray_until)]
        if suggestion not in MARKS:
            self._count_word(suggestion, bar.start)
        self._settle()
        self._insertions = insertions
        # Punctuation that the user typed stays typed, though the word before it changed.
        closing = len(bar.typed) - len(bar.typed.rstrip(_CLOSES_UP + "\"'”’)…"))
        origins = bytes([origin]) * (len(text) - closing) + bytes([Origin.TYPED] * closing + [origin] * len(after))
        return draft.apply(Edit(start, stop, text + after), origins)

    def _right(self) -> Edit | None:
        draft = self.draft
        if draft.cursor == len(draft.text) and self.bar.space and self.bar.ghost:
            return self._insert(self.bar.space, Origin.PICKED, "")
        following = _GRAPHEME.match(draft.text, draft.cursor)
        self.move(following.end() if following else draft.cursor)
        return None

    def _backspace(self) -> Edit | None:
        if self._insertions and self.host.settings.backspace_reverts:
            return self._revert()
        cursor = self.draft.cursor
        self._settle(typing=self._typing and len(chunk_before(self.draft)) > 1)
        return self.draft.apply(Edit(cursor - self._character_before(), cursor, ""), Origin.TYPED) if cursor else None

    def _revert(self) -> Edit:
        last = self._insertions.pop()
        self.draft.apply(last.undo, last.origins)
        self.draft.cursor, self._bar = last.cursor, None
        if last.undo.text.strip():
            self._insertions = []
            self._defend(last.undo.start, last.undo.text)
        return last.undo

    def _keep(self) -> None:
        if (bar := self.bar).space and bar.typed:
            self._defend(bar.start, bar.typed)
        self._settle()
        self._dismissed = True

    def _plain_space(self) -> Edit:
        self._keep()
        return self._plain(" ")

    def _defend(self, start: int, typed: str) -> None:
        self._kept_at = start
        self._defended[_word(typed)] += 1

    def _enter(self, *, sends: bool = False) -> Edit | None:
        if self.multiline and not sends:
            return self._plain("\n")
        return Edit(0, len(self.send()), "")

    def _character_before(self) -> int:
        """The length of the last character as it is seen, accents, skin tones and all."""
        cursor = self.draft.cursor
        return len(_GRAPHEME.findall(self.draft.text[max(0, cursor - 256) : cursor])[-1]) if cursor else 0

    def _count_word(self, chunk: str, start: int | None = None) -> None:
        bar, self._foreseen = self._foreseen, None
        if bar and (word := _word(chunk)) and bar.start == (self.draft.cursor - len(chunk) if start is None else start):
            offered = [lower(suggestion) for suggestion in bar.suggestions]
            self.tally += Tally(words=1, first=word in offered[:1], top3=word in offered)


def _word(typed: str) -> str:
    return lower(typed.rstrip(_CLOSES_UP + "\"'”’)…"))
