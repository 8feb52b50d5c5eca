"""The shell that every front end on Textual shares: a text box, the bar and the status line."""

import asyncio
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.markup import escape
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme

from swiftish import settings
from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.keyboard.commands import ALIASES
from swiftish.keyboard.keyboard import Keyboard
from swiftish.keyboard.pace import PAUSE, UNREAD
from swiftish.suggest.bar import Bar
from swiftish.ui import clipboard, opening
from swiftish.ui.actions import Action, Keymap, Stroke
from swiftish.ui.internals import QuickScreen
from swiftish.ui.messages import Improved, Invoke, Said
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.themes import DARK, THEMES, default_theme
from swiftish.ui.widgets.bar import SuggestionBar, room_in
from swiftish.ui.widgets.box import FIXED_KEYS, TextBox
from swiftish.ui.widgets.status import Notice, Status, StatusLine

SHORT = 18  # below this many rows, borders and margins go


class SwiftishApp(App[str | None], inherit_bindings=False):
    """Routes keys and draws. Its `parts` make it the message app, the editor or a demo.

    Every key takes one path, `press`, and is finished before the next begins. Textual's bindings would reorder them.
    """

    TITLE = "Swiftish"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    VERTICAL_BREAKPOINTS = [(0, "-short"), (SHORT, "-tall")]  # noqa: RUF012
    theme = Reactive(DARK.name)

    def __init__(self, engine: Engine, keyboard: Keyboard, actions: Iterable[Action], theme: str = "") -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.engine, self.keyboard, self.keymap = engine, keyboard, Keymap(actions)
        self.animation_level = "none"
        for own in THEMES:
            self.register_theme(own)
        theme = theme or engine.settings.theme or default_theme()
        try:
            self.keymap.bind(engine.settings.keys, engine.settings.slots)
            if theme not in self.available_themes:
                raise SwiftishError(f"theme = {theme!r} is not allowed; use {', '.join(sorted(self.available_themes))}")
        except SwiftishError as error:
            raise SwiftishError(f"{engine.home / settings.FILE}: {error}") from None
        self.theme = "ansi-dark" if self.no_color else theme
        self.box, self.bar = TextBox(keyboard), SuggestionBar(self.keymap)
        self.notice, self.status = Notice(), StatusLine()
        self.workspace = Workspace(self, engine, self.box, self.keymap)
        self.parts: list[Part] = []  # the most particular first
        self.failure: SwiftishError | None = None  # that has ended it
        self._acted_at = 0.0  # the last key or paste
        self._is_stale = False
        self._pause: asyncio.TimerHandle | None = None

    def part[P: Part](self, kind: type[P]) -> P:
        return next(part for part in self.parts if isinstance(part, kind))

    # From start to finish

    def get_default_screen(self) -> Screen[None]:
        return QuickScreen(id="_default", classes="-short" if self.size.height < SHORT else "-tall")

    def compose(self) -> ComposeResult:
        for part in self.parts:
            yield from part.compose()
        yield from (self.box, self.bar, self.notice, self.status)

    def on_mount(self) -> None:
        self.box.reload()
        for part in self.parts:
            part.start()
        self.redraw()

    def on_ready(self) -> None:
        """Letters show from the first frame on, and the bar follows. A key that needs it sooner waits for it."""
        if self.engine.is_open:
            self._open_models()
        else:
            opening.import_models(then=partial(self.call_later, self._open_models))

    def _open_models(self) -> None:
        try:
            self.engine.open()
        except SwiftishError as error:
            self.failure = error
            self.exit()
            return
        self.redraw()
        # Twice, as the first may be called back before the bar has told the screen that it needs drawing.
        self.bar.call_after_refresh(self.call_after_refresh, self._settle_in)

    def _settle_in(self) -> None:
        for part in self.parts:
            part.models_opened()
        opening.warm_up(self.engine.keyboard(self.keyboard.field), self.call_later)

    def on_unmount(self) -> None:
        if self._pause:
            self._pause.cancel()
        for part in self.parts:
            part.close()

    # Keys go down

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded or not self._take(event):
            await super().on_event(event)

    def _take(self, event: events.Key | events.Paste) -> bool:
        if self.return_code is not None:
            return True  # the app is on its way out
        self.app_focus, is_covered = True, len(self.screen_stack) > 1
        if isinstance(event, events.Paste):
            if not is_covered:
                self.paste(event.text)
            return not is_covered
        key = event.character if event.character and _is_text(event.character) else event.key
        key = event.key if event.key in self.keymap.by_key else key
        if is_covered and not (len(key) > 1 and self.keymap.by_key.get(key) == "quit"):
            with self._acting():
                return bool((take := getattr(self.screen, "take", None)) and take(key))
            return True
        while len(self.screen_stack) > 1:
            self.pop_screen()
        return self.press(key, event.time)

    def press(self, key: str, time: float | None = None) -> bool:
        """Act on a character or a key's name, as if typed at that second. False if the key means nothing here."""
        key = ALIASES.get(key, key)
        action = self.keymap.by_key.get(key) or ("" if key in self.keymap.defaults else FIXED_KEYS.get(key, ""))
        if is_known := bool(action) or len(key) == 1:
            self.perform(Stroke(action, key, time))
        return is_known

    def perform(self, stroke: Stroke) -> None:
        if stroke.action == "copy_selection" and not (self.box.selected_text or self.screen.get_selected_text()):
            stroke = stroke._replace(action="quit")
        with self._acting():
            if not any(part.handle(stroke) for part in self.parts):
                self.box.handle(stroke)
        self._acted_at = time.monotonic()
        self._await_pause()

    def paste(self, text: str) -> None:
        with self._acting():
            self.box.put(text.replace("\r\n", "\n").replace("\r", "\n"))  # terminals paste a newline as a return
        self._acted_at = time.monotonic()

    @contextmanager
    def _acting(self, *, clears_notice: bool = True) -> Iterator[None]:
        """What goes wrong within is said, and the screen follows."""
        if clears_notice:
            self.notice.say("")
        try:
            yield
        except SwiftishError as error:
            self.post_message(Said(str(error), is_error=True))
        self.redraw_soon()

    def _await_pause(self) -> None:
        """The only timer of typing: once it has run, an idle app does nothing."""

        def pause() -> None:
            self.keyboard.pause()
            self.redraw_soon()

        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(PAUSE, pause) if self.keyboard.in_flow else None

    # Messages come up

    def on_said(self, message: Said) -> None:
        self.notice.say(message.text, is_error=message.is_error)

    def on_changed(self) -> None:
        self.redraw_soon()

    def on_invoke(self, message: Invoke) -> None:
        with self._acting(clears_notice=False):
            message.act()

    def on_improved(self, _: Improved) -> None:
        """A bar that may have been read stays until the next key."""
        if time.monotonic() - self._acted_at < UNREAD:
            self.keyboard.refresh()
            self.redraw_soon()

    def on_suggestion_bar_picked(self, message: SuggestionBar.Picked) -> None:
        self.perform(Stroke(message.action))

    def on_text_area_selection_changed(self) -> None:
        if self.box.catch_up() or self.mouse_captured:
            self.redraw_soon()

    def on_resize(self) -> None:
        self.redraw_soon()

    def on_app_focus(self) -> None:
        for part in self.parts:
            part.come_back()

    # Drawing

    def redraw_soon(self) -> None:
        """After the keys that are waiting, so that a burst is drawn once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self.redraw)

    def redraw(self) -> None:
        self._is_stale = False
        keyboard, slots = self.keyboard, min(self.engine.settings.slots, room_in(self.size.width))
        keyboard.configure(room=slots)
        bar = keyboard.bar if self.engine.is_open and self.box.selection.is_empty else Bar()
        self.box.show_ghost(bar.ghost)
        self.bar.show(bar.labels, slots, is_armed=bar.is_armed, tab_picks=not keyboard.tab_indents)
        status = Status()
        for part in reversed(self.parts):
            part.redraw(bar, status)
        self.status.show(status.with_labels(self.keymap))
        if keyboard.failure:
            self.notice.say(str(keyboard.failure), is_error=True)

    # What Textual asks of an app

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        for name, action in self.keymap.actions.items():
            if name != "command_palette" and all(part.allows(name) for part in self.parts):
                keys = escape(", ".join(self.keymap.labels(name)) or "No key")
                yield SystemCommand(action.title, f"{keys} · {name}", partial(self.perform, Stroke(name)))
        for part in reversed(self.parts):
            for title, state, act in part.entries():
                yield SystemCommand(title, state, partial(self.post_message, Invoke(act)))

    def copy_to_clipboard(self, text: str) -> None:
        self.post_message(Said(clipboard.copy_everywhere(self, text, "the text")))

    def get_theme(self, theme_name: str) -> Theme | None:
        return DARK if theme_name == DARK.name else super().get_theme(theme_name)  # asked for before it is registered

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"frame": "ansi_default" if self.current_theme.ansi else "#808080"}


def _is_text(character: str) -> bool:
    """Python's `isprintable` would refuse joiners, no-break spaces and the newest emoji."""
    return len(character) == 1 and character >= " " and not "\x7f" <= character < "\xa0"
