"""The statistics screen."""

import asyncio

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.stats.measures import MEASURES, Measure, figures, most_telling
from swiftish.stats.plot import plot
from swiftish.stats.summary import Summary
from swiftish.ui.widgets.panel import Panel, Span, clipped, content, padded
from swiftish.ui.widgets.status import Status, StatusLine

ROOMY = (66, 18)  # columns and rows for everything at once
_TURNS = {"right": 1, "down": 1, "pagedown": 1, "tab": 1, " ": 1, "left": -1, "up": -1, "pageup": -1, "shift+tab": -1}
_CLOSING = ("escape", "q", "enter", "f9", "ctrl+c")


class _View(Panel):
    """One view of the summary."""

    summary: Summary


class Figures(_View):
    """The totals."""

    def draw(self) -> list[Span]:
        spans = [("Your typing", "bold $accent")]
        for title, value in figures(self.summary):
            spans += [("\n" + padded(title, self.size.width - len(value)), ""), (value, "bold $primary")]
        return spans


class Phrases(_View):
    """The phrases that are most the user's own."""

    def draw(self) -> list[Span]:
        (width, height), phrases = self.size, self.summary.phrases
        spans = [("Signature phrases", "bold $accent")]
        margin = max((len(f"{phrase.uses:,}") for phrase in phrases), default=0)
        for phrase in phrases[: height - 1]:
            spans += [(f"\n{phrase.uses:>{margin},}× ", "$primary"), (clipped(phrase.text, width - margin - 2), "")]
        return spans if phrases else [*spans, ("\nNone yet: it takes more writing.", "dim")]


class Chart(_View):
    """One measure, day by day."""

    measure: Measure = MEASURES[0]

    def draw(self) -> list[Span]:
        if not (chart := plot(self.summary.days, self.measure, *self.size)):
            return [(self.measure.title, "bold $accent"), ("\nNothing yet: send a message.", "dim")]
        rows = (span for scale, bars in chart.rows for span in [("\n" + scale, "dim"), (bars, "$primary")])
        return [(chart.title, "bold $accent"), *rows, ("\n" + chart.dates, "dim")]


class StatsScreen(Screen[None]):
    """The figures and the phrases above one plot or, where they would not fit, a page for each."""

    DEFAULT_CSS = """
    StatsScreen { padding: 0 1; overflow: hidden; }
    StatsScreen Panel { height: 1fr; text-wrap: nowrap; text-overflow: clip; }
    StatsScreen.-roomy #top { layout: horizontal; height: 8; margin: 1 0; }
    StatsScreen.-roomy Figures { width: 30; margin-right: 3; }
    StatsScreen Figures { max-width: 40; }
    StatsScreen Phrases { width: 1fr; }
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.figures, self.phrases, self.chart = Figures(), Phrases(), Chart()
        self.top, self.status = Container(self.figures, self.phrases, id="top"), StatusLine()
        self.status.styles.height = 1
        self.measures, self.page = [*MEASURES], 0

    def compose(self) -> ComposeResult:
        yield Static("Counting…", id="waiting")

    def on_mount(self) -> None:
        self.run_worker(self._count())

    async def _count(self) -> None:
        """In a thread, as millions of words take a moment."""
        waiting = self.query_one("#waiting", Static)
        try:
            self.engine.refresh()
            summary = await asyncio.to_thread(Summary.of, self.engine)
        except SwiftishError as error:
            waiting.update(content((str(error), "$text-error")))
            return
        self.figures.summary = self.phrases.summary = self.chart.summary = summary
        first = MEASURES.index(most_telling(summary))
        self.measures = [*MEASURES[first:], *MEASURES[:first]]
        self._turn(0)
        waiting.display = False
        await self.mount(self.top, self.chart, self.status)

    def take(self, key: str) -> bool:
        """Act on a key at once, so that those behind it reach the text box."""
        if key in _CLOSING:
            self.dismiss()
        elif key in _TURNS:
            self._turn(_TURNS[key])
        return True

    def on_resize(self) -> None:
        self._turn(0)

    def on_click(self) -> None:
        self._turn(1)

    def _turn(self, pages: int) -> None:
        is_roomy = self.app.size.width >= ROOMY[0] and self.app.size.height >= ROOMY[1]
        book = [*([] if is_roomy else [self.figures, self.phrases]), *self.measures]
        self.page = (self.page + pages) % len(book)
        shown = book[self.page]
        self.set_class(is_roomy, "-roomy")
        self.figures.display, self.phrases.display = (
            is_roomy or shown is part for part in (self.figures, self.phrases)
        )
        self.top.display = self.figures.display or self.phrases.display
        self.chart.display = isinstance(shown, Measure)
        if isinstance(shown, Measure):
            self.chart.measure = shown
            self.chart.redraw()
        self.status.show(Status(facts=[f"{self.page + 1} of {len(book)}"], keys=[("← →", "More"), ("Esc", "Back")]))
