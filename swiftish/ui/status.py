"""The last lines of the screen: how things stand, and the keys to know."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.widgets import Static

from swiftish.ui.panel import Panel, Span, clipped, content


class Notice(Static):
    """Something that has just happened. It takes no room while there is nothing to say."""

    def say(self, text: str, *, is_error: bool = False) -> None:
        if text or self.display:
            self.display = bool(text)
            self.update(content((text, "bold $text-error" if is_error else "$text-accent")))


class Status(Panel):
    """Two lines, or one on a short screen. What does not fit is left out, from the end."""

    badge = ""
    facts: Sequence[str] = ()
    keys: Sequence[tuple[str, str]] = ()  # each with what it does

    def show(self, badge: str, facts: Sequence[str], keys: Sequence[tuple[str, str]]) -> None:
        self.badge, self.facts, self.keys = badge, facts, keys
        self.redraw()

    def draw(self) -> list[Span]:
        width, is_short = self.size.width, self.size.height < 2
        badge = [(f" {self.badge} ", "bold reverse $warning"), (" ", "")] if self.badge else []
        taken = _length(badge) + cell_len(" · ".join(self.facts)) + 2 if is_short else 0
        keys = self._keys(self.keys, width - taken, is_short)
        room = width - _length(badge) - (_length(keys) + 1 if is_short else 0)
        facts = list(self.facts)
        while facts[0 if badge else 1 :] and cell_len(" · ".join(facts)) > room:
            facts.pop()
        state = [*badge, (clipped(" · ".join(facts), max(1, room)), "dim")]
        return [*state, (" " * (width - _length(state + keys)) if is_short else "\n", ""), *keys]

    def _keys(self, keys: Sequence[tuple[str, str]], room: int, is_short: bool) -> list[Span]:
        """The first two always show."""
        spans: list[Span] = []
        for place, (key, title) in enumerate(keys):
            key = key.replace("Ctrl+", "^") if is_short or room < 60 else key
            more = [("  " if spans else "", ""), (key, "bold $primary"), (f" {title}", "")]
            if key and (place < 2 or _length(spans + more) <= room):
                spans += more
        return spans


def _length(spans: list[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)
