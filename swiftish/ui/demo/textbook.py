"""The lecture's algorithm, live, under its table of counts."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.widget import Widget

from swiftish.demo.textbook import HIGHEST_ORDER, TextbookSuggester, is_between_tokens
from swiftish.engine import Engine
from swiftish.keyboard.keyboard import Keyboard
from swiftish.ngram.textbook.corpus import Corpus, Lookup
from swiftish.suggest.bar import Bar
from swiftish.ui.actions import COMMON, TYPING, Action, Stroke
from swiftish.ui.app import SwiftishApp
from swiftish.ui.demo.stage import PROJECTOR, Stage
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.parts.preferences import Preferences
from swiftish.ui.parts.tools import Tools
from swiftish.ui.widgets.panel import Panel, Span, clipped, padded
from swiftish.ui.widgets.status import Status

CONTROLS = (
    Action("order", "The next N, from 1 to 5", ("f4",)),
    Action("backoff", "Back-off on or off", ("f6",)),
    Action("copy", "Copy the text", ("ctrl+o",)),
)
_ABOUT_THE_USER = {"typical", "inspector", "forget", "private", "stats"}
_LESSONS = (
    "No context: the commonest token wins every time.",
    "One token of context. Mash Space, and it loops.",
    "Two tokens of context. The loops get longer.",
    "Three tokens of context: it begins to quote.",
    "Four tokens. To run it dry, type “whenever I wish I”.",
)
MOST_ROWS = 10


class Counts(Panel):
    """The contexts that were never seen, then the n-grams of the one that was."""

    lookups: tuple[Lookup, ...] = ()

    def draw(self) -> list[Span]:
        width, height = self.size
        unseen = [lookup for lookup in self.lookups if not lookup.followers]
        found = [lookup for lookup in self.lookups if lookup.followers]
        if found and len(unseen) > max(1, height - 3):
            orders = ", ".join(str(len(context) + 1) for context, _ in unseen)
            lines = [[(clipped(f"Backed off from N = {orders}", width), "$text-error")]]
        else:
            lines = [[(_heading(context, "unseen", width), "$text-error")] for context, _ in unseen]
        for context, followers in found:
            lines += [[(_heading(context, "count", width), "bold")], *_rows(followers, width)]
        return [span for line in lines[:height] for span in [*line, ("\n", "")]]


def _heading(context: tuple[str, ...], outcome: str, width: int) -> str:
    return padded(f"{len(context) + 1}-gram  {' '.join([*context, '_'])}", width - 7) + f"{outcome:>7}"


def _rows(followers: list[tuple[str, int]], width: int) -> list[list[Span]]:
    most = followers[0][1]
    column = min(width // 3, max(7, *(cell_len(word) for word, _ in followers)))
    room = width - column - len(f"{most:,}") - 2
    return [
        [
            (padded(word, column) + " ", "" if rank else "bold $primary"),
            (f"{'▇' * max(1, room * times // most):<{room}}", "dim" if rank else "$primary"),
            (f"{times:>{width - column - room - 1},}", "" if rank else "bold $primary"),
        ]
        for rank, (word, times) in enumerate(followers)
    ]


def textbook_app(engine: Engine, corpus: Corpus, name: str, *, theme: str = "") -> SwiftishApp:
    suggester = TextbookSuggester(engine, corpus)
    actions = (*CONTROLS, *TYPING, *(action for action in COMMON if action.name not in _ABOUT_THE_USER))
    app = SwiftishApp(engine, Keyboard(engine, suggester), actions, theme)
    workspace = app.workspace
    lecture = Lecture(workspace, suggester, name)
    stage = Stage(workspace, lecture.headline, caption_from=PROJECTOR)  # on less, the counts need its rows
    app.parts += [stage, lecture, Preferences(workspace), Tools(workspace)]
    return app


class Lecture(Part):
    """Changes N and back-off, and shows the counts behind the bar. Nothing is sent: Enter clears the text."""

    def __init__(self, workspace: Workspace, suggester: TextbookSuggester, source: str) -> None:
        super().__init__(workspace)
        self.suggester, self.source, self.counts = suggester, source, Counts()

    @property
    def is_dry(self) -> bool:
        return is_between_tokens(self.keyboard.draft) and not self.keyboard.bar.suggestions

    def headline(self) -> tuple[str, str]:
        n, corpus, key = self.suggester.n, self.suggester.corpus, self.keymap.label("backoff")
        caption = _LESSONS[n - 1]
        if n > corpus.order:
            caption = f"These counts go no higher than N = {corpus.order}."
        elif self.is_dry:
            caption = f"Run dry: this context never occurs. {key} backs off."
        return f"N = {n}, back-off {'on' if self.suggester.backs_off else 'off'}", caption

    def compose(self) -> Iterator[Widget]:
        yield self.counts

    def handle(self, stroke: Stroke) -> bool:
        if stroke.action == "enter":
            self.box.load("")
        elif stroke.action not in ("space", ""):
            return super().handle(stroke)
        elif not (stroke.action and self.is_dry):
            self.box.handle(stroke._replace(time=None))  # without the time, quick mashing is never taken for a slip
        return True

    def redraw(self, bar: Bar, status: Status) -> None:
        status.facts = [f"counts from {self.source}", "Enter clears the text"]
        status.keys = [("order", "N"), ("backoff", "Back-off"), ("quit", "Quit"), ("help", "Help")]
        self.counts.lookups = tuple(self.suggester.step(self.keyboard.draft, MOST_ROWS).lookups)
        self.counts.redraw()

    def do_copy(self) -> None:
        self.copy(self.keyboard.draft.text, "the text")

    def do_order(self) -> None:
        self.suggester.n = self.suggester.n % HIGHEST_ORDER + 1
        self.keyboard.refresh()

    def do_backoff(self) -> None:
        self.suggester.backs_off = not self.suggester.backs_off
        self.keyboard.refresh()
