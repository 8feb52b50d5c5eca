"""Keeps the draft on the disk, without making a key wait for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from swiftish.errors import SwiftishError
from swiftish.keyboard.draft import Origin
from swiftish.personal.drafts import Drafts, Kept

if TYPE_CHECKING:
    from swiftish.ui.frame import Frame

DELAY = 0.4  # seconds of typing that a crash can cost


class Keeper:
    """`is_unsaved` says whether the draft holds anything that would be missed."""

    def __init__(self, app: Frame, drafts: Drafts, is_unsaved: Callable[[], bool]) -> None:
        self.app, self.drafts, self.is_unsaved = app, drafts, is_unsaved
        self.text: str | None = None  # that is on the disk, or on its way there
        self._writer = ThreadPoolExecutor(1)
        self._is_due = self._has_failed = False

    def restore(self, source: Drafts, kept: Kept) -> None:
        """Carry on with a recovered draft, and with its file."""
        self.drafts, keyboard = source, self.app.keyboard
        keyboard.load(kept.text, Origin.FOREIGN)
        if kept.origins:
            keyboard.draft.origins[:] = kept.origins
        self.text = kept.text
        self.app.use_keyboard(keyboard)

    def follow(self) -> None:
        """A change is written soon, but a draft that is no longer wanted goes at once."""
        if not self.is_unsaved():
            self.flush()
        elif not self._is_due and self.app.keyboard.draft.text != self.text:
            self._is_due = True
            self.app.set_timer(DELAY, self.flush)

    def flush(self) -> None:
        draft, self._is_due = self.app.keyboard.draft, False
        if (text := draft.text if self.is_unsaved() else None) != self.text:
            self.text = text
            if text is None:
                self._writer.submit(self.drafts.discard).exception()
            else:
                kept = Kept(text, bytes(draft.origins))
                self._writer.submit(self.drafts.keep, kept).add_done_callback(self._report)

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()
        self.drafts.close()

    def _report(self, written: Future[None]) -> None:
        error = written.exception()
        if isinstance(error, SwiftishError) and not self._has_failed:
            self.app.call_later(partial(self.app.complain, error))
        self._has_failed = error is not None
