"""The keys, as they are bound now."""

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.widgets import Static

from swiftish.ui.dialogs import Dialog
from swiftish.ui.panel import content

_FIXED = {
    "Space": "Put in the highlighted word; with none, a plain space",
    "Backspace": "Straight after that, take it back",
    "Right": "At the end, take the dimmed letters",
}


class Help(Dialog):
    DEFAULT_CSS = """
    Help #box { width: 78; padding: 0 1; }
    Help Grid { grid-size: 2; grid-columns: 19 1fr; grid-rows: auto; grid-gutter: 0 2; height: auto; }
    Help.-short Grid { grid-columns: 11 1fr; grid-gutter: 0 1; }
    """

    def compose(self) -> ComposeResult:
        keymap = self.app.keymap
        bound = [(", ".join(keymap.labels(name)), action.title) for name, action in keymap.actions.items()]
        with VerticalScroll(id="box") as box:
            box.border_title, box.border_subtitle = "Keys", "↑↓ scroll · Esc closes"
            with Grid():
                for keys, title in [*(_FIXED | self.app.FIXED_KEYS).items(), *bound]:
                    if keys:
                        yield Static(content((keys, "bold $primary")))
                        yield Static(title)

    def take(self, key: str) -> bool:
        action = self.app.keymap.by_key.get(key)
        return super().take("escape" if key in ("q", "enter") or (action and action.name == "help") else key)
