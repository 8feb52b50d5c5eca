"""The main screen, without the work that Textual would do twice at the start."""

from textual import events
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

SHORT = 18  # below this many rows, borders and margins go


class Page(Screen[None]):
    def __init__(self, height: int) -> None:
        super().__init__(id="_default", classes="-short" if height < SHORT else "-tall")

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # the first time, its styles are new
            event.refresh_styles = False

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:
            super()._screen_resized(size)

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """It has neither toasts nor tooltips."""
