"""What every demo adds to the app: a title, the last key pressed and a caption."""

from collections.abc import Callable, Iterator

from rich.cells import cell_len
from textual.widget import Widget
from textual.widgets import Static

from swiftish.suggest.bar import Bar
from swiftish.ui.actions import Stroke, label
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.widgets.panel import Panel, Span, content, padded
from swiftish.ui.widgets.status import Status

PROJECTOR = 15  # rows, the fewest that have room for the inspector too


class Heading(Panel):
    """The title, and the last key in a cap."""

    title = key = ""
    presses = 0  # of that key in a row, or mashing would look like nothing at all

    def draw(self) -> list[Span]:
        cap = f" {self.key}{f' ×{self.presses}' if self.presses > 1 else ''} " if self.key else ""
        return [(padded(self.title, self.size.width - cell_len(cap)), "bold $accent"), (cap, "bold reverse $warning")]


class Stage(Part):
    """Shows the title and the caption that `headline` gives. The caption needs `caption_from` rows."""

    def __init__(self, workspace: Workspace, headline: Callable[[], tuple[str, str]], caption_from: int = 0) -> None:
        super().__init__(workspace)
        self.heading, self.caption = Heading(), Static(id="caption")
        self._headline, self._caption_from, self._shown = headline, caption_from, ""
        self.box.add_class("-staged")

    def compose(self) -> Iterator[Widget]:
        yield from (self.heading, self.caption)

    def handle(self, stroke: Stroke) -> bool:
        heading, key = self.heading, label(stroke.key)
        heading.key, heading.presses = key, heading.presses + 1 if key == heading.key else 1
        return False

    def redraw(self, bar: Bar, status: Status) -> None:
        status.keys_first = True  # a demo is no use without them
        self.heading.title, caption = self._headline()
        self.heading.redraw()
        self.caption.display = self.app.size.height >= self._caption_from
        if caption != self._shown:
            self._shown = caption
            self.caption.update(content((caption, "")))
