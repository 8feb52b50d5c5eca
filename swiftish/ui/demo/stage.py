"""What every demo adds to the app: a title, the last key pressed, a caption and its own keys."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Static

from swiftish.engine import Engine
from swiftish.keyboard.commands import ALIASES
from swiftish.ui.actions import label
from swiftish.ui.app import SwiftishApp
from swiftish.ui.history import History
from swiftish.ui.panel import Panel, Span, content, padded
from swiftish.ui.status import Status

PROJECTOR = 15  # rows, the fewest that have room for the inspector too


class Heading(Panel):
    title = key = ""
    presses = 0  # of that key in a row, or mashing would look like nothing at all

    def show_key(self, key: str) -> None:
        name = "Space" if key == " " else key if len(key) == 1 else label(key)
        self.key, self.presses = name, self.presses + 1 if name == self.key else 1

    def draw(self) -> list[Span]:
        cap = f" {self.key}{f' ×{self.presses}' if self.presses > 1 else ''} " if self.key else ""
        return [(padded(self.title, self.size.width - cell_len(cap)), "bold $accent"), (cap, "bold reverse $warning")]


class KeyLine(Status):
    """On a short screen the keys have the line to themselves, as a demo is no use without them."""

    def draw(self) -> list[Span]:
        if self.size.height > 1 or self.badge:
            return super().draw()
        return self._keys(self.keys, self.size.width, True)


class Stage(SwiftishApp):
    CSS: ClassVar = """
    Heading { height: 1; padding: 0 1; }
    #caption { padding: 0 1; text-style: bold; max-height: 2; }
    .-tall Heading { margin-top: 1; }
    TextBox, TextBox:focus { max-height: 25%; }
    """

    def __init__(self, engine: Engine, *, neural: bool | None = None, theme: str = "") -> None:
        super().__init__(engine, neural=neural, theme=theme)
        self.history = History()  # without its hint: the caption says what to do
        self.heading, self.caption, self.status = Heading(), Static(id="caption"), KeyLine()
        self._shown = ""

    def compose(self) -> ComposeResult:
        self.inspector.display = self.size.height >= PROJECTOR
        yield from (self.heading, self.caption)
        yield from super().compose()

    def headline(self) -> tuple[str, str]:
        """The title and the caption."""
        raise NotImplementedError

    async def press(self, key: str, time: float | None = None) -> bool:
        if is_known := await super().press(key, time):
            self.heading.show_key(ALIASES.get(key, key))
        return is_known

    def redraw(self) -> None:
        super().redraw()
        self.heading.title, caption = self.headline()
        self.heading.redraw()
        if caption != self._shown:
            self._shown = caption
            self.caption.update(content((caption, "")))
