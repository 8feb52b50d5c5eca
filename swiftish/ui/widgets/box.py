"""The text box. The keyboard makes the edits; selection, undo and the mouse are TextArea's."""

from textual.actions import parse
from textual.binding import Binding
from textual.widgets import TextArea
from textual.widgets.text_area import Location

from swiftish.keyboard.commands import KEYS, PICKS, Command
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Keyboard
from swiftish.suggest.bar import Edit
from swiftish.ui.actions import Stroke, name_of
from swiftish.ui.document import locate
from swiftish.ui.widgets.prose import GRAPHEME, ProseView

FIXED_KEYS = {  # and their actions, where the keymap has none
    **{binding.key: binding.action for binding in Binding.make_bindings(TextArea.BINDINGS)},
    **{"ctrl+home": "cursor_top", "ctrl+end": "cursor_bottom", "ctrl+k": "kill_line", "super+c": "copy_selection"},
    **{key: name_of(command) for key, command in KEYS.items() if command != Command.SEND},
}
_COMMANDS: dict[str, Command | str] = {name_of(command): command for command in Command} | {"insert_tab": "\t"}
_ON_A_SELECTION: dict[Command | str, str] = {  # TextArea's actions, which do to it what people expect
    Command.LEFT: "cursor_left",
    Command.RIGHT: "cursor_right",
    Command.WORD_RIGHT: "cursor_word_right",
    Command.BACKSPACE: "delete_left",
}


class TextBox(ProseView):
    """Mirrors a keyboard's draft."""

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__()
        self.keyboard = keyboard

    @property
    def comment(self) -> str:
        return self.keyboard.field.comment

    @property
    def cursor_offset(self) -> int:
        return self.document.get_index_from_location(self.cursor_location)

    def load(self, text: str, origins: Origin | bytes = Origin.OLD, *, private: bool = False) -> None:
        """Start on a new draft."""
        self.keyboard.load(text, origins, private=private)
        self.reload()

    def reload(self) -> None:
        """Show the keyboard's new draft, with nothing to undo."""
        draft = self.keyboard.draft
        self.load_text(draft.text)
        self.move_cursor(locate(draft.text, draft.cursor))

    def go_to(self, line: int, column: int) -> None:
        """Both count from 1, and may be past the end."""
        row = min(max(0, line - 1), self.document.line_count - 1)
        self.move_cursor((row, min(max(0, column - 1), len(self.document[row]))))
        self.catch_up()

    def handle(self, stroke: Stroke) -> None:
        """Type a character, or carry out a command of the keyboard's or an action of TextArea's."""
        if not (command := _COMMANDS.get(stroke.action) if stroke.action else stroke.key):
            self._perform(stroke.action)
        elif self.selection.is_empty:
            self._run(command, stroke)
        elif command in _ON_A_SELECTION:
            self._perform(_ON_A_SELECTION[command])
        elif command == Command.KEEP or command in PICKS:
            self.move_cursor(self.cursor_location)
        elif command in (Command.HOME, Command.END, Command.SEND) or self._sends(command):
            self._run(command, stroke)
        else:
            self.put("")
            self._run(Command.PLAIN_SPACE if command == Command.SPACE else command, stroke)  # no guess was on show

    def put(self, text: str) -> None:
        """Paste over the selection, as one undo step."""
        start, stop = sorted(map(self.document.get_index_from_location, self.selection))
        before = self.keyboard.draft.text
        self.history.checkpoint()
        self._mirror(self.keyboard.paste(text, (start, stop)), before)
        self.history.checkpoint()

    def offer(self, edit: Edit) -> None:
        """Put in words that are the model's own, as those from mashing Space are."""
        before = self.keyboard.draft.text
        self._mirror(self.keyboard.put(edit, Origin.MASHED), before)

    def catch_up(self) -> bool:
        """Tell the keyboard where the mouse has put the cursor. True if that is news."""
        before = self.keyboard.draft.cursor
        self.keyboard.move(self.cursor_offset)
        return self.keyboard.draft.cursor != before

    def _sends(self, command: Command | str) -> bool:
        return command == Command.ENTER and not self.keyboard.field.multiline

    def _run(self, command: Command | str, stroke: Stroke) -> None:
        self.catch_up()
        keyboard, draft, before = self.keyboard, self.keyboard.draft, self.keyboard.draft.text
        if stroke.key and isinstance(command, Command):  # the keyboard knows where Tab indents
            edit = keyboard.press(stroke.key, stroke.time, {stroke.key: command})
        else:
            edit = keyboard.run(command, stroke.time)
        if keyboard.draft is draft:
            self._mirror(edit, before)
        else:
            self.reload()

    def _perform(self, action: str) -> None:
        _, name, arguments = parse(action)
        getattr(self, f"action_{name}")(*arguments)
        moves = name.startswith(("cursor", "select"))
        self.keyboard.follow(self.keyboard.draft.text if moves else self.text, self.cursor_offset)

    def _mirror(self, edit: Edit | None, before: str) -> None:
        """Make the edit that the keyboard has made to the text `before`."""
        if edit:
            start = locate(before, edit.start)
            stop = locate(before, edit.stop) if edit.stop > edit.start else start
            with self.prevent(TextArea.Changed, TextArea.SelectionChanged):  # in a burst they would pile up
                self.replace(edit.text, start, stop, maintain_selection_offset=False)
        draft = self.keyboard.draft
        if not edit or draft.cursor != edit.start + len(edit.text):
            self.move_cursor(locate(draft.text, draft.cursor))

    # TextArea's actions

    def action_cursor_top(self) -> None:
        self.move_cursor(self.document.start)

    def action_cursor_bottom(self) -> None:
        self.move_cursor(self.document.end)

    def action_delete_word(self) -> None:
        self.action_delete_word_left()

    def action_kill_line(self) -> None:
        """To the end of the line, or there the line break. TextArea's own is a coroutine, and a key could pass it."""
        if self.cursor_at_end_of_line:
            self.action_delete_right()
        else:
            self.action_delete_to_end_of_line()

    def action_paste(self) -> None:
        self.put(self.app.clipboard)

    def get_cursor_right_location(self) -> Location:
        """A whole character as it is seen."""
        row, column = self.cursor_location
        following = GRAPHEME.match(self.document[row], column)
        return (row, following.end()) if following and following[0] else super().get_cursor_right_location()
