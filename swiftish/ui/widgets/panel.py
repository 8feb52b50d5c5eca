"""A widget that shows a few styled lines."""

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.widget import Widget

from swiftish.text.display import printable

Span = tuple[str, str]  # text, which is never read as markup, and its style
KEY = "bold $primary"  # the style of a key's name


class Panel(Widget):
    """Repaints only when its content changes, and never asks for a new layout."""

    _spans: list[Span] | None = None  # as last rendered

    def draw(self) -> list[Span]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._spans is not None and self.draw() != self._spans:
            self.refresh()

    def render(self) -> Content:
        self._spans = self.draw()
        return content(*self._spans)


def content(*spans: Span) -> Content:
    return Content.assemble(*((printable(text), style) for text, style in spans))


def clipped(text: str, width: int) -> str:
    """On one line, and within this many cells."""
    text = printable(text[: 4 * width + 4]).replace("\n", "↵").replace("\t", " ")
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def padded(text: str, width: int) -> str:
    return set_cell_size(clipped(text, width), width)


def centred(text: str, width: int, fill: str = " ") -> tuple[str, str, str]:
    text = clipped(text, width)
    spare = width - cell_len(text)
    return fill * (spare // 2), text, fill * (spare - spare // 2)
