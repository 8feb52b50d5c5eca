"""Opening and closing the inspector."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.widget import Widget

from swiftish.suggest.bar import Bar
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.widgets.status import Status

if TYPE_CHECKING:
    from swiftish.ui.widgets.inspector import Inspector


class Inspection(Part):
    """Few people open the inspector, so it is made on first use: at the start only with `open_from` rows or more."""

    def __init__(self, workspace: Workspace, open_from: int | None = None) -> None:
        super().__init__(workspace)
        self._open_from = open_from
        self.inspector: Inspector | None = None

    def compose(self) -> Iterator[Widget]:
        if self._open_from is not None and self.app.size.height >= self._open_from:
            yield self._make()

    def redraw(self, bar: Bar, status: Status) -> None:
        status.keys.append(("inspector", "Why"))
        if self.inspector and self.inspector.display:
            self.inspector.show(self.engine.predictor, bar)

    def do_inspector(self) -> None:
        if self.inspector:
            self.inspector.display = not self.inspector.display
        else:
            self.box.screen.mount(self._make(), before=self.box)

    def _make(self) -> Widget:
        from swiftish.ui.widgets.inspector import Inspector

        self.inspector = Inspector()
        return self.inspector
