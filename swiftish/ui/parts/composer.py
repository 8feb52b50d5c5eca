"""Messages: sending them, seeing them, and getting them back."""

from collections.abc import Iterator
from contextlib import suppress

from textual.widget import Widget

from swiftish.errors import SwiftishError
from swiftish.personal import store
from swiftish.suggest.bar import Bar
from swiftish.ui.actions import Stroke
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.parts.recall import Recall, Sent
from swiftish.ui.widgets.hint import Hint
from swiftish.ui.widgets.history import History
from swiftish.ui.widgets.status import Status

_PAGES = {"cursor_page_up": -1, "cursor_page_down": 1}


class Composer(Part):
    """Makes the text box one for messages. With `once`, the first ends the app and is its result."""

    def __init__(self, workspace: Workspace, *, once: bool = False, hint: bool = True) -> None:
        super().__init__(workspace)
        self.once = once
        self.sent: list[Sent] = []
        self._earlier: list[str] = []  # than this run
        self._walk: tuple[Recall, str] | None = None  # and the text that it last gave
        self._last_action = ""
        is_new = not (self.engine.home / store.FILE).exists()
        self.history = History(Hint(self.keymap, is_new=is_new, once=once)) if hint else History()

    def transcript(self) -> list[str]:
        """What may be left on the terminal afterwards."""
        return [] if self.engine.private else [sent.text for sent in self.sent if not sent.is_private]

    def clear(self) -> None:
        self.sent.clear()
        self.history.remove_children()

    def compose(self) -> Iterator[Widget]:
        yield self.history

    def handle(self, stroke: Stroke) -> bool:
        text, action = self.keyboard.draft.text, stroke.action
        walk = self._walk[0] if text and self._walk and self._walk[1] == text else None
        is_repeated, self._walk, self._last_action = action == self._last_action, None, action
        if action in ("enter", "send"):
            self._pass_on_and_follow(stroke)
        elif (action == "cursor_up" and not text) or (walk and action in ("cursor_up", "cursor_down")):
            self._step(walk or self._start_walk(), back=action == "cursor_up")
        elif action in _PAGES and not self.box.max_scroll_y:
            self.history.scroll_relative(y=self.history.size.height * _PAGES[action], animate=False)
        elif action == "keep" and self.once and (is_repeated or not text.strip()):
            self.app.exit()
        else:
            if action == "keep" and self.once:  # one Esc must not cost what has been written
                self.say(f"{self.keymap.label('keep')} again closes, and drops this text.")
            return super().handle(stroke)
        return True

    def redraw(self, bar: Bar, status: Status) -> None:
        if self.engine.tally.characters:
            status.facts.insert(0, f"{self.engine.tally.saved:.0%} of keys saved")
        if self.keyboard.field.multiline:
            status.facts.insert(0, "multi-line")
            status.keys.insert(2, ("send", "Send"))
        elif self.sent:
            status.keys.insert(2, ("copy", "Copy"))

    def close(self) -> None:
        with suppress(SwiftishError):  # there is no screen left to say it on, and no text at stake
            self.keyboard.close()

    def do_multiline(self) -> None:
        self.keyboard.configure(multiline=not self.keyboard.field.multiline)
        sends = self.keymap.label("send") or "the command palette"
        self.say(f"Enter starts a line, and {sends} sends." if self.keyboard.field.multiline else "Enter sends.")

    def do_copy(self) -> None:
        if self.keyboard.draft.text.strip() or not self.sent:
            self.copy(self.keyboard.draft.text, "the draft")
        else:
            self.copy(self.sent[-1].text, "the last message")

    def do_copy_all(self) -> None:
        self.copy("\n".join(sent.text for sent in self.sent), "everything sent in this run")

    def _pass_on_and_follow(self, stroke: Stroke) -> None:
        """The keyboard decides whether this key sends. If it does, it starts on a new draft."""
        self._note_earlier()
        draft, is_private = self.keyboard.draft, not self.keyboard.may_keep
        try:
            self.box.handle(stroke)
        except SwiftishError as error:
            raise SwiftishError(f"{error}. Your message is still here; private mode sends it unlearned.") from error
        if self.keyboard.draft is draft or not draft.text.strip():
            return
        self.sent.append(Sent(draft.text, bytes(draft.origins), is_private))
        self.history.add(draft.text)
        if self.engine.settings.copy_on_send:
            self.copy(draft.text, "the message")
        if self.once:
            self.app.exit(draft.text)

    def _note_earlier(self) -> None:
        if not self.sent:
            self._earlier = self.engine.predictor.personal.recent_messages

    def _start_walk(self) -> Recall:
        """Without what has been forgotten since the start, here or by another program."""
        self._note_earlier()
        self.keyboard.refresh()
        personal = self.engine.predictor.personal
        stored = set(personal.recent_messages)
        earlier = [text for text in map(personal.bans.censor, self._earlier) if text in stored]
        return Recall(self.sent, earlier, personal.bans)

    def _step(self, walk: Recall, *, back: bool) -> None:
        message = walk.step(back)
        self.box.load(message.text, message.origins, private=message.is_private)
        self._walk = walk, message.text
