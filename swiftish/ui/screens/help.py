"""The keys, as they are bound now."""

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.widgets import Static

from swiftish.ui.actions import OFFER, Keymap
from swiftish.ui.screens.dialogs import Dialog
from swiftish.ui.widgets.panel import KEY, content

_FIXED = {
    "Space": "Put in the highlighted word; with none, a plain space",
    "Backspace": "Straight after that, take it back",
    "Right": "At the end of a line, take the dimmed text",
}
_IN_MESSAGES = {"Enter": "Send; in multi-line mode, start a line", "Up": "In an empty box, earlier messages"}


class Help(Dialog):
    """Lists every key."""

    DEFAULT_CSS = """
    Help #box { width: 78; padding: 0 1; }
    Help Grid { grid-size: 2; grid-columns: 19 1fr; grid-rows: auto; grid-gutter: 0 2; height: auto; }
    Help.-short Grid { grid-columns: 11 1fr; grid-gutter: 0 1; }
    """

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self.keymap = keymap

    def compose(self) -> ComposeResult:
        keymap = self.keymap
        fixed = _FIXED | (_IN_MESSAGES if "send" in keymap.actions else {})
        bound = [
            (", ".join(keymap.labels(name)), action.title)
            for name, action in keymap.actions.items()
            if action not in OFFER
        ]
        with VerticalScroll(id="box") as box:
            box.border_title, box.border_subtitle = "Keys", "↑↓ scroll · Esc closes"
            with Grid():
                for keys, title in [*fixed.items(), *bound]:
                    if keys:
                        yield Static(content((keys, KEY)))
                        yield Static(title)

    def take(self, key: str) -> bool:
        closes = key in ("q", "enter") or self.keymap.by_key.get(key) == "help"
        return super().take("escape" if closes else key)
