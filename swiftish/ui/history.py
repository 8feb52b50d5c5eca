"""The messages sent in this run and, before there are any, a hint."""

from textual.containers import VerticalScroll
from textual.widgets import Static

from swiftish.ui.actions import Keymap
from swiftish.ui.panel import Panel, Span, content

_KEY = "bold $primary"
SHOWN, LONGEST = 100, 2000  # messages, and characters of each; copying and the scrollback have them whole


class History(VerticalScroll, can_focus=False):
    def add(self, text: str) -> None:
        self.remove_children([*self.query("Hint"), *self.children[:-SHOWN]])
        if len(text) > LONGEST:
            text = f"{text[:LONGEST]}… ({len(text) - LONGEST:,} more characters)"
        self.mount(Static(content((text.rstrip(), "")), classes="sent"))
        self.scroll_end(animate=False)


class Hint(Panel):
    """What a newcomer needs, as far as there is room for it. Later, only the name."""

    def __init__(self, keymap: Keymap, *, is_new: bool = True) -> None:
        super().__init__()
        self.keymap, self.is_new = keymap, is_new

    def draw(self) -> list[Span]:
        width, height = self.size
        lines = self._lines(is_roomy=width >= 64 and height >= 8)[:height]
        margin = " " * ((width - max((sum(len(text) for text, _ in line) for line in lines), default=0)) // 2)
        spans = (span for line in lines for span in [(margin, ""), *line, ("\n", "")])
        return [("\n" * ((height - len(lines)) // 2), ""), *spans]

    def _lines(self, *, is_roomy: bool) -> list[list[Span]]:
        name, label = ("Swiftish", "bold $accent"), self.keymap.label
        if not self.is_new:
            return [[name, (" · Up recalls a message", "dim")]]
        if not is_roomy:
            brief = {
                "Space": "takes the highlighted word.",
                "Backspace": "takes it back.",
                "swiftish learn": "reads your archives.",
            }
            return [[(key, _KEY), (f" {does}", "")] for key, does in brief.items()]
        keys = {
            "Space": "puts in the highlighted word",
            "Backspace": "takes it back, and Space then keeps yours",
            f"{label('pick_left')}, {label('pick_right')}": "take the left or the right word",
            "Enter": "sends the message, and Swiftish learns it",
            "": "",
            "swiftish learn": "in a shell, teaches it your mail and chats",
        }
        rows = ([(f"{key:>14}", _KEY), (f"  {does}", "")] for key, does in keys.items())
        return [[name, (" guesses your next word. Start typing.", "")], [], *rows]
