"""The text box's lines and rows.

Textual's own break lines at form feeds and the like, which would change a paste or a file, and measure
a whole paragraph several times for each key.
"""

from bisect import bisect_right
from itertools import accumulate, pairwise

from rich.cells import cell_len
from textual.geometry import Offset
from textual.widgets.text_area import Document, EditResult, Location, WrappedDocument

from swiftish.text.display import printable

TAB = 4


class Lines(Document):
    """Only a newline ends a line."""

    def __init__(self, text: str) -> None:
        super().__init__("")
        self.lines[:] = text.split("\n")

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        start, end = min(start, self.end), min(end, self.end)  # cutting the last line asks for more than there is
        (top, left), (bottom, right) = sorted((start, end))
        replaced = self.get_text_range(start, end)
        new = (self.lines[top][:left] + text).split("\n")
        ending = top + len(new) - 1, len(new[-1])
        new[-1] += self.lines[bottom][right:]
        self.lines[top : bottom + 1] = new
        return EditResult(ending, replaced)

    def get_index_from_location(self, location: Location) -> int:
        return sum(map(len, self.lines[: location[0]])) + sum(location)


def locate(text: str, offset: int) -> Location:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def shown(text: str) -> str:
    """A row, or the start of one, as it is drawn."""
    return printable(text).expandtabs(TAB)


def fitting(text: str, width: int) -> int:
    """How many of the first characters fit in this many cells."""
    text = text[: 4 * width]  # a few may have no width
    if (row := text[: width + 1]).isascii() and "\t" not in row:
        return min(len(row), width)
    if cell_len(shown(row[:width])) == width < cell_len(shown(row)):
        return width
    return bisect_right(range(1, len(text) + 1), width, key=lambda length: cell_len(shown(text[:length])))


def row_starts(line: str, width: int, start: int = 0) -> list[int]:
    """Where the second and later rows begin: after a space, if there is one.

    >>> row_starts("one two three", 8)
    [8]
    """
    starts = []
    while width and (stop := start + max(1, fitting(line[start : start + 4 * width], width))) < len(line):
        start = line.rfind(" ", start, stop + 1) + 1 or stop  # a space may hang in the cursor's column
        starts.append(start)
    return starts


class Rows(WrappedDocument):
    """Soft wrapping that keeps the rows before an edit."""

    def __init__(self, document: Lines, width: int) -> None:
        self._columns, self._starts = width, list[list[int]]()  # for each line, its `row_starts`
        super().__init__(document, width)

    def wrap(self, width: int, tab_width: int | None = None) -> None:
        if width != self._columns or not self._starts:
            self._columns = width
            self._starts = [row_starts(line, width) for line in self.document.lines]
            self._count()

    def wrap_range(self, start: Location, old_end: Location, new_end: Location) -> None:
        # After an undo of several edits the ends are only bounds, so the old one is worked out from the line count.
        lines, offsets = self.document.lines, self._starts
        growth, (top, column) = len(lines) - len(offsets), start
        stop = min(len(lines), max(top, new_end[0], top + growth) + 1)
        old = offsets[top : stop - growth]
        kept = old[0][: max(0, bisect_right(old[0], column) - 2)]
        new = [kept + row_starts(lines[top], self._columns, kept[-1] if kept else 0)]
        new += [row_starts(line, self._columns) for line in lines[top + 1 : stop]]
        offsets[top : stop - growth] = new
        if list(map(len, new)) != list(map(len, old)):
            self._count()

    def _count(self) -> None:
        self._tops = list(accumulate([len(starts) + 1 for starts in self._starts], initial=0))

    @property
    def height(self) -> int:
        return self._tops[-1]

    def row(self, y: int) -> tuple[int, int, int]:
        """The line that a row is part of, and the columns at which it starts and stops."""
        index = bisect_right(self._tops, y) - 1
        starts, section = self._starts[index], y - self._tops[index]
        stop = starts[section] if section < len(starts) else len(self.document[index])
        return index, starts[section - 1] if section else 0, stop

    def get_offsets(self, line_index: int) -> list[int]:
        return self._starts[line_index]

    def get_sections(self, line_index: int) -> list[str]:
        line, starts = self.document[line_index], self._starts[line_index]
        return [printable(line[start:stop]) for start, stop in pairwise([0, *starts, len(line)])]

    def location_to_offset(self, location: Location) -> Offset:
        index, column = min(location, self.document.end)  # in the middle of an undo it may be past the end
        y = self._tops[index] + bisect_right(self._starts[index], column)
        return Offset(cell_len(shown(self.document[index][self.row(y)[1] : column])), y)

    def offset_to_location(self, offset: Offset) -> Location:
        y = max(0, min(offset.y, self.height - 1))
        index, start, stop = self.row(y)
        stop -= y + 1 < self._tops[index + 1]  # the end of a wrapped row is the start of the next
        return index, start + fitting(self.document[index][start:stop], max(0, offset.x))
