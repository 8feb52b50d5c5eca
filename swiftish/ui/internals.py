"""Everything that touches Textual's private parts. It is why pyproject.toml pins Textual's minor version."""

import os
import re
import select
import signal
import sys
from collections.abc import Iterable

from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import TextArea
from textual.widgets.text_area import DocumentNavigator, Selection

from swiftish import kitty
from swiftish.ui.document import Lines, Rows
from swiftish.ui.reader import ESC, Pasted, Reader

_REPORT = re.compile(r"\x1b\[(?:[IO]|<[-\d;]+[mM]|\?[\d;]+\$y|48;[\d:;]+t)")  # focus, mouse, a mode, the size


class QuickScreen(Screen[None]):
    """A screen without the work that Textual would do twice at the start."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # the first time, its styles are new
            event.refresh_styles = False

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:
            super()._screen_resized(size)

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """It has neither toasts nor tooltips."""


class ProseArea(TextArea, inherit_bindings=False, inherit_css=False):
    """A TextArea over our own `Lines` and `Rows`."""

    document: Lines
    wrapped_document: Rows

    @property
    def cursor_cell(self) -> tuple[int, int]:
        """Its column, and its row among all the wrapped rows."""
        return self._cursor_offset

    def _set_document(self, text: str, language: str | None) -> None:
        self.document = Lines(text)
        self.wrapped_document = Rows(self.document, self.wrap_width)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self.selection = Selection()
        self._refresh_size()

    def _on_resize(self) -> None:
        self._rewrap_and_refresh_virtual_size()
        self.scroll_cursor_visible()
        self.refresh()


class Decoder:
    """Turns what a `Reader` gives into Textual's events. Its own parser would type out a sequence that it lacks."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def events(self, token: str | Pasted) -> Iterable[Message]:
        if isinstance(token, Pasted):
            return [events.Paste(token.text)]
        if (keys := kitty.decode(token)) is not None:
            return [event for key in keys for event in self._key(kitty.legacy(key))]
        if _REPORT.fullmatch(token):
            return list(self._parser.feed(token))
        if len(token) == 2 and token[1].isalnum():
            key = kitty.legacy(f"alt+{token[1]}")
            return [events.Key(key, token[1] if key.startswith("alt") else None)]  # unbound, it was Esc and a letter
        if token in ANSI_SEQUENCES_KEYS or len(token) == 1:
            return list(self._parser._sequence_to_key_events(token))
        return [*self.events(ESC), *self.events(token[1])] if len(token) == 2 else []

    def _key(self, key: str) -> Iterable[Message]:
        return self.events(key) if len(key) == 1 else [events.Key(key, None)]


if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    class Driver(LinuxDriver):
        """Reads the terminal with our own reader, and sleeps until there is something to read."""

        def start_application_mode(self) -> None:
            self._wakened, self._wake = os.pipe()
            constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]  # Textual's flags lose Ctrl on other layouts
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self.write(kitty.ENABLE)

        def disable_input(self) -> None:
            os.write(self._wake, b"!")
            super().disable_input()

        def send_message(self, message: Message) -> None:
            self._loop.call_soon_threadsafe(self._app.post_message, message)  # a task for each would be 5 kB a key

        def run_input_thread(self) -> None:
            reader, decoder = Reader(), Decoder()
            while True:
                patience = constants.ESCAPE_DELAY if reader.is_waiting else None
                ready = select.select([self.fileno, self._wakened], [], [], patience)[0]
                if self._wakened in ready:
                    return
                if ready and not (data := _read(self.fileno)):
                    os.kill(os.getpid(), signal.SIGHUP)  # the terminal has closed, and not every shell passes that on
                    return
                for token in reader.feed(data) if ready else reader.flush():
                    for message in decoder.events(token):
                        self.process_message(message)


def _read(terminal: int) -> bytes:
    try:
        return os.read(terminal, 1 << 16)
    except OSError:
        return b""
