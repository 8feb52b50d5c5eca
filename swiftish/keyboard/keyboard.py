"""What each command does to the draft."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Protocol

from swiftish.errors import SwiftishError
from swiftish.keyboard import marks
from swiftish.keyboard.commands import ALIASES, KEYS, PICKS, Command
from swiftish.keyboard.draft import Draft, Origin
from swiftish.keyboard.habits import caution, relies_on_bar
from swiftish.keyboard.hit_rate import HitRate
from swiftish.keyboard.insertions import Insertions
from swiftish.keyboard.marks import Space
from swiftish.keyboard.movement import moved
from swiftish.keyboard.pace import Pace
from swiftish.keyboard.refusals import Refusals
from swiftish.personal.tally import Tally
from swiftish.settings import Settings
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.context import Context
from swiftish.suggest.place import chunk_before, in_code, is_open, line_before
from swiftish.suggest.suggester import Suggester

_NEXT_WORD = re.compile(r"\W*[\w'’]*")
_WORDS = (Kind.WORD, Kind.COMPLETION)  # insertions that an ending may follow
_ANSWERED = 1000  # characters at the end of a message that bear on the next


class Host(Protocol):
    """What a keyboard needs of the engine."""

    settings: Settings

    @property
    def history(self) -> Tally:
        """Of the user's recent typing."""

    @property
    def private(self) -> bool: ...

    def refresh(self) -> bool: ...

    def times_refused(self, word: str) -> int: ...

    def send(self, text: str, tally: Tally, refusals: Sequence[str]) -> None: ...


@dataclass(frozen=True)
class Field:
    """What a front end says of its text field."""

    multiline: bool = False  # Enter starts a line
    comment: str = ""  # lines that start with this are not context
    surroundings: str = ""  # the screen, or the rest of a file: context that is never learned
    adds_words: bool = True  # whether Space may, with no letter typed
    room: int = len(PICKS)  # the most slots that fit


@dataclass(frozen=True)
class _Trail:
    """What the last keys mean for the next one. Any other command, or a move, starts a new trail."""

    typed_from: int | None = None  # where the keys began that are typing the word at the cursor
    picked: int | None = None  # where the word starts that was picked just before them
    is_auto_spaced: bool = False  # the keyboard put a space between a mark and them
    closed_up: str = ""  # the marks that have taken the place of an insertion's space
    was_looking: bool = False  # that insertion was chosen, not a correction made unseen
    spaces: int = 0  # plain ones in a row
    is_dismissed: bool = False  # the user has asked for a plain space


class Keyboard:
    """Owns the draft of one text field. A front end sends it commands, makes the edits that come back, and draws `bar`.

    With a clock, the front end also calls `pause` when no key has come for `pace.PAUSE` seconds while `in_flow`.
    """

    def __init__(self, host: Host, suggester: Suggester, field: Field | None = None) -> None:
        self._host, self._suggester, self.field = host, suggester, field or Field()
        self.failure: SwiftishError | None = None  # why the profile could not be followed at the last command
        self._insertions, self._pace = Insertions(), Pace()
        self._bar: Bar | None = None
        self._answers = ""  # the last message, which may have announced a secret
        self.load("")

    # Queries

    @property
    def bar(self) -> Bar:
        """It stays as it is, and Space keeps to it, until the next command, `pause` or `refresh`."""
        if self._bar is None:
            bar = self._suggester.bar(self._context())
            self._bar = replace(bar, is_armed=False, find_phrase=None) if self._trail.is_dismissed else bar
        return self._bar

    @property
    def in_flow(self) -> bool:
        return self._pace.in_flow

    @property
    def tab_indents(self) -> bool:
        """In code and in a line's indent it does, and only F1 takes the left word."""
        text, cursor = self.draft.text, self.draft.cursor
        return bool(text) and (not line_before(text, cursor).strip() or in_code(text, cursor))

    @property
    def may_keep(self) -> bool:
        """Whether the draft may be written anywhere: not if it holds something from private mode."""
        return not (self._host.private or (self._is_private and bool(self.draft.text)))

    # Keys

    def press(self, key: str, time: float | None = None, keys: Mapping[str, Command] = KEYS) -> Edit | None:
        """A character or the name of a key, and if there is a clock the second at which it was pressed."""
        key = ALIASES.get(key, key)
        if key == "tab" and keys[key] in PICKS and self.tab_indents:
            return self.run("\t", time)
        return self.run(keys.get(key, key), time)

    def run(self, command: Command | str, time: float | None = None) -> Edit | None:
        """Carry out a command, or type a character."""
        pace = self._pace
        if pace.is_tremor(command, time, self._host.settings.ignore_repeats_ms):
            return None
        if pace.is_hurried(time) and not pace.in_flow:  # it was pressed before the pause that has since been shown
            pace.in_flow, self._bar = True, None
        if self._bar or command == Command.SPACE:
            self._hit_rate.note(self.draft, self.bar)
        self._follow_profile()
        self.tally.keys += 1
        if isinstance(command, str):
            pace.note(command, time)
            return self._type(command)
        try:
            return self._carry_out(command)
        finally:
            pace.note(command, time)
            self._bar = None

    def pause(self) -> None:
        """The typist has had the time to read the bar, so Space may now take a doubtful guess."""
        if self._pace.in_flow:
            self._pace.in_flow, self._bar = False, None

    # Whatever else a front end does to its field

    def load(self, text: str, origins: Origin | bytes = Origin.OLD, *, private: bool = False) -> None:
        """Start on a new draft, with the cursor at its end. A `private` one is neither learned nor kept."""
        self.draft, self.tally = Draft(text, Origin.FOREIGN if private else origins), Tally()
        self._is_private = private
        self._hit_rate, self._refusals = HitRate(), Refusals(self._host.times_refused)
        self._pace.in_flow = False
        self._settle()
        self._follow_profile()

    def configure(self, **changes: Any) -> None:
        """Change some of the `field`."""
        if (field := replace(self.field, **changes)) != self.field:
            self.field, self._bar = field, None

    def refresh(self) -> None:
        """Work the bar out again: the model or the settings have changed."""
        self._follow_profile()
        self._bar = None

    def paste(self, text: str, span: tuple[int, int] | None = None) -> Edit:
        """Put text in as it is, at the cursor or over a span. With no text, this deletes the span."""
        start, stop = span or (self.draft.cursor, self.draft.cursor)
        return self.put(Edit(start, stop, text), Origin.FOREIGN)

    def put(self, edit: Edit, origin: Origin) -> Edit:
        """Make an edit that no key made, such as a typical sentence or a line's wrapping."""
        self._settle()
        return self.draft.apply(edit, origin)

    def move(self, cursor: int) -> None:
        if cursor != self.draft.cursor:
            self._settle()
            self.draft.cursor = max(0, min(cursor, len(self.draft.text)))

    def follow(self, text: str, cursor: int) -> None:
        """Catch up with what the text box did itself. Undoing an insertion takes it back, as Backspace does."""
        if (last := self._insertions.last) and text == last.undo.applied_to(self.draft.text):
            self._take_back()
        elif text != self.draft.text:
            self._settle()
            self.draft.become(text)
        self.move(cursor)

    def conceal(self) -> None:
        """What the draft holds now is neither learned nor kept. For when private mode ends."""
        cursor = self.draft.cursor
        self.load(self.draft.text, private=bool(self.draft.text))
        self.move(cursor)

    def send(self) -> str:
        """Learn the draft and start a new one. If it cannot be saved, this raises and the draft stays."""
        draft = self.draft
        if learnable := draft.learnable_text(self._answers):
            written = len(draft.text) - draft.origins.count(Origin.OLD) - draft.origins.count(Origin.FOREIGN)
            tally = self.tally + Tally(characters=written + 1) + self._hit_rate.tally(draft)  # 1 for Enter
            self._host.send(learnable, tally, self._refusals.upheld_in(learnable))
        if draft.text.strip():
            self._answers = draft.text[-_ANSWERED:]
        self.load("")
        return draft.text

    def close(self) -> None:
        """The field is going away unsent. Only the refusals in it are remembered."""
        if self._refusals and (words := self._refusals.upheld_in(self.draft.learnable_text(self._answers))):
            self._host.send("", Tally(), words)
        self._refusals = Refusals(self._host.times_refused)

    def copy(self) -> Keyboard:
        """Another with the draft as it is now, to `send` later. An editor learns a file as it was last saved."""
        return deepcopy(self, {id(shared): shared for shared in (self._host, self._suggester, self._bar)})

    # The commands

    def _carry_out(self, command: Command) -> Edit | None:
        text, cursor = self.draft.text, self.draft.cursor
        match command:
            case Command.SPACE:
                return self._space()
            case Command.PLAIN_SPACE:
                self._keep()
                return self._plain(" ")
            case Command.KEEP:
                self._keep()
            case Command.BACKSPACE:
                return self._backspace()
            case Command.NEW_LINE:
                return self._plain("\n")
            case Command.ENTER if self.field.multiline:
                return self._plain("\n")
            case Command.ENTER | Command.SEND:
                return Edit(0, len(self.send()), "")
            case Command.RIGHT | Command.WORD_RIGHT if cursor == len(text) or text[cursor] == "\n":
                return self._take_phrase(command)
            case Command.RIGHT | Command.WORD_RIGHT | Command.LEFT | Command.HOME | Command.END:
                self.move(moved(command, text, cursor))
            case _:
                return self._pick(PICKS.index(command))
        return None

    def _type(self, character: str) -> Edit:
        draft, trail, last, cursor = self.draft, self._trail, self._insertions.last, self.draft.cursor
        if last and last.mashed == 1 and self._pace.follows_stray_key and marks.starts_word(character):
            undo = self._take_back()  # a second Space that was a slip, not a request
            return undo._replace(text=undo.text + self._type(character).text)
        edit = Edit(cursor, cursor, character)
        was_chosen = bool(last and last.kind != Kind.CORRECTION)
        if last and marks.closes_up(draft.text, cursor, character):
            edit, trail = edit._replace(start=cursor - 1), _Trail(closed_up=character, was_looking=was_chosen)
        elif trail.closed_up:
            edit, trail = self._after_marks(character)
        elif trail.typed_from is None and (character.isalnum() or not chunk_before(draft.text, cursor)):
            is_after_pick = last and last.kind in _WORDS and draft.text.endswith(" ", 0, cursor)
            picked = cursor - 1 - len(chunk_before(draft.text, cursor - 1)) if is_after_pick else None
            trail = _Trail(typed_from=cursor, picked=picked)
        else:  # punctuation after a word that was put in, or that was there before, does not reopen it
            trail = replace(trail, spaces=0, is_dismissed=False)
        self._settle(trail)
        return draft.apply(edit, Origin.TYPED)

    def _after_marks(self, character: str) -> tuple[Edit, _Trail]:
        """Type a character after marks that closed up to an insertion, and settle where its space goes."""
        trail, cursor = self._trail, self.draft.cursor
        start = cursor - len(trail.closed_up)
        was_quoting = is_open(self.draft.text, start, "'")
        match marks.place_space(trail.closed_up, character, was_quoting=was_quoting, was_looking=trail.was_looking):
            case Space.UNDECIDED:
                return Edit(cursor, cursor, character), replace(trail, closed_up=trail.closed_up + character)
            case Space.BEFORE:
                return Edit(start, cursor, f" {trail.closed_up}{character}"), _Trail(typed_from=start + 1)
            case Space.AFTER:
                return Edit(cursor, cursor, f" {character}"), _Trail(typed_from=cursor + 1, is_auto_spaced=True)

    def _plain(self, text: str, trail: _Trail | None = None) -> Edit:
        self._settle(trail)
        return self.draft.apply(Edit(self.draft.cursor, self.draft.cursor, text), Origin.TYPED)

    def _space(self) -> Edit:
        if suggestion := self.bar.space:
            self.tally.completions += suggestion.kind == Kind.COMPLETION
            return self._insert(suggestion, " ", Origin.PICKED if self.bar.typed else Origin.MASHED, by_space=True)
        return self._plain(" ", _Trail(spaces=self._trail.spaces + 1))

    def _pick(self, rank: int) -> Edit | None:
        if rank >= len(self.bar.suggestions):
            return None
        suggestion = self.bar.suggestions[rank]
        if suggestion.kind == Kind.MARK:  # its space is owed, so that typing one anyway adds nothing
            return self._insert(suggestion, "", trail=_Trail(closed_up=suggestion.label, was_looking=True))
        follows = self.draft.text[suggestion.edit.stop :][:1]
        return self._insert(suggestion, " " if follows in ("", "\n") or follows.isalpha() else "")

    def _take_phrase(self, command: Command) -> Edit | None:
        """All of the dimmed text, or its next word. Without any, the key moves the cursor."""
        if not (phrase := self.bar.phrase):
            self.move(moved(command, self.draft.text, self.draft.cursor))
            return None
        if command == Command.WORD_RIGHT and (word := _NEXT_WORD.match(phrase.edit.text, len(self.bar.typed))):
            phrase = phrase._replace(edit=phrase.edit._replace(text=phrase.edit.text[: word.end()]))
        is_theirs = self.bar.typed or (self._insertions.mashed == 0 and Origin.TYPED in self.draft.origins)
        return self._insert(phrase, "", Origin.PICKED if is_theirs else Origin.MASHED)

    def _insert(
        self,
        suggestion: Suggestion,
        after: str,
        origin: Origin = Origin.PICKED,
        *,
        by_space: bool = False,
        trail: _Trail | None = None,
    ) -> Edit:
        self._trail = trail or _Trail()
        edit = suggestion.edit._replace(text=suggestion.edit.text + after)
        return self._insertions.insert(self.draft, edit, suggestion.kind, origin, by_space=by_space)

    def _backspace(self) -> Edit | None:
        if self._insertions.last and self._host.settings.backspace_reverts:
            return self._take_back()
        text, cursor, trail = self.draft.text, self.draft.cursor, self._trail
        is_still_typing = len(chunk_before(text, cursor)) > 1 and not trail.closed_up
        self._settle(replace(trail, spaces=0, is_dismissed=False) if is_still_typing else None)
        return self.draft.apply(Edit(moved(Command.LEFT, text, cursor), cursor, ""), Origin.TYPED) if cursor else None

    def _take_back(self) -> Edit:
        last = self._insertions.take_back(self.draft)
        if last.by_space and last.undo.text.strip() and last.kind != Kind.ENDING:
            self._refusals.add(last.undo.text)
            self.tally.taken_back += last.kind == Kind.COMPLETION
        self._trail, self._bar = _Trail(), None
        return last.undo

    def _keep(self) -> None:
        if self.bar.space and self.bar.typed:
            self._refusals.add(self.bar.typed)
        self._settle(_Trail(is_dismissed=True))

    def _settle(self, trail: _Trail | None = None) -> None:
        """The last insertion has been followed by another kind of key, so nothing is left to take back."""
        self._insertions.clear()
        self._trail, self._bar = trail or _Trail(), None

    def _follow_profile(self) -> None:
        """Another program may have taught or forgotten something. If that cannot be read, typing goes on."""
        try:
            self._host.refresh()
            self.failure = None
        except SwiftishError as error:
            self.failure = error

    def _context(self) -> Context:
        draft, field, trail, last = self.draft, self.field, self._trail, self._insertions.last
        settings, typing = self._host.settings, self._host.history + self.tally
        is_ready = not (draft.text or field.surroundings)  # a blank message, with nothing to answer
        return Context(
            draft.text,
            draft.cursor,
            settings,
            slots=min(settings.slots, field.room),
            surroundings=field.surroundings,
            answers=self._answers,
            comment=field.comment,
            adds_words=field.adds_words,
            in_flow=self._pace.in_flow,
            typed_from=trail.typed_from,
            picked=trail.picked,
            is_auto_spaced=trail.is_auto_spaced,
            spaces=trail.spaces,
            follows_space=bool(last and last.by_space),
            mashed_from=0 if is_ready and field.adds_words else self._insertions.mashed_from,
            refused=self._refusals,
            caution=caution(typing),
            relies_on_bar=relies_on_bar(self._host.history),
        )
