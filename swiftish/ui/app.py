"""The app: write a message, send it, and write another."""

from typing import ClassVar

from textual.app import ComposeResult

from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.personal.drafts import Drafts
from swiftish.ui.actions import COMMON, MESSAGES, TYPING, Action
from swiftish.ui.controls import Controls
from swiftish.ui.history import Hint, History
from swiftish.ui.keeper import Keeper
from swiftish.ui.recall import Recall, Sent


class SwiftishApp(Controls):
    """With `once`, the first message ends the app and is its result. With `drafts`, unsent text outlives it."""

    ACTIONS: ClassVar[tuple[Action, ...]] = (*TYPING, *MESSAGES, *COMMON)
    FIXED_KEYS: ClassVar = {
        "Enter": "Send; in multi-line mode, start a line",
        "Up": "In an empty box, earlier messages",
    }

    def __init__(
        self,
        engine: Engine,
        *,
        once: bool = False,
        drafts: bool = False,
        neural: bool | None = None,
        inspector: bool = False,
        theme: str = "",
    ) -> None:
        super().__init__(engine, neural=neural, inspector=inspector, theme=theme)
        self.once = once
        self.sent: list[Sent] = []
        self._earlier = engine.predictor.personal.recent_messages
        self._recall: tuple[Recall, str] | None = None  # and the text that it last gave
        self.history = History(Hint(self.keymap, is_new=not self._earlier))
        if drafts:
            self.keeper = Keeper(self, Drafts(engine.home), lambda: self.may_keep() and bool(self.keyboard.draft.text))

    def compose(self) -> ComposeResult:
        yield self.history
        yield from super().compose()

    def on_mount(self) -> None:
        if self.keeper and not self.engine.private and (kept := self.keeper.drafts.recover()):
            self.keeper.restore(self.keeper.drafts, kept)
            self.notice.say("Here is the draft that you did not send.")

    def facts(self) -> list[str]:
        tally = self.engine.tally
        saved = [f"{tally.saved:.0%} of keys saved"] if tally.characters else []
        return ["multi-line"] * self.keyboard.field.multiline + saved + super().facts()

    def footer(self) -> dict[str, str]:
        keys = list(super().footer().items())
        return dict(keys[:2] + [("send", "Send")] * self.keyboard.field.multiline + keys[2:])

    def transcript(self) -> list[str]:
        """What may be left on the terminal afterwards."""
        return [] if self.engine.private else [sent.text for sent in self.sent if not sent.is_private]

    async def type(self, key: str, time: float | None) -> None:
        text = self.keyboard.draft.text
        walk = self._recall[0] if self._recall and self._recall[1] == text and text else None
        self._recall = None
        if key == "enter" and not self.keyboard.field.multiline:
            self.action_send()
        elif (key == "up" and not text) or (walk and key in ("up", "down")):
            self._step(walk or self._start_walk(), key == "up")
        elif key in ("pageup", "pagedown") and not self.box.max_scroll_y:
            self.history.scroll_relative(y=self.history.size.height * (-1 if key == "pageup" else 1), animate=False)
        else:
            await super().type(key, time)

    def _start_walk(self) -> Recall:
        """Without what has been forgotten since the start, here or by another program."""
        self.engine.refresh()
        personal = self.engine.predictor.personal
        stored = set(personal.recent_messages)
        earlier = [text for text in map(personal.bans.censor, self._earlier) if text in stored]
        return Recall(self.sent, earlier, personal.bans)

    def _step(self, walk: Recall, back: bool) -> None:
        message = walk.step(back)
        self.keyboard.load(message.text)
        self.keyboard.draft.origins[:] = message.origins
        self.box.reload()
        self.is_secret = False
        if message.is_private:
            self.keep_secret()
        self._recall = walk, message.text

    def action_send(self) -> None:
        draft = self.keyboard.draft
        message = Sent(draft.text, bytes(draft.origins), not self.may_keep())
        try:
            self.keyboard.send()
        except SwiftishError as error:
            raise SwiftishError(f"{error}. Your message is still here; private mode sends it unlearned.") from error
        self.box.reload()
        self.is_secret = False
        if message.text.strip():
            self.sent.append(message)
            self.history.add(message.text)
            if self.engine.settings.copy_on_send:
                self.copy(message.text, "the message")
        if self.keeper:
            self.keeper.flush()
        if self.once and message.text.strip():
            self.exit(message.text)

    def action_multiline(self) -> None:
        self.keyboard.configure(multiline=not self.keyboard.field.multiline)
        sends = self.keymap.label("send") or "the command palette"
        self.notice.say(f"Enter starts a line, and {sends} sends." if self.keyboard.field.multiline else "Enter sends.")

    def action_copy(self) -> None:
        if self.keyboard.draft.text.strip() or not self.sent:
            self.copy(self.keyboard.draft.text, "the draft")
        else:
            self.copy(self.sent[-1].text, "the last message")

    def action_copy_all(self) -> None:
        self.copy("\n".join(sent.text for sent in self.sent), "everything sent in this run")
