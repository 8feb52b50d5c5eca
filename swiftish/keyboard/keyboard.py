"""The keyboard that every front end drives."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol

from swiftish.errors import SwiftishError
from swiftish.keyboard import marks
from swiftish.keyboard.commands import ALIASES, KEYS, PICKS, Command
from swiftish.keyboard.composition import Composition
from swiftish.keyboard.draft import Draft, Origin
from swiftish.keyboard.habits import caution, relies_on_bar
from swiftish.keyboard.movement import moved
from swiftish.keyboard.pace import Pace
from swiftish.personal.tally import Tally
from swiftish.settings import Settings
from swiftish.suggest.bar import Bar, Edit
from swiftish.suggest.context import Context
from swiftish.suggest.place import in_code, line_before

if TYPE_CHECKING:
    from swiftish.suggest.suggester import Suggester

_ANSWERED = 1000  # characters at the end of a message that bear on the next


class Host(Protocol):
    """What a keyboard needs of the engine."""

    settings: Settings

    @property
    def history(self) -> Tally:
        """Of the user's recent typing."""

    @property
    def suggester(self) -> Suggester:
        """For a keyboard that has none of its own."""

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
    answers: str = ""  # what someone else has just written, which may have asked for a secret
    adds_words: bool = True  # whether Space may, with no letter typed
    room: int = len(PICKS)  # the most slots that fit

    @classmethod
    def below(cls, screen: str) -> Field:
        """One that answers the last lines of this screen."""
        return cls(surroundings=screen, answers="\n".join(screen[-_ANSWERED:].strip().splitlines()[-2:]))


class Keyboard:
    """Owns the draft of one text field. A front end sends it commands, makes the edits that come back, and draws `bar`.

    With a clock, the front end also calls `pause` when no key has come for `pace.PAUSE` seconds while `in_flow`.
    """

    def __init__(self, host: Host, suggester: Suggester | None = None, field: Field | None = None) -> None:
        self._host, self._suggester, self.field = host, suggester, field or Field()
        self.failure: SwiftishError | None = None  # why the profile could not be followed at the last command
        self._pace = Pace()
        self._bar: Bar | None = None
        self._last_sent = ""  # the last message, which may have announced a secret
        self.load("")

    # Queries

    @property
    def draft(self) -> Draft:
        return self._composition.draft

    @property
    def bar(self) -> Bar:
        """It stays as it is, and Space keeps to it, until the next command, `pause` or `refresh`."""
        if self._bar is None:
            bar = (self._suggester or self._host.suggester).bar(self._context())
            is_dismissed = self._composition.trail.is_dismissed
            self._bar = replace(bar, is_armed=False, find_phrase=None) if is_dismissed else bar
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
        return not (self._host.private or (self._is_private and Origin.FOREIGN in self.draft.origins))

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
            self._composition.hit_rate.note(self.draft, self.bar)
        self._follow_profile()
        self._composition.tally.keys += 1
        try:
            if isinstance(command, str):
                # Asked only after a mark: the history opens the models, for which a first letter must not wait.
                relies = marks.lacks_space(self.draft.text, self.draft.cursor) and self._relies_on_bar
                return self._composition.type(command, follows_stray_key=pace.follows_stray_key(time), is_spaced=relies)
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
        self._composition = Composition(Draft(text, Origin.FOREIGN if private else origins), self._host.times_refused)
        self._is_private, self._pace.in_flow = private, False
        self.refresh()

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
        self._bar = None
        return self._composition.put(edit, origin)

    def move(self, cursor: int) -> None:
        if cursor != self.draft.cursor:
            self._composition.move(cursor)
            self._bar = None

    def follow(self, text: str, cursor: int) -> None:
        """Catch up with what the text box did itself, such as a cut or an undo."""
        if text != self.draft.text:
            self._composition.become(text)
            self._bar = None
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
            self._host.send(learnable, self._composition.final_tally(), self._composition.refusals.upheld_in(learnable))
        if draft.text.strip():
            self._last_sent = draft.text[-_ANSWERED:]
        self.load("")
        return draft.text

    def close(self) -> None:
        """The field is going away unsent. Only the refusals in it are remembered."""
        refusals = self._composition.refusals
        if refusals and (words := refusals.upheld_in(self.draft.learnable_text(self._answers))):
            self._host.send("", Tally(), words)
        refusals.clear()

    def copy(self) -> Keyboard:
        """Another with the draft as it is now, to `send` later. An editor learns a file as it was last saved."""
        return deepcopy(self, {id(shared): shared for shared in (self._host, self._suggester, self._bar)})

    def _carry_out(self, command: Command) -> Edit | None:
        composition, text, cursor = self._composition, self.draft.text, self.draft.cursor
        match command:
            case Command.SPACE:
                return composition.space(self.bar)
            case Command.KEEP | Command.PLAIN_SPACE:
                composition.keep(self.bar)
                return composition.plain(" ") if command == Command.PLAIN_SPACE else None
            case Command.BACKSPACE if composition.insertions.last and self._host.settings.backspace_reverts:
                return composition.take_back()
            case Command.BACKSPACE:
                return composition.delete()
            case Command.NEW_LINE | Command.ENTER if command == Command.NEW_LINE or self.field.multiline:
                return composition.plain("\n")
            case Command.ENTER | Command.SEND:
                return Edit(0, len(self.send()), "")
            case Command.RIGHT | Command.WORD_RIGHT if phrase := self.bar.phrase:
                return composition.take_phrase(phrase, self.bar.typed, whole=command == Command.RIGHT)
            case Command.RIGHT | Command.WORD_RIGHT | Command.LEFT | Command.HOME | Command.END:
                composition.move(moved(command, text, cursor))
            case _ if (rank := PICKS.index(command)) < len(self.bar.suggestions):
                return composition.pick(self.bar.suggestions[rank])
        return None

    @property
    def _answers(self) -> str:
        return f"{self._last_sent}\n{self.field.answers}".strip()

    @property
    def _relies_on_bar(self) -> bool:
        return relies_on_bar(self._host.history, self._composition.picks)

    def _follow_profile(self) -> None:
        """Another program may have taught or forgotten something. If that cannot be read, typing goes on."""
        try:
            self._host.refresh()
            self.failure = None
        except SwiftishError as error:
            self.failure = error

    def _context(self) -> Context:
        composition, draft, field = self._composition, self.draft, self.field
        trail, last = composition.trail, composition.insertions.last
        settings, typing = self._host.settings, self._host.history + composition.tally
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
            is_writing=bool(last or trail.spaces or trail.typed_from is not None),
            in_flow=self._pace.in_flow,
            typed_from=trail.typed_from,
            picked=trail.picked,
            is_auto_spaced=trail.is_auto_spaced,
            owes_space=trail.owes_space,
            rest_of_phrase=trail.rest_of_phrase,
            spaces=trail.spaces,
            follows_space=bool(last and last.by_space),
            mashed_from=0 if is_ready and field.adds_words else composition.insertions.mashed_from,
            refused=composition.refusals,
            caution=caution(typing),
            relies_on_bar=self._relies_on_bar,
        )
