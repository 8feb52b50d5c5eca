"""The text box. Selection, undo and the mouse are TextArea's; every key comes through `press`."""

from itertools import pairwise
from typing import ClassVar

import regex
from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding
from textual.document._document import Location, Selection
from textual.document._document_navigator import DocumentNavigator
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea

from swiftish.keyboard.commands import KEYS, PICKS, is_key
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Keyboard
from swiftish.suggest.bar import Edit
from swiftish.ui.document import Lines, Rows, locate, shown

EDITING_KEYS = {binding.key: binding.action for binding in Binding.make_bindings(TextArea.BINDINGS)}
EDITING_KEYS |= {"ctrl+home": "cursor_top", "ctrl+end": "cursor_bottom"}
_GRAPHEME = regex.compile(r"\X|")
_CURSOR, _DIM = Style(reverse=True, dim=False), Style(dim=True)


class TextBox(TextArea, inherit_bindings=False, inherit_css=False):
    """Mirrors a keyboard's draft."""

    COMPONENT_CLASSES: ClassVar = {"text-area--selection"}
    document: Lines
    wrapped_document: Rows

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__(max_checkpoints=1000)
        self.set_reactive(TextArea.cursor_blink, False)  # so that an idle app does nothing
        self.keyboard = keyboard
        self.ghost = ""  # the rest of the guess
        self.guide = 0  # the number of columns to keep within, if any

    def reload(self) -> None:
        """Show the keyboard's new draft."""
        draft = self.keyboard.draft
        self.load_text(draft.text)
        self.move_cursor(locate(draft.text, draft.cursor))

    async def press(self, key: str, time: float | None) -> None:
        """A character, or a key that the keyboard or TextArea knows."""
        keyboard, selected = self.keyboard, not self.selection.is_empty
        if key in ("home", "end") or not is_key(key) or (selected and key in ("left", "right", "backspace")):
            await self.perform(EDITING_KEYS[key])
        elif selected and (key == "escape" or KEYS.get(key) in PICKS):
            self.move_cursor(self.cursor_location)
        else:
            if selected and (len(key) == 1 or key in ("ctrl+space", "ctrl+j") or keyboard.field.multiline):
                self.put("")
                key = "ctrl+space" if key == " " else key  # no guess was on show
            self.catch_up()
            before = keyboard.draft.text
            self.mirror(keyboard.press(key, time), before)

    async def perform(self, action: str) -> None:
        """One of TextArea's own actions."""
        await self.run_action(action)
        moves = action.startswith(("cursor", "select"))
        self.keyboard.follow(self.keyboard.draft.text if moves else self.text, self.cursor_offset)

    def put(self, text: str) -> None:
        """Paste over the selection, as one undo step."""
        start, stop = sorted(map(self._offset, self.selection))
        before = self.keyboard.draft.text
        self.history.checkpoint()
        self.mirror(self.keyboard.paste(text, (start, stop)), before)
        self.history.checkpoint()

    def offer(self, edit: Edit) -> None:
        """Put in words that are the model's own, as those from mashing Space are."""
        before = self.keyboard.draft.text
        self.mirror(self.keyboard.put(edit, Origin.MASHED), before)

    def mirror(self, edit: Edit | None, before: str) -> None:
        """Make the edit that the keyboard has made to the text `before`."""
        if edit:
            start, stop = locate(before, edit.start), locate(before, edit.stop)
            with self.prevent(TextArea.Changed, TextArea.SelectionChanged):  # in a burst they would pile up
                self.replace(edit.text, start, stop, maintain_selection_offset=False)
        draft = self.keyboard.draft
        if not edit or draft.cursor != edit.start + len(edit.text):
            self.move_cursor(locate(draft.text, draft.cursor))

    def catch_up(self) -> bool:
        """Tell the keyboard where the mouse has put the cursor. True if that is news."""
        before = self.keyboard.draft.cursor
        self.keyboard.move(self.cursor_offset)
        return self.keyboard.draft.cursor != before

    def show_ghost(self, ghost: str) -> None:
        if ghost != self.ghost:
            self.ghost = ghost
            self.refresh()

    @property
    def cursor_offset(self) -> int:
        return self._offset(self.cursor_location)

    def _offset(self, location: Location) -> int:
        return self.document.get_index_from_location(location)

    def action_cursor_top(self) -> None:
        self.move_cursor(self.document.start)

    def action_cursor_bottom(self) -> None:
        self.move_cursor(self.document.end)

    def action_paste(self) -> None:
        self.put(self.app.clipboard)

    def get_cursor_right_location(self) -> Location:
        """A whole character as it is seen."""
        row, column = self.cursor_location
        following = _GRAPHEME.match(self.document[row], column)
        return (row, following.end()) if following and following[0] else super().get_cursor_right_location()

    def find_matching_bracket(self, bracket: str, search_from: Location) -> None:
        """Prose needs none, and the search would read the whole text."""

    def _set_document(self, text: str, language: str | None) -> None:
        self.document = Lines(text)
        self.wrapped_document = Rows(self.document, self.wrap_width)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self.selection = Selection()
        self._refresh_size()

    def _on_resize(self) -> None:
        self._rewrap_and_refresh_virtual_size()
        self.scroll_cursor_visible()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        return ScrollView.render_lines(self, crop)  # without TextArea's syntax themes

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        strip = Strip(self._segments(y) if y < self.wrapped_document.height else []).adjust_cell_length(width)
        if 0 < self.guide < width:
            within, edge, beyond = strip.divide([self.guide, self.guide + 1, width])
            if not edge.text.strip() and self._cursor_offset != (self.guide, y):
                edge = Strip([Segment("│", _DIM)], 1)
            strip = Strip.join([within, edge, beyond])
        return strip.apply_style(self.rich_style)

    def _segments(self, y: int) -> list[Segment]:
        index, start, stop = self.wrapped_document.row(y)
        line, comment = self.document[index], self.keyboard.field.comment
        text, spans = line[start:stop], []
        if comment and line.startswith(comment):
            spans.append((0, len(text), _DIM))
        top, bottom = sorted(self.selection)
        if top != bottom and top <= (index, stop) and (index, start) < bottom:
            text += " " * (stop == len(line))  # the newline
            first, last = max(top, (index, start))[1], min(bottom, (index, start + len(text)))[1]
            spans.append((first - start, last - start, self.get_component_rich_style("text-area--selection")))
        if y == self._cursor_offset[1]:
            cursor = self.cursor_location[1] - start
            if self.cursor_location[1] == len(line):
                text = text[:cursor] + (self.ghost or " ")
                spans.append((cursor, len(text), _DIM))
            if self.has_focus and (character := _GRAPHEME.match(text, cursor)):
                spans.append((*character.span(), _CURSOR))
        cuts = sorted({0, len(text), *(end for span in spans for end in span[:2])})
        return [
            Segment(
                shown(text[:right])[len(shown(text[:left])) :],
                sum((style for first, last, style in spans if first <= left < last), Style()),
            )
            for left, right in pairwise(cuts)
        ]
