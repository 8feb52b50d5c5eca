"""The keyboard's process: it loads the model, and answers the session's requests on its standard input."""

import gc
import json
import os
import re
import select
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.keyboard.commands import Command
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Field
from swiftish.keyboard.pace import PAUSE, UNREAD
from swiftish.suggest.bar import Edit
from swiftish.wrap.bindings import PHRASE
from swiftish.wrap.messages import State

WITNESSES = 3  # words in a row that show an earlier stretch of typing to be on the screen still
_WRAP = r"(?:\n *)?"  # a row may end anywhere in a word
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a shortcut may hold a line break, which would send the message


class Service:
    """One keyboard for the program's line. Its draft has a line for each stretch of typing since Enter."""

    def __init__(self, engine: Engine, *, neural: bool) -> None:
        self._awaits_transformer = neural  # it is loaded for the first line: a program may be run only to be read
        self._engine, self._keyboard = engine, engine.keyboard(Field(adds_words=False))
        self._start = 0  # of the current stretch
        self._pressed_at = 0.0
        self._unsaved = self._notice = ""

    # Requests

    def resize(self, room: int) -> None:
        self._keyboard.configure(room=room)

    def begin(self, lead: str, surroundings: str) -> None:
        """A stretch of typing starts after `lead`, which is on the screen and is not learned."""
        if self._awaits_transformer:
            self._start_transformer()
        keyboard = self._keyboard
        keyboard.configure(surroundings=surroundings, answers=Field.below(surroundings).answers)
        keyboard.paste("\n" * bool(keyboard.draft.text) + lead)
        self._start = len(keyboard.draft.text) - len(lead)

    def type(self, keys: Sequence[tuple[str, float]]) -> None:
        """Keys that the program has already had."""
        keyboard = self._keyboard
        for key, self._pressed_at in keys:
            end = keyboard.draft.cursor
            if key == " ":
                keyboard.put(Edit(end, end, " "), Origin.TYPED)
            elif key != "backspace":
                keyboard.run(key, self._pressed_at)
            elif end > self._start:
                keyboard.run(Command.BACKSPACE, self._pressed_at)

    def run(self, action: str, pressed_at: float) -> None:
        self._pressed_at = pressed_at
        self._keyboard.run(Command.RIGHT if action == PHRASE else Command[action.upper()], pressed_at)

    def finish(self, screen: str, is_whole: bool) -> None:
        """Learn the line. Unless the current stretch `is_whole`, it counts as an earlier one, of which any part
        may have been deleted: of those, only what is still on the screen is learned."""
        keyboard = self._keyboard
        earlier = keyboard.draft.text[: self._start if is_whole else None]
        for word in _gone(earlier, screen):
            keyboard.paste(word[0], word.span())
        try:
            keyboard.send()
            self._unsaved = ""
        except SwiftishError as error:
            self._unsaved = str(error)
        self.abandon()

    def abandon(self) -> None:
        self._keyboard.load("")
        self._keyboard.configure(surroundings="", answers="")
        self._start = 0

    # What happens with no request

    @property
    def until_pause(self) -> float | None:
        """Seconds until the bar changes by time alone, if it will."""
        return max(0, self._pressed_at + PAUSE - time.monotonic()) if self._keyboard.in_flow else None

    def pause(self) -> None:
        self._keyboard.pause()

    def _start_transformer(self) -> None:
        self._awaits_transformer = False
        try:
            self._engine.use_neural(True)
        except SwiftishError as error:
            self._notice = f"{error}. Carrying on without the transformer."

    def transformer_answered(self) -> None:
        if (refiner := self._engine.predictor.refiner) and refiner.failure:
            self._notice = f"{refiner.failure}. Carrying on without the transformer."
            self._engine.use_neural(False)
        elif time.monotonic() - self._pressed_at < UNREAD:
            self._keyboard.refresh()

    # Answers

    def state(self, handled: int) -> State:
        trouble = self._unsaved or str(self._keyboard.failure or "")
        text = _CONTROL.sub(" ", self._keyboard.draft.text[self._start :])
        return State(handled, text, notice=self._notice, trouble=trouble)

    def state_with_bar(self, handled: int) -> State:
        if not (state := self.state(handled)).text:
            return replace(state, labels=())
        bar = self._keyboard.bar
        phrase = bar.phrase.label if bar.phrase else ""
        return replace(state, labels=bar.labels, is_armed=bar.is_armed, phrase="" if phrase in bar.labels else phrase)


def _gone(text: str, screen: str) -> list[re.Match[str]]:
    """The words of the text that the screen does not show among their neighbours."""
    gone: list[re.Match[str]] = []
    for stretch in re.finditer(".+", text):
        words = list(re.compile(r"\S+").finditer(text, *stretch.span()))
        shown: set[int] = set()
        for first in range(max(1, len(words) - WITNESSES + 1)):
            run = r"\s+".join(_WRAP.join(map(re.escape, word[0])) for word in words[first : first + WITNESSES])
            if re.search(rf"(?<!\w){run}(?!\w)", screen):
                shown.update(range(first, first + WITNESSES))
        gone += (word for index, word in enumerate(words) if index not in shown)
    return gone


def serve(service: Service, session: socket.socket, woken: int, answer: Callable[[State], None]) -> None:
    """The text goes back at once, since a key may be held for it. The bar is worked out when no request waits."""
    handled, unfinished = 0, b""
    while True:
        if not select.select([session], [], [], 0)[0]:
            answer(service.state_with_bar(handled))
        ready = select.select([session.fileno(), woken], [], [], service.until_pause)[0]
        if session.fileno() in ready:
            if not (data := session.recv(1 << 16)):
                return
            *requests, unfinished = (unfinished + data).split(b"\n")
            for method, *arguments in map(json.loads, requests):
                getattr(service, method)(*arguments)
            handled += len(requests)
            answer(service.state(handled))
        elif ready:
            os.read(woken, 1 << 10)
            service.transformer_answered()
        else:
            service.pause()


def main() -> None:
    signal.pthread_sigmask(signal.SIG_SETMASK, ())  # the session started us with some held back
    options, session = json.loads(sys.argv[1]), socket.socket(fileno=0)
    neural, (woken, wake) = options.pop("neural"), os.pipe()

    def answer(state: State) -> None:
        with suppress(OSError):  # the session has ended, but what it asked is still to be learned
            session.sendall(state.encode())

    def on_ready() -> None:
        os.write(wake, b".")

    try:
        with Engine(**options, neural=False, on_ready=on_ready) as engine:
            service = Service(engine, neural=engine.settings.neural if neural is None else neural)
            engine.suggest("hello ther")  # what is loaded on first use should not hold up the first Space
            gc.freeze()
            serve(service, session, woken, answer)
    except SwiftishError as error:
        answer(State(trouble=str(error)))
    except Exception as error:  # there is no terminal for a traceback
        answer(State(trouble=f"the keyboard has failed: {error!r}"))


if __name__ == "__main__":
    main()
