"""The messages sent in this run and, before there are any, a hint."""

from textual.containers import VerticalScroll
from textual.widgets import Static

from swiftish.ui.actions import Keymap
from swiftish.ui.panel import Span, content

SHOWN, LONGEST = 100, 2000  # messages, and characters of each; copying and the scrollback have them whole


class History(VerticalScroll, can_focus=False):
    def add(self, text: str) -> None:
        self.remove_children([*self.query("Hint"), *self.children[:-SHOWN]])
        if len(text) > LONGEST:
            text = f"{text[:LONGEST]}… ({len(text) - LONGEST:,} more characters)"
        self.mount(Static(content((text.rstrip(), "")), classes="sent"))
        self.scroll_end(animate=False)


class Hint(Static):
    """For someone new: as much as there is room for."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self.keymap = keymap

    def on_resize(self) -> None:
        self.update(content(*self._spans()), layout=False)

    def _spans(self) -> list[Span]:
        (width, height), label = self.size, self.keymap.label
        if width < 64 or height < 8:
            brief = [("Space", " takes the highlighted word."), ("Backspace", " takes it back.")]
            rows = [*brief, ("swiftish learn", " reads your mail.")]
            lines = [[(key, "bold $primary"), (f"{does}\n", "")] for key, does in rows]
        else:
            rows = [
                ("Space", "puts in the highlighted word"),
                ("Backspace", "takes it back, and Space then keeps yours"),
                (f"{label('pick_left')}, {label('pick_right')}", "take the left or the right word"),
                ("Enter", "sends the message, and Swiftish learns it"),
            ]
            lines = [
                [("Swiftish", "bold $accent"), (" guesses your next word. Start typing.\n", "")],
                [("\n", "")],
                *([(f"{key:>14}", "bold $primary"), (f"  {does}\n", "")] for key, does in rows),
                [("\n", "")],
                [("swiftish learn", "bold $primary"), ("  teaches it from your mail and chats\n", "")],
            ]
        lines = lines[:height]
        margin = " " * ((width - max((sum(len(text) for text, _ in line) for line in lines), default=0)) // 2)
        return [
            ("\n" * ((height - len(lines)) // 2), ""),
            *(span for line in lines for span in [(margin, ""), *line]),
        ]
