"""How the text box is drawn: its text, the selection, the cursor and the dimmed guess."""

from itertools import pairwise
from typing import ClassVar

import regex
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Location

from swiftish.ui.document import row_starts, shown
from swiftish.ui.internals import ProseArea

GRAPHEME = regex.compile(r"\X|")
_CURSOR, _DIM = Style(reverse=True, dim=False), Style(dim=True)


class ProseView(ProseArea, inherit_css=False):
    """Draws prose, without the work that TextArea does for code."""

    COMPONENT_CLASSES: ClassVar = {"text-area--selection"}

    def __init__(self) -> None:
        self.ghost = ""  # the dimmed text after the cursor
        self._ghost_rows = [""]
        self._rows_shown = 0
        self.guide = 0  # the number of columns to keep within, if any
        super().__init__(max_checkpoints=1000)
        self.set_reactive(TextArea.cursor_blink, False)  # so that an idle app does nothing

    @property
    def comment(self) -> str:
        """Lines that start with this are dimmed."""
        return ""

    @property
    def wrap_width(self) -> int:
        return min(super().wrap_width, self.guide or super().wrap_width)

    def show_ghost(self, ghost: str) -> None:
        """What does not fit runs on below the last line. Elsewhere it would hide text, and ends in an ellipsis."""
        (x, y), height = self.cursor_cell, self.wrapped_document.height
        line = "x" * x + ghost.replace("\n", "↵")  # the row so far is one word, so that it stays where it is
        starts = row_starts(line, self.wrap_width) if ghost else []
        rows = [line[start:stop] for start, stop in pairwise([x, *(max(x + 1, each) for each in starts), len(line)])]
        if y + 1 < height and rows[1:]:
            rows = [rows[0].rstrip() + "…"]
        # The box does not shrink with the guess, or the text would jump up and down.
        needed = max(self._rows_shown, y + len(rows)) if rows[1:] else self._rows_shown * (self.document.end != (0, 0))
        if (rows, needed) != (self._ghost_rows, self._rows_shown):
            self.refresh(layout=needed != self._rows_shown)
        self.ghost, self._ghost_rows, self._rows_shown = ghost, rows, needed

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(self._rows_shown, super().get_content_height(container, viewport, width))

    def find_matching_bracket(self, bracket: str, search_from: Location) -> None:
        """Prose needs none, and the search would read the whole text."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return ScrollView.render_lines(self, crop)  # without TextArea's syntax themes

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if y < self.wrapped_document.height:
            segments = self._segments(y)
        else:
            segments = [Segment(shown(row), _DIM) for row in self._ghost_rows[y - self.cursor_cell[1] :][:1]]
        strip = Strip(segments).adjust_cell_length(width)
        if 0 < self.guide < width:
            within, edge, beyond = strip.divide([self.guide, self.guide + 1, width])
            if not edge.text.strip() and self.cursor_cell != (self.guide, y):
                edge = Strip([Segment("│", _DIM)], 1)
            strip = Strip.join([within, edge, beyond])
        return strip.apply_style(self.rich_style)

    def _segments(self, y: int) -> list[Segment]:
        index, start, stop = self.wrapped_document.row(y)
        line = self.document[index]
        text, spans = line[start:stop], []
        if self.comment and line.startswith(self.comment):
            spans.append((0, len(text), _DIM))
        top, bottom = sorted(self.selection)
        if top != bottom and top <= (index, stop) and (index, start) < bottom:
            text += " " * (stop == len(line))  # the newline
            first, last = max(top, (index, start))[1], min(bottom, (index, start + len(text)))[1]
            spans.append((first - start, last - start, self.get_component_rich_style("text-area--selection")))
        if y == self.cursor_cell[1]:
            cursor = self.cursor_location[1] - start
            if self.cursor_location[1] == len(line):
                text = text[:cursor] + (self._ghost_rows[0] or " ")
                spans.append((cursor, len(text), _DIM))
            if self.has_focus and (character := GRAPHEME.match(text, cursor)):
                spans.append((*character.span(), _CURSOR))
        cuts = sorted({0, len(text), *(end for span in spans for end in span[:2])})
        return [
            Segment(
                shown(text[:right])[len(shown(text[:left])) :],
                sum((style for first, last, style in spans if first <= left < last), Style()),
            )
            for left, right in pairwise(cuts)
        ]
