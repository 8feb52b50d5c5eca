"""The last lines of the screen: how things stand, and the keys to know."""

from dataclasses import dataclass, field, replace

from rich.cells import cell_len
from textual.widgets import Static

from swiftish.ui.actions import Keymap
from swiftish.ui.widgets.panel import KEY, Panel, Span, clipped, content


@dataclass
class Status:
    """What the status line is to show. In each list, the most important comes first."""

    badge: str = ""
    facts: list[str] = field(default_factory=list)
    keys: list[tuple[str, str]] = field(default_factory=list)  # an action or its key, and a word for what it does
    keys_first: bool = False  # on a short screen, they have the line to themselves

    def with_labels(self, keymap: Keymap) -> Status:
        return replace(self, keys=[(keymap.label(action), title) for action, title in self.keys])


class Notice(Static):
    """Something that has just happened. It takes no room while there is nothing to say."""

    def say(self, text: str, *, is_error: bool = False) -> None:
        if text or self.display:
            self.display = bool(text)
            span = (text[:1].upper() + text[1:], "bold $text-error") if is_error else (text, "$text-accent")
            self.update(content(span))


class StatusLine(Panel):
    """Two lines, or one on a short screen. What does not fit is left out, from the end."""

    status = Status()

    def show(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self.redraw()

    def draw(self) -> list[Span]:
        status, width, is_short = self.status, self.size.width, self.size.height < 2
        if is_short and status.keys_first and not status.badge:
            return self._keys(width, is_short)
        badge = [(f" {status.badge} ", "bold reverse $warning"), (" ", "")] if status.badge else []
        taken = _length(badge) + cell_len(" · ".join(status.facts)) + 2 if is_short else 0
        keys = self._keys(width - taken, is_short)
        room = width - _length(badge) - (_length(keys) + 1 if is_short else 0)
        facts = list(status.facts)
        while facts[0 if badge else 1 :] and cell_len(" · ".join(facts)) > room:
            facts.pop()
        state = [*badge, (clipped(" · ".join(facts), max(1, room)), "dim")]
        return [*state, (" " * (width - _length(state + keys)) if is_short else "\n", ""), *keys]

    def _keys(self, room: int, is_short: bool) -> list[Span]:
        """The first two always show."""
        spans: list[Span] = []
        for place, (key, title) in enumerate(self.status.keys):
            key = key.replace("Ctrl+", "^") if is_short or room < 60 else key
            more = [("  " if spans else "", ""), (key, KEY), (f" {title}", "")]
            if key and (place < 2 or _length(spans + more) <= room):
                spans += more
        return spans


def _length(spans: list[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)
