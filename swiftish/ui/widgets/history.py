"""The messages sent in this run."""

from textual.containers import VerticalScroll
from textual.widgets import Static

from swiftish.ui.widgets.panel import content

SHOWN, LONGEST = 100, 2000  # messages, and characters of each; copying and the scrollback have them whole


class History(VerticalScroll, can_focus=False):
    """Stands above the text box. The first message takes the hint's place."""

    def add(self, text: str) -> None:
        self.remove_children([*self.query("Hint"), *self.children[:-SHOWN]])
        if len(text) > LONGEST:
            text = f"{text[:LONGEST]}… ({len(text) - LONGEST:,} more characters)"
        self.mount(Static(content((text.rstrip(), "")), classes="sent"))
        self.scroll_end(animate=False)
