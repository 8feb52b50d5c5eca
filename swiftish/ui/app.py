"""The app: write a message, send it, and write another."""

from typing import ClassVar

from textual.app import ComposeResult

from swiftish.engine import Engine
from swiftish.ui.actions import COMMON, MESSAGES, TYPING
from swiftish.ui.frame import Frame
from swiftish.ui.history import Hint, History


class SwiftishApp(Frame):
    """With `once`, the first message ends the app and is its result."""

    ACTIONS: ClassVar = (*TYPING, *MESSAGES, *COMMON)

    def __init__(self, engine: Engine, *, once: bool = False, inspector: bool = False, theme: str = "") -> None:
        super().__init__(engine, inspector=inspector, theme=theme)
        self.once = once
        self.history = History(*([] if engine.predictor.personal.recent_messages else [Hint(self.keymap)]))

    def compose(self) -> ComposeResult:
        yield self.history
        yield from super().compose()

    async def type(self, key: str, time: float | None) -> None:
        if key == "enter" and not self.keyboard.multiline:
            self.action_send()
        else:
            await super().type(key, time)

    def action_send(self) -> None:
        text = self.keyboard.send()
        self.box.reload()
        if self.once:
            self.exit(text)
        elif text.strip():
            self.history.add(text)
