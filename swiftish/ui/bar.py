"""The three suggestions, each above its key."""

from rich.cells import cell_len
from textual import events
from textual.message import Message

from swiftish.ui.actions import Keymap
from swiftish.ui.panel import Panel, Span, centred, clipped

PICKS = ("pick_middle", "pick_left", "pick_right")  # best first
_RANKS = (1, 0, 2)  # left to right
_NARROWEST = len(" Space ")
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
        for rank, word, width, corner in zip(_RANKS, self._words(), widths, "┴┴╯", strict=True):
            word = clipped(word[::-1], width)[::-1] if rank else word  # beside the best, it is the ending that differs
            is_spaces = self.is_armed and rank == 0
            words += [("".join(centred(word, width)), "bold reverse $primary" if is_spaces else ""), ("│", _FRAME)]
            labels = ["Space"] if is_spaces else self.keymap.labels(PICKS[rank]) if word else []
            before, label, after = centred(
                next((f" {key} " for key in labels if len(key) + 2 <= width), ""), width, "─"
            )
            keys += [(before, _FRAME), (label, "bold $primary" if is_spaces else "dim"), (after + corner, _FRAME)]
        return words + keys

    def _words(self) -> list[str]:
        return [self.suggestions[rank] if rank < len(self.suggestions) else "" for rank in _RANKS]

    def _widths(self) -> tuple[int, int, int]:
        """Equal, unless a word needs more. If they cannot all fit, the best one comes first."""
        inner = self.size.width - 4
        left, middle, right = (max(_NARROWEST, cell_len(word)) for word in self._words())
        if max(left, middle, right) <= inner // 3 or inner < 3 * _NARROWEST:
            left = right = inner // 3
        elif (spare := inner - left - middle - right) >= 0:
            left, right = left + spare // 3, right + spare // 3
        else:
            sides = max(2 * _NARROWEST, inner - middle)
            left = min(left, max(sides // 2, sides - right))
            right = sides - left
        return left, inner - left - right, right

    def on_click(self, event: events.Click) -> None:
        left, middle, _ = self._widths()
        self.post_message(self.Picked(PICKS[_RANKS[(event.x > left) + (event.x > left + middle + 1)]]))
