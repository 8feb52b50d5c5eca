"""The app, typing the tour by itself."""

from collections.abc import Callable, Iterator

from textual.timer import Timer

from swiftish.demo import tour as script
from swiftish.demo.personas import opening
from swiftish.demo.tour import LETTER, READING
from swiftish.engine import Engine
from swiftish.personal.tally import Tally
from swiftish.suggest.bar import Bar
from swiftish.ui.actions import COMMON, MESSAGES, TYPING, Action, Stroke
from swiftish.ui.app import SwiftishApp
from swiftish.ui.assembly import common_parts
from swiftish.ui.demo.stage import PROJECTOR, Stage
from swiftish.ui.parts.composer import Composer
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.parts.transformer import Transformer
from swiftish.ui.widgets.status import Status

CONTROLS = (
    Action("pause", "Pause or play the tour", ("f6",)),
    Action("step", "One step of the tour", ("f4", "pagedown")),  # which is what a presenter's remote sends
    Action("reset", "The tour from its start", ("ctrl+r",)),
)
BEGINNING, ENDING = "It guesses your next word. Watch the bar.", "Space wrote every word of that. Now it is your turn."


def tour_app(
    engine: Engine, persona: str, *, has_clock: bool = True, neural: bool | None = None, theme: str = ""
) -> SwiftishApp:
    """Its engine must not save, so that a reset can make it unlearn the tour."""
    app = SwiftishApp(engine, engine.keyboard(), (*CONTROLS, *TYPING, *MESSAGES, *COMMON), theme)
    workspace = app.workspace
    tour = Tour(workspace, persona, app.press, has_clock=has_clock)
    common = common_parts(workspace, Transformer(workspace, neural), inspector_from=PROJECTOR)
    app.parts += [tour, tour.stage, tour.composer, *common]
    return app


class Tour(Part):
    """Presses the tour's keys with `press`. Without a clock it waits for `advance`, as a recording needs."""

    def __init__(self, workspace: Workspace, persona: str, press: Callable[[str], object], *, has_clock: bool) -> None:
        super().__init__(workspace)
        self.stage, self.composer = Stage(workspace, self.headline), Composer(workspace, hint=False)
        self.scenes, self.playing = script.scenes(opening(persona)), True
        self._press, self._has_clock, self._is_pressing = press, has_clock, False
        self._timer: Timer | None = None
        self._strokes: Iterator[script.Stroke]
        self._left_at: tuple[str, int, object] | None  # the state after the tour's last key
        self._rewind()

    @property
    def is_over(self) -> bool:
        return self.scene == len(self.scenes)

    def headline(self) -> tuple[str, str]:
        if not 0 <= self.scene < len(self.scenes):
            title = "Swiftish" if self.scene < 0 else "The end"
        else:
            title = f"{self.scene + 1}/{len(self.scenes)} {self.scenes[self.scene].title}"
        return title if self.playing or self.is_over else f"{title} (paused)", self._caption

    def advance(self) -> float:
        """Press the tour's next key. Returns the seconds that it should be left on show."""
        if self.is_over:
            return READING
        if self._left_at not in (None, self._state()):  # the user has typed, so this scene starts again
            self._enter(self.scene)
        while not (stroke := next(self._strokes, None)):
            self._enter(self.scene + 1)
            if self.is_over:
                return READING
        self._is_pressing = True
        self._press(stroke.key)
        self._is_pressing, self._caption, self._left_at = False, stroke.caption, self._state()
        return stroke.pause

    def start(self) -> None:
        self._wait(READING)

    def handle(self, stroke: Stroke) -> bool:
        """The user's own typing takes over from the tour's."""
        if super().handle(stroke):
            return True
        if not self._is_pressing and stroke.action != "inspector":
            self._play(False)
        return False

    def redraw(self, bar: Bar, status: Status) -> None:
        pause = "Pause" if self.playing else "Play"
        status.keys = [("pause", pause), ("step", "Step"), ("reset", "Reset"), ("quit", "Quit"), ("help", "Help")]
        if not self.is_over:
            status.facts = ["Type at any time to take over."]

    def do_pause(self) -> None:
        if self.is_over:
            self.do_reset()
        self._play(not self.playing)

    def do_step(self) -> None:
        self._play(False)
        while self.advance() == LETTER:
            pass

    def do_reset(self) -> None:
        self.engine.private = False
        self.engine.reload()
        self.composer.clear()
        self._clear_box()
        self._rewind()
        self._wait(READING)

    def _rewind(self) -> None:
        self.scene, self._caption = -1, BEGINNING
        self._strokes, self._left_at = iter(()), None

    def _enter(self, scene: int) -> None:
        self.scene = scene
        if self.is_over:
            self._caption, self.playing = ENDING, False
            self.engine.tally = Tally()  # from here on, the keys saved are the user's
            self.changed()
        else:
            self._clear_box()
            self._strokes = script.strokes(self.scenes[scene].beats, lambda: self.keyboard.draft.text)

    def _clear_box(self) -> None:
        self.stage.heading.key = ""
        self.keyboard.configure(multiline=False)
        self.box.load("")

    def _state(self) -> tuple[str, int, object]:
        space = self.keyboard.bar.space
        return self.keyboard.draft.text, self.keyboard.draft.cursor, space and space.edit

    def _play(self, playing: bool) -> None:
        self.playing = playing
        self._wait(LETTER)

    def _wait(self, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.app.set_timer(seconds, self._tick) if self.playing and self._has_clock else None

    def _tick(self) -> None:
        if self.playing:
            self._wait(self.advance() if len(self.app.screen_stack) == 1 else READING)
