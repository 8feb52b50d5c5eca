"""The suggestions, each above its key."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from rich.cells import cell_len
from textual import events
from textual.message import Message

from swiftish.keyboard.commands import LEFT_TO_RIGHT, PICKS
from swiftish.ui.actions import Keymap, name_of
from swiftish.ui.widgets.panel import KEY, Panel, Span, centred, clipped

FEWEST = 3  # slots
_NARROWEST = len(" Space ")
_COLUMNS_A_SLOT = 11  # nine words in ten fit
_FRAME = "$frame"


def room_in(width: int) -> int:
    """How many slots a screen of this width has room for."""
    return max(FEWEST, (width - 1) // _COLUMNS_A_SLOT)


class SuggestionBar(Panel):
    """A row of slots. The best word is the second from the left, and is highlighted while Space takes it."""

    @dataclass
    class Picked(Message):
        """A slot has been clicked."""

        action: str

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self.keymap = keymap
        self.show(())

    def show(
        self, words: tuple[str, ...], slots: int = FEWEST, *, is_armed: bool = False, tab_picks: bool = True
    ) -> None:
        """`words` come best first."""
        self.suggestions, self.is_armed, self._tab_picks = words, is_armed, tab_picks
        self._slots = {rank: words[rank] if rank < len(words) else "" for rank in LEFT_TO_RIGHT[:slots]}
        self.redraw()

    def draw(self) -> list[Span]:
        widths = self._widths()
        words: list[Span] = [("╭" + "┬".join("─" * width for width in widths) + "╮\n│", _FRAME)]
        keys: list[Span] = [("\n╰", _FRAME)]
        corners = "┴" * (len(widths) - 1) + "╯"
        for (rank, word), width, corner in zip(self._slots.items(), widths, corners, strict=True):
            is_spaces = self.is_armed and rank == 0
            shown = "".join(centred(_fitted(word, width, self._slots[0] if rank else ""), width))
            words += [(shown, "bold reverse $primary" if is_spaces else ""), ("│", _FRAME)]
            labels = ["Space"] if is_spaces else self._labels(rank) if word else []
            fitting = next((f" {key} " for key in labels if len(key) + 2 <= width), "")
            before, label, after = centred(fitting, width, "─")
            keys += [(before, _FRAME), (label, KEY if is_spaces else "dim"), (after + corner, _FRAME)]
        return words + keys

    def on_click(self, event: events.Click) -> None:
        edges = list(accumulate(width + 1 for width in self._widths()))
        self.post_message(self.Picked(name_of(PICKS[LEFT_TO_RIGHT[bisect_right(edges[:-1], event.x)]])))

    def _labels(self, rank: int) -> list[str]:
        """With more than three slots the F keys come first, as they stand in the same order."""
        labels = [key for key in self.keymap.labels(name_of(PICKS[rank])) if self._tab_picks or key != "Tab"]
        return labels if len(self._slots) == FEWEST else labels[::-1]

    def _widths(self) -> list[int]:
        """Equal, unless a word needs more. If they cannot all fit, the best one comes first."""
        count = len(self._slots)
        inner = self.size.width - count - 1
        widths = [max(_NARROWEST, cell_len(word)) for word in self._slots.values()]
        best = LEFT_TO_RIGHT.index(0)
        if max(widths) <= inner // count or inner < count * _NARROWEST:
            widths = [inner // count] * count
        elif (spare := inner - sum(widths)) >= 0:
            widths = [width + spare // count for width in widths]
        else:
            room = max((count - 1) * _NARROWEST, inner - widths[best])
            others = sorted((place for place in range(count) if place != best), key=widths.__getitem__)
            for served, place in enumerate(others):  # the shortest first, each up to an equal share of what is left
                widths[place] = min(widths[place], room // (len(others) - served))
                room -= widths[place]
        widths[best] += inner - sum(widths)
        return widths


def _fitted(word: str, width: int, best: str) -> str:
    """A word that starts as the best one does keeps its ending, since that is what differs."""
    return clipped(word[::-1], width)[::-1] if best[:3] == word[:3] else word
