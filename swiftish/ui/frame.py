"""The keyboard on a screen: what the message app and the editor share."""

import gc
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme
from textual.timer import Timer

from swiftish import settings
from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.keyboard.commands import ALIASES
from swiftish.keyboard.keyboard import Keyboard
from swiftish.keyboard.pace import PAUSE
from swiftish.suggest.bar import Bar
from swiftish.ui.actions import COMMON, TYPING, Action, Keymap
from swiftish.ui.bar import SuggestionBar
from swiftish.ui.box import EDITING_KEYS, TextBox
from swiftish.ui.inspector import Inspector
from swiftish.ui.page import SHORT, Page
from swiftish.ui.status import Notice, Status
from swiftish.ui.themes import DARK, THEMES, default_theme

UNREAD = 0.15  # seconds: nobody has read a bar that is younger
_TYPING_KEYS = (" ", "enter", "backspace", "left", "right")


class Frame(App[str | None], inherit_bindings=False):
    """Every key takes one path, `press`, and is finished before the next begins. Textual's bindings would reorder them.

    A subclass lists its ACTIONS. To see each key, override `press`; to see each frame, `redraw`.
    """

    TITLE = "Swiftish"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    VERTICAL_BREAKPOINTS = [(0, "-short"), (SHORT, "-tall")]  # noqa: RUF012
    ACTIONS: ClassVar[tuple[Action, ...]] = (*TYPING, *COMMON)
    FIXED_KEYS: ClassVar[dict[str, str]] = {}  # for the help: what else cannot be bound
    FOOTER: ClassVar[dict[str, str]] = {
        "help": "Help",
        "quit": "Quit",
        "command_palette": "Commands",
        "inspector": "Why",
    }
    theme = Reactive(DARK.name)

    def __init__(self, engine: Engine, *, inspector: bool = False, theme: str = "") -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.engine = engine
        self.animation_level = "none"
        for own in THEMES:
            self.register_theme(own)
        theme = theme or engine.settings.theme or default_theme()
        try:
            self.keymap = Keymap(self.ACTIONS, engine.settings.keys)
            if theme not in self.available_themes:
                raise SwiftishError(f"theme = {theme!r} is not allowed; use {', '.join(sorted(self.available_themes))}")
        except SwiftishError as error:
            raise SwiftishError(f"{engine.home / settings.FILE}: {error}") from None
        self.theme = "ansi-dark" if self.no_color else theme
        self.box, self.bar = TextBox(engine.keyboard()), SuggestionBar(self.keymap)
        self.inspector, self.notice, self.status = Inspector(), Notice(), Status()
        self.inspector.border_title = "Why these words"
        self.inspector.display = inspector
        self._bar_on_show: Bar | None = None
        self._bar_since = 0.0
        self._is_stale = False
        self._pause: Timer | None = None

    @property
    def keyboard(self) -> Keyboard:
        return self.box.keyboard

    def use_keyboard(self, keyboard: Keyboard) -> None:
        """Show another keyboard, or this one's new draft."""
        self.box.keyboard = keyboard
        self.box.reload()
        self.redraw_soon()

    def get_theme(self, theme_name: str) -> Theme | None:
        return (
            DARK if theme_name == DARK.name else super().get_theme(theme_name)
        )  # Textual asks before it is registered

    def get_default_screen(self) -> Screen[None]:
        return Page(self.size.height)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"frame": "ansi_default" if self.current_theme.ansi else "#808080"}

    def compose(self) -> ComposeResult:
        yield from (self.inspector, self.box, self.bar, self.notice, self.status)

    def on_mount(self) -> None:
        self.box.reload()
        self.redraw()

    def on_ready(self) -> None:
        if not gc.isenabled():  # the commands start without it; what is loaded by now stays, and need not be looked at
            gc.freeze()
            gc.enable()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded or not await self._take(event):
            await super().on_event(event)

    async def _take(self, event: events.Key | events.Paste) -> bool:
        if self.return_code is not None:
            return True  # the app is on its way out
        self.app_focus, is_covered = True, len(self.screen_stack) > 1
        if isinstance(event, events.Paste):
            if not is_covered:
                self.paste(event.text)
            return not is_covered
        is_text = event.character and _is_text(event.character) and event.key not in self.keymap.by_key
        key = event.character if is_text and event.character else event.key
        if is_covered and len(key) > 1 and self.keymap.by_key.get(key) == self.keymap.actions["quit"]:
            while len(self.screen_stack) > 1:
                self.pop_screen()
        elif is_covered:
            return bool((take := getattr(self.screen, "take", None)) and take(key))
        return await self.press(key, event.time)

    async def press(self, key: str, time: float | None = None) -> bool:
        """Act on a character or a key's name, as if typed at that second. False if the key means nothing here."""
        key = ALIASES.get(key, key)
        if action := self.keymap.by_key.get(key):
            await self.perform(action.name, time)
        elif len(key) == 1 or key in _TYPING_KEYS or (key in EDITING_KEYS and key not in self.keymap.defaults):
            with self.acting():
                await self.type(key, time)
        else:
            return False
        return True

    async def perform(self, name: str, time: float | None = None) -> None:
        with self.acting():
            if key := self.keymap.actions[name].presses:
                await self.type(key, time)
            else:
                await self.run_action(name)

    async def type(self, key: str, time: float | None) -> None:
        try:
            await self.box.press(key, time)
        except SwiftishError:
            if key == " ":  # with a profile that cannot be read, it is still a text box
                self.box.put(key)
            raise

    def paste(self, text: str) -> None:
        with self.acting():
            self.box.put(text.replace("\r\n", "\n").replace("\r", "\n"))  # terminals paste a newline as a return

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around anything that the user does: what goes wrong is said, and the screen follows."""
        self.notice.say("")
        try:
            yield
        except SwiftishError as error:
            self.complain(error)
        self.redraw_soon()

    def complain(self, error: object) -> None:
        text = str(error)
        self.notice.say(text[:1].upper() + text[1:], is_error=True)

    def redraw_soon(self) -> None:
        """After the keys that are waiting, so that a burst is drawn once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self.redraw)

    def redraw(self) -> None:
        self._is_stale = False
        bar = None
        try:
            bar = self.keyboard.bar if self.box.selection.is_empty else None
        except SwiftishError as error:
            self.complain(error)
        self.box.show_ghost(bar.ghost if bar else "")
        self.bar.show(bar.labels if bar else (), bool(bar and bar.space))
        if self.inspector.display:
            self.inspector.show(self.engine.predictor, bar)
        keys = [(self.keymap.label(name), title) for name, title in self.footer().items()]
        self.status.show("PRIVATE" if self.engine.private else "", self.facts(), keys)
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(PAUSE, self._on_pause) if self.keyboard.in_flow else None
        if self.keyboard.failure:
            self.complain(self.keyboard.failure)
        if bar is not self._bar_on_show:
            self._bar_on_show, self._bar_since = bar, time.monotonic()

    def _on_pause(self) -> None:
        self.keyboard.pause()
        self.redraw()

    def improve_bar(self) -> None:
        """A better prediction is there. A bar that may have been read stays until the next key."""
        if not self._is_stale and time.monotonic() - (first_shown := self._bar_since) < UNREAD:
            self.keyboard.refresh()
            self.redraw()
            self._bar_since = first_shown

    def footer(self) -> dict[str, str]:
        """The actions whose keys are on show, the most important first."""
        return self.FOOTER

    def facts(self) -> list[str]:
        """For the status line, the most important first."""
        return ["not learning" if self.engine.private else "learning"]

    def on_text_area_selection_changed(self) -> None:
        if self.box.catch_up() or self.mouse_captured:
            self.redraw_soon()

    async def on_suggestion_bar_picked(self, message: SuggestionBar.Picked) -> None:
        await self.perform(message.action)


def _is_text(character: str) -> bool:
    """Python's `isprintable` would refuse joiners, no-break spaces and the newest emoji."""
    return len(character) == 1 and character >= " " and not "\x7f" <= character < "\xa0"
