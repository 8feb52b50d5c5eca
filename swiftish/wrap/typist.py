"""Passes keys to the program, in order, and types the keyboard's changes as a person would."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from swiftish.wrap import keys
from swiftish.wrap.bindings import PHRASE, TOGGLE
from swiftish.wrap.keys import Key
from swiftish.wrap.line import Line, after_key
from swiftish.wrap.link import Link
from swiftish.wrap.screen import Screen
from swiftish.wrap.switch import Switch

# Seconds for which a key may be held.
ECHO_PATIENCE = 0.6  # for the letters before it to show, when others have
FIRST_ECHO_PATIENCE = 0.15  # when none has, so that they may be no letters at all
ANSWER_PATIENCE = 0.5  # for the keyboard
SPACING = 0.03  # between keys that have queued up, which a program would take for a paste if they came together

_FINISHING = ("enter", "shift+enter", "ctrl+j")


class Typist:
    """Letters go straight through, and the keyboard hears of them once they are on the screen. Space, Enter and
    our own keys wait for that. Whenever the keyboard's text then differs from the program's, the end is retyped."""

    def __init__(
        self,
        screen: Screen,
        link: Link,
        switch: Switch,
        bindings: Mapping[str, str],
        send: Callable[[bytes], None],
        erase_key: Callable[[], bytes],
        redraw: Callable[[], None],
    ) -> None:
        self._screen, self._link, self._switch = screen, link, switch
        self._actions = {key: action for action, key in bindings.items()}
        self._send, self._erase_key, self._redraw = send, erase_key, redraw
        self.line = Line(screen)
        self._queue: asyncio.Queue[Key | None] = asyncio.Queue()  # None: see whether anything needs retyping
        self._news = asyncio.Event()
        self._last = Key("", b"", 0.0)  # the last key that was sent
        self._sent_at, self._has_echoed = 0.0, True
        self._is_retyping = False
        self._has_told = False  # whether the keyboard holds any of this line

    def press(self, key: Key) -> None:
        self._queue.put_nowait(key)

    def on_output(self) -> None:
        self._has_echoed = True
        self._news.set()
        if self.line.is_waiting:
            self.look()

    def on_answer(self) -> None:
        self._news.set()
        if self._queue.empty() and self._is_in_step and self._link.state.text != self.line.text:
            self._queue.put_nowait(None)

    def look(self) -> None:
        """Tell the keyboard of the keys that the screen has come to show."""
        if not self._is_retyping and (sighting := self.line.look(time.monotonic())):
            if sighting.lead is not None:
                if not self._switch.check():
                    self._abandon()
                    return
                self._has_told = True
                self._link.tell("begin", sighting.lead, sighting.surroundings)
            self._link.tell("type", [(key.name, key.time) for key in sighting.keys])

    async def run(self) -> None:
        while True:
            key = await self._queue.get()
            try:
                await (self._handle(key) if key else self._retype())
            except Exception as error:  # whatever is wrong with us, the program still gets its keys
                self._link.fail(f"the keyboard has failed: {error!r}")
                self.line.end()
                if key and key is not self._last:
                    self._send(key.data)
            self._redraw()

    @property
    def _is_in_step(self) -> bool:
        """Whether the screen and the keyboard have both had every key."""
        return self.line.is_prose and self.line.is_caught_up and self._link.is_caught_up

    async def _handle(self, key: Key) -> None:
        action = self._actions.get(key.name)
        if key.name == keys.IDLE:
            self._send(key.data)
        elif self._link.has_failed:
            await self._pass(key)
        elif action == TOGGLE:
            self._switch.flip()
            self._abandon()
        elif not (self.line.text or self.line.is_waiting or self._switch.check()):
            self._abandon()
            await self._pass(key)
        elif not ((action or key.name == " ") and await self._ask(action or "space", key)):
            await self._follow(key)

    async def _follow(self, key: Key) -> None:
        """Pass on a key that is the program's, and keep track of what it does to the line."""
        if len(key.name) == 1 or key.name == "backspace":
            await self._pass(key)
            self.line.expect(key, time.monotonic())
        elif key.name in _FINISHING:
            await self._catch_up()
            is_whole = self.line.is_prose and self.line.is_caught_up
            await self._pass(key)
            if self._has_told:
                self._link.tell("finish", "\n".join(self._screen.rows), is_whole)
            self._has_told = False
            self.line.end()
        else:
            await self._pass(key)
            self.line.interrupt(key.name)
            if key.name == "ctrl+c":
                self._abandon()

    async def _ask(self, action: str, key: Key) -> bool:
        """Let the keyboard carry out a command. False if the key is the program's after all."""
        if not (self._link.is_responsive and await self._catch_up()):
            return False
        if action == PHRASE or action.startswith("pick"):
            await self._until(lambda: self._link.state.labels is not None, ANSWER_PATIENCE)
            if not (self._link.state.labels or self._link.state.phrase):
                return False
            if action == PHRASE and not self._link.state.phrase:
                return True  # it may have gone as the user reached for it, and in nano this key cuts the line
        self._link.tell("run", action, key.time)
        if not await self._until(lambda: self._link.is_caught_up, ANSWER_PATIENCE):
            self.line.end()  # what it may yet do to this word is too late
            return False
        if key.name == " " and self._link.state.text == self.line.text + " ":
            self.line.text += " "
            await self._pass(key)
        else:
            await self._retype()
        return True

    async def _catch_up(self) -> bool:
        """Wait for the screen and the keyboard to have had every key, and to agree. False if they do not."""
        line = self.line
        self.look()
        if not line.text and len(line.unseen.rpartition(" ")[2]) > 1:
            await self._until(lambda: bool(line.text), self._sent_at + FIRST_ECHO_PATIENCE - time.monotonic())
        if not line.is_prose:
            return False

        def is_shown() -> bool:
            self.look()
            return line.is_caught_up

        if not await self._until(is_shown, max(SPACING, self._sent_at + ECHO_PATIENCE - time.monotonic())):
            return False
        if self._link.is_responsive:
            await self._until(lambda: self._link.is_caught_up, ANSWER_PATIENCE)
        await self._retype()
        return self._is_in_step

    async def _retype(self) -> None:
        """Make the program's text the keyboard's: one key a write, each after the last one's echo."""
        line, wanted = self.line, self._link.state.text
        if not self._is_in_step or wanted == line.text:
            return
        self._is_retyping, patience = True, ECHO_PATIENCE
        try:
            await self._until(lambda: self._has_echoed, self._sent_at + SPACING - time.monotonic())
            while line.text != wanted:
                name = wanted[len(line.text)] if wanted.startswith(line.text) else "backspace"
                # Of a letter with an accent of its own, or an emoji of several parts, some programs erase only a part.
                outcomes = [line.text[:-1]] * (name == "backspace") + [after_key(line.text, name)]
                self._write(Key(name, keys.encode(name, self._erase_key(), self._screen.kitty_flags), 0.0))
                if not await self._until(lambda: self._has_echoed and any(map(line.shows, outcomes)), patience):  # noqa: B023
                    patience = SPACING  # half a word would be worse than going on blind
                line.text = next(filter(line.shows, outcomes), outcomes[-1])
        finally:
            self._is_retyping = False
        self.look()

    def _abandon(self) -> None:
        self.line.end()
        if self._has_told:
            self._link.tell("abandon")
        self._has_told = False

    async def _pass(self, key: Key) -> None:
        """Send it, but no closer behind the last key than it was typed, unless that one has been dealt with."""
        wait = self._sent_at + min(SPACING, key.time - self._last.time) - time.monotonic()
        if wait > 0 and key.time < self._sent_at:
            await self._until(lambda: self._has_echoed, wait)
        self._write(key)

    def _write(self, key: Key) -> None:
        self._send(key.data)
        self._last, self._sent_at, self._has_echoed = key, time.monotonic(), False

    async def _until(self, holds: Callable[[], bool], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    self._news.clear()
                    await self._news.wait()
        return holds()
