"""What the first screen says."""

from swiftish.ui.actions import Keymap
from swiftish.ui.widgets.panel import KEY, Panel, Span

_NAME = ("Swiftish", "bold $accent")


class Hint(Panel):
    """What a newcomer needs, as far as there is room for it. Later, only what is easy to forget.

    With `once`, a message goes to the program that asked for it.
    """

    def __init__(self, keymap: Keymap, *, is_new: bool = True, once: bool = False) -> None:
        super().__init__()
        self.keymap, self.is_new, self.once = keymap, is_new, once

    def draw(self) -> list[Span]:
        width, height = self.size
        whole = self._whole() if self.is_new and width >= 66 else []
        lines = whole if 0 < len(whole) <= height else self._brief(is_wide=width >= 66)[:height]
        margin = " " * ((width - max((sum(len(text) for text, _ in line) for line in lines), default=0)) // 2)
        spans = (span for line in lines for span in [(margin, ""), *line, ("\n", "")])
        return [("\n" * ((height - len(lines)) // 2), ""), *spans]

    def _whole(self) -> list[list[Span]]:
        label = self.keymap.label
        keys = {
            "Space": "puts in the highlighted word",
            "Mashing Space": "writes your typical sentence",
            "Backspace": "takes a word back, and Space then keeps yours",
            f"{label('pick_left')}, {label('pick_right')}": "take the word left or right of it",
            "Enter": "prints the message, and quits" if self.once else "moves the message up here, and learns it",
            **({} if self.once else {label("copy"): "copies it; quitting leaves it in your terminal"}),
            "swiftish learn": "in a shell, teaches it your mail and chats",
        }
        rows = ([(f"{key:>14}", KEY), (f"  {does}", "")] for key, does in keys.items())
        return [[_NAME, (" guesses your next word. Start typing.", "")], [], *rows]

    def _brief(self, *, is_wide: bool) -> list[list[Span]]:
        copy, closes = self.keymap.label("copy"), self.keymap.label("keep")
        if self.once:
            enter = [("Enter", KEY), (" prints it; ", ""), (closes, KEY), (" closes.", "")]
        elif is_wide:
            enter = [("Enter", KEY), (" moves a message up here, and ", ""), (copy, KEY), (" copies it.", "")]
        else:
            enter = [("Enter", KEY), (" moves it here; ", ""), (copy, KEY), (" copies.", "")]
        mash = [("Mash Space", KEY), (" for your typical sentence.", "")]
        if not self.is_new:
            return [mash, enter, [("Up", KEY), (" recalls an earlier message.", "")]]
        space = [("Space", KEY), (" takes the highlighted word.", "")]
        learn = [("swiftish learn", KEY), (" reads your archives.", "")]
        return [mash, enter, space, [("Backspace", KEY), (" takes a word back.", "")], learn]
