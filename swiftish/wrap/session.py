"""One run of a program under the keyboard: its output, the user's keys, signals and our row, on one event loop."""

import asyncio
import os
import signal
import time
from collections.abc import Callable, Mapping
from typing import Any

from swiftish.wrap import bar, keys, reports
from swiftish.wrap.keys import Decoder, Key
from swiftish.wrap.link import STALLED, Link
from swiftish.wrap.program import FORWARDED, Program
from swiftish.wrap.reserved_row import ReservedRow
from swiftish.wrap.switch import Switch
from swiftish.wrap.terminal import INPUT, Terminal, programs_share
from swiftish.wrap.typist import Typist

ESCAPE_PATIENCE = 0.02  # seconds for the rest of a sequence to follow its Esc
SETTLING = 0.05  # seconds after output, when the screen is looked at again
LAST_READS = 64  # of a program that has ended, whose children may write on for ever
DYING = 1.0  # seconds for a stopped program to end by a signal
_PIXEL_MOUSE_MODE = 1016


class Session:
    """The terminal is raw and has been asked for its cursor's position, and the program has been started."""

    def __init__(
        self, terminal: Terminal, program: Program, link: Link, bindings: Mapping[str, str], title: str
    ) -> None:
        self._terminal, self._program, self._link = terminal, program, link
        self._bindings, self._title = bindings, title
        self._row = ReservedRow(terminal.size)
        self._screen, self._decoder = self._row.screen, Decoder()
        self._switch = Switch(program, self._screen)
        self._typist = Typist(
            self._screen, link, self._switch, bindings, self._send, lambda: program.erase_key, self._redraw
        )
        self._bar = b""
        self._timers: dict[str, asyncio.TimerHandle] = {}

    async def run(self) -> int:
        """The program's wait status."""
        self._loop = loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[int] = loop.create_future()
        pty = os.fdopen(os.dup(self._program.pty), "wb", buffering=0)
        self._to_program, _ = await loop.connect_write_pipe(asyncio.Protocol, pty)
        await self._link.connect(self._on_answer)
        loop.set_exception_handler(self._on_fault)
        typing = asyncio.create_task(self._typist.run())
        loop.add_signal_handler(signal.SIGCHLD, self._on_child)
        loop.add_signal_handler(signal.SIGWINCH, self._on_resize)
        loop.add_signal_handler(signal.SIGCONT, self._on_continued)
        for number in FORWARDED:
            loop.add_signal_handler(number, self._program.signal, number)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, FORWARDED)
        try:
            self._attach()
            loop.add_reader(self._program.pty, self._on_output)
            self._on_child()
            status = await self._ended
        finally:
            typing.cancel()
            loop.remove_reader(INPUT)
            loop.remove_reader(self._program.pty)
            self._terminal.write(self._row.tidy() + self._row.release())
            self._terminal.restore()
        await self._link.close()
        return status

    # The terminal

    def _attach(self) -> None:
        position, typed = self._terminal.await_position()
        self._terminal.write(self._row.claim(position))
        self._loop.add_reader(INPUT, self._on_input)
        self._on_resize()
        self._on_keys(self._decoder.feed(typed, time.monotonic()))

    def _take_back(self) -> None:
        self._terminal.make_raw()
        self._terminal.ask_position()
        self._attach()

    def _on_continued(self) -> None:
        """After SIGSTOP, which gives no warning, the shell has had the terminal."""
        if self._terminal.is_ours and not self._terminal.is_raw:
            self._take_back()

    def _on_resize(self) -> None:
        size = self._terminal.size
        if size != self._row.size:
            self._terminal.write(self._row.resize(size))
        self._program.resize(programs_share(size))
        self._link.tell("resize", bar.room(size.columns))
        self._redraw()

    def _on_input(self) -> None:
        if (data := self._terminal.read()) is None:
            self._loop.remove_reader(INPUT)
            self._loop.remove_reader(self._program.pty)
            self._to_program.abort()
            self._program.hang_up()
        else:
            self._on_keys(self._decoder.feed(data, time.monotonic()))

    def _on_keys(self, pressed: list[Key]) -> None:
        for key in pressed:
            if key.name in (keys.REPORT, keys.IDLE, keys.OTHER):
                in_pixels = self._screen.has_mode(_PIXEL_MOUSE_MODE)
                key = key._replace(data=reports.amended(key.data, self._row.size, mouse_is_in_pixels=in_pixels))
            if key.name == keys.REPORT:  # it does not queue: the program may be waiting for it in order to echo
                self._send(key.data)
            elif key.data:
                self._typist.press(key)
        if timer := self._timers.pop("escape", None):
            timer.cancel()
        if self._decoder.unfinished:
            self._soon("escape", ESCAPE_PATIENCE, self._on_escape)

    def _on_escape(self) -> None:
        if pressed := self._decoder.flush(time.monotonic()):
            self._on_keys(pressed)

    # The program

    def _send(self, data: bytes) -> None:
        self._to_program.write(data)

    def _on_output(self) -> bool:
        if output := self._program.read():
            self._terminal.write(self._row.relay(output) + self._drawing())
            self._typist.on_output()
            self._soon("settling", SETTLING, self._on_settled)
        return bool(output)

    def _on_child(self) -> None:
        if self._ended.done() or (status := self._program.poll()) is None:
            return
        for _ in range(LAST_READS):
            if not self._on_output():
                break
        if os.WIFSTOPPED(status):
            self._suspend()
        else:
            self._ended.set_result(status)

    def _suspend(self) -> None:
        """The program has stopped, as for Ctrl+Z, so we do too, until `fg`."""
        self._terminal.write(self._row.release())
        self._terminal.restore()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_BLOCK, endings := set(FORWARDED) - {signal.SIGTSTP})
        os.killpg(0, signal.SIGTSTP)  # with whatever started us, such as git for its editor
        signal.signal(signal.SIGTSTP, handler)
        is_being_killed = signal.sigpending() & endings  # as by `kill %1`, which does not give us the terminal
        signal.pthread_sigmask(signal.SIG_UNBLOCK, endings)
        if is_being_killed:
            self._loop.remove_reader(INPUT)
            self._soon("survival", DYING, self._take_back)
        else:
            self._take_back()
        self._program.resume()

    # Our row

    def _on_answer(self) -> None:
        self._typist.on_answer()
        self._redraw()

    def _on_fault(self, _: object, context: dict[str, Any]) -> None:
        """In place of a traceback across the program's screen."""
        if not self._link.has_failed:
            self._link.fail(f"the keyboard has failed: {context.get('exception') or context['message']!r}")
            self._redraw()

    def _on_settled(self) -> None:
        self._typist.look()
        self._switch.check()
        self._redraw(is_settled=True)

    def _redraw(self, *, is_settled: bool = False) -> None:
        if self._ended.done():
            return
        link, line, columns = self._link, self._typist.line, self._row.size.columns
        if link.state.trouble or link.is_stalled:
            self._bar = bar.warning(link.state.trouble or "the profile is locked, or the keyboard is busy", columns)
        elif not (line.is_prose and line.is_visible and link.is_responsive):
            text = link.state.notice or self._title + ("" if link.is_responsive else " is loading")
            is_on = self._switch.is_on
            self._bar = bar.status(text if is_on else f"{self._title} is off", self._bindings, columns, is_on=is_on)
        elif link.state.labels is not None and link.is_caught_up:
            self._bar = bar.suggestions(link.state, self._bindings, columns)
        if link.is_busy and not link.is_stalled:
            self._soon("stall", STALLED, self._redraw)
        if self._row.holds_saved_cursor and not is_settled:
            self._soon("settling", SETTLING, self._on_settled)
        else:
            self._terminal.write(self._row.draw(self._bar))

    def _drawing(self) -> bytes:
        """Our row again at once, if the output has erased it, so that it does not flicker."""
        return b"" if self._row.holds_saved_cursor else self._row.draw(self._bar)

    def _soon(self, name: str, seconds: float, callback: Callable[[], None]) -> None:
        """Unless the timer of that name is already set. None repeats, so an idle session uses no CPU."""

        def ring() -> None:
            del self._timers[name]
            if not self._ended.done():
                callback()

        if name not in self._timers:
            self._timers[name] = self._loop.call_later(seconds, ring)
