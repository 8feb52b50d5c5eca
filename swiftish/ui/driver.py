"""Reads the terminal. Textual's own reader types out a paste that holds an Esc, and fails on invalid UTF-8."""

import codecs
import os
import select
import signal
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message


class Reader:
    def __init__(self) -> None:
        self.parser = XTermParser()
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._pasted: str | None = None  # so far

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._decode(data)
        while text:
            if self._pasted is None:
                keys, starts, text = text.partition(BRACKETED_PASTE_START)
                self._pasted = "" if starts else None
                yield from self._keys(keys)
            else:
                self._pasted, ends, text = (self._pasted + text).partition(BRACKETED_PASTE_END)
                if ends:
                    yield events.Paste(self._pasted.replace("\0", ""))
                    self._pasted = None

    def _keys(self, text: str) -> Iterator[Message]:
        """Esc and then Space, however quick, keeps a word: the parser would drop the Esc."""
        for place, keys in enumerate(text.split("\x1b ")):
            if place:
                yield from (events.Key("escape", "\x1b"), events.Key("space", " "))
            if keys:
                yield from self.parser.feed(keys)


class Driver(LinuxDriver):
    def send_message(self, message: Message) -> None:
        self._loop.call_soon_threadsafe(self._app.post_message, message)  # a task for each would be 5 kB a key

    def run_input_thread(self) -> None:
        reader = Reader()
        while not self.exit_event.is_set():
            messages: list[Message] = []
            if select.select([self.fileno], [], [], 0.1)[0]:
                try:
                    data = os.read(self.fileno, 1 << 16)
                except OSError:
                    data = b""
                if not data:  # the terminal has closed, and not every shell passes that on
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                messages += reader.feed(data)
            for message in (*messages, *reader.parser.tick()):
                self.process_message(message)
