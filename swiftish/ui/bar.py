"""The three suggestions, each above its key."""

from textual import events
from textual.message import Message

from swiftish.ui.actions import Keymap
from swiftish.ui.panel import Panel, Span, centred

PICKS = ("pick_middle", "pick_left", "pick_right")  # best first
_RANKS = (1, 0, 2)  # left to right
_FRAME = "$frame"


class SuggestionBar(Panel):
    class Picked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self.keymap = keymap
        self.suggestions: tuple[str, ...] = ()
        self.is_armed = False  # whether Space takes the best

    def show(self, suggestions: tuple[str, ...], is_armed: bool) -> None:
        self.suggestions, self.is_armed = suggestions, is_armed
        self.redraw()

    def draw(self) -> list[Span]:
        widths = self._widths()
        words: list[Span] = [("╭" + "┬".join("─" * width for width in widths) + "╮\n│", _FRAME)]
        keys: list[Span] = [("\n╰", _FRAME)]
        for rank, width, corner in zip(_RANKS, widths, "┴┴╯", strict=True):
            word = self.suggestions[rank] if rank < len(self.suggestions) else ""
            is_spaces = self.is_armed and rank == 0
            words += [("".join(centred(word, width)), "bold reverse $primary" if is_spaces else ""), ("│", _FRAME)]
            key = "Space" if is_spaces else self.keymap.label(PICKS[rank]) if word else ""
            before, label, after = centred(key and f" {key} ", width, "─")
            keys += [(before, _FRAME), (label, "bold $primary" if is_spaces else "dim"), (after + corner, _FRAME)]
        return words + keys

    def _widths(self) -> tuple[int, int, int]:
        inner = self.size.width - 4
        return inner // 3, inner - 2 * (inner // 3), inner // 3

    def on_click(self, event: events.Click) -> None:
        left, middle, _ = self._widths()
        self.post_message(self.Picked(PICKS[_RANKS[(event.x > left) + (event.x > left + middle + 1)]]))
