"""The app, typing the tour by itself."""

from collections.abc import Iterator
from typing import ClassVar

from textual.timer import Timer

from swiftish.demo.personas import opening
from swiftish.demo.tour import LETTER, READING, Stroke, scenes, strokes
from swiftish.engine import Engine
from swiftish.personal.tally import Tally
from swiftish.ui.actions import Action
from swiftish.ui.demo.stage import Stage

CONTROLS = (
    Action("pause", "Pause or play the tour", ("f6",)),
    Action("step", "One step of the tour", ("f4", "pagedown")),  # which is what a presenter's remote sends
    Action("reset", "The tour from its start", ("ctrl+r",)),
)
BEGINNING, ENDING = "It guesses your next word. Watch the bar.", "Space wrote every word of that. Now it is your turn."


class TourApp(Stage):
    """Its engine must not save, so that a reset can make it unlearn the tour.

    Without a clock it waits for `advance`, as a recording needs.
    """

    ACTIONS: ClassVar = (*CONTROLS, *Stage.ACTIONS)

    def __init__(
        self, engine: Engine, persona: str, *, has_clock: bool = True, neural: bool | None = None, theme: str = ""
    ) -> None:
        super().__init__(engine, neural=neural, theme=theme)
        self.scenes, self.playing, self.has_clock = scenes(opening(persona)), True, has_clock
        self._timer: Timer | None = None
        self._strokes: Iterator[Stroke]
        self._left_at: tuple[str, int, str | None] | None  # the state after the tour's last key
        self._rewind()

    def on_mount(self) -> None:
        self._wait(READING)

    def headline(self) -> tuple[str, str]:
        if not 0 <= self.scene < len(self.scenes):
            title = "Swiftish" if self.scene < 0 else "The end"
        else:
            title = f"{self.scene + 1}/{len(self.scenes)} {self.scenes[self.scene].title}"
        return title if self.playing or self.is_over else f"{title} (paused)", self._caption

    def footer(self) -> dict[str, str]:
        pause = "Pause" if self.playing else "Play"
        return {"pause": pause, "step": "Step", "reset": "Reset", "quit": "Quit", "help": "Help"}

    def facts(self) -> list[str]:
        return super().facts() if self.is_over else ["Type at any time to take over."]

    @property
    def is_over(self) -> bool:
        return self.scene == len(self.scenes)

    async def press(self, key: str, time: float | None = None) -> bool:
        """The user's own typing takes over from the tour's."""
        action = self.keymap.by_key.get(key)
        if action and action in CONTROLS:
            await self.perform(action.name)  # the last key on show stays the tour's
            return True
        if not action or action.name != "inspector":
            self._play(False)
        return await super().press(key, time)

    async def advance(self) -> float:
        """Press the tour's next key. Returns the seconds that it should be left on show."""
        if self.is_over:
            return READING
        if self._left_at not in (None, self._state()):  # the user has typed, so this scene starts again
            self._enter(self.scene)
        while not (stroke := next(self._strokes, None)):
            self._enter(self.scene + 1)
            if self.is_over:
                return READING
        await super().press(stroke.key)
        self._caption, self._left_at = stroke.caption, self._state()
        return stroke.pause

    def action_pause(self) -> None:
        if self.is_over:
            self.action_reset()
        self._play(not self.playing)

    async def action_step(self) -> None:
        self._play(False)
        while await self.advance() == LETTER:
            pass

    def action_reset(self) -> None:
        self.engine.private = False
        self.engine.reload()
        self.sent.clear()
        self.history.remove_children()
        self.use_keyboard(self.engine.keyboard())
        self._rewind()
        self._wait(READING)

    def _rewind(self) -> None:
        self.scene, self._caption, self.heading.key = -1, BEGINNING, ""
        self._strokes, self._left_at = iter(()), None

    def _enter(self, scene: int) -> None:
        self.scene = scene
        if self.is_over:
            self._caption, self.playing = ENDING, False
            self.engine.tally = Tally()  # from here on, the keys saved are the user's
            self.redraw_soon()
        else:
            self.heading.key = ""
            self.use_keyboard(self.engine.keyboard())
            self._strokes = strokes(self.scenes[scene].beats, lambda: self.keyboard.draft.text)

    def _state(self) -> tuple[str, int, str | None]:
        return self.keyboard.draft.text, self.keyboard.draft.cursor, self.keyboard.bar.ghost

    def _play(self, playing: bool) -> None:
        self.playing = playing
        self._wait(LETTER)

    def _wait(self, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(seconds, self._tick) if self.playing and self.has_clock else None

    async def _tick(self) -> None:
        if self.playing:
            self._wait(await self.advance() if len(self.screen_stack) == 1 else READING)
