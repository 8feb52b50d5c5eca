"""Keeps the draft on the disk, without making a key wait for the disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from swiftish.errors import SwiftishError
from swiftish.personal.drafts import Drafts, Kept

DELAY = 0.4  # seconds of typing that a crash can cost


class Autosave:
    """Writes what `unsaved` gives, which is None when nothing would be missed. `report` hears of a failure once."""

    def __init__(self, drafts: Drafts, unsaved: Callable[[], Kept | None], report: Callable[[object], None]) -> None:
        self.drafts, self._unsaved, self._report = drafts, unsaved, report
        self._text: str | None = None  # that is on the disk, or on its way there
        self._writer = ThreadPoolExecutor(1)
        self._timer: asyncio.TimerHandle | None = None
        self._failure: SwiftishError | None = None  # of the last write

    def adopt(self, drafts: Drafts, text: str) -> None:
        """Carry on with a recovered draft's file."""
        self.drafts, self._text = drafts, text

    def follow(self, text: str | None) -> None:
        """A change is written soon, but a draft that is no longer wanted, None, goes at once."""
        if text is None:
            self._flush()
        elif text != self._text and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(DELAY, self._flush)

    def save_now(self) -> SwiftishError | None:
        """Wait until the draft is on the disk, or say why it cannot be."""
        self._writer.submit(lambda: None).result()  # so that a failure that is under way is known
        if written := self._flush(again=self._failure is not None):
            written.result()
        return self._failure

    def close(self) -> SwiftishError | None:
        failure = self.save_now()
        self._writer.shutdown()
        self.drafts.close()
        return failure

    def _flush(self, *, again: bool = False) -> Future[None] | None:
        if self._timer:
            self._timer.cancel()
        self._timer, kept = None, self._unsaved()
        if (text := kept.text if kept else None) == self._text and not again:
            return None
        self._text = text
        return self._writer.submit(self._write, self.drafts, kept)

    def _write(self, drafts: Drafts, kept: Kept | None) -> None:
        try:
            if kept:
                drafts.keep(kept)
            else:
                drafts.discard()
            self._failure = None
        except SwiftishError as error:
            if not self._failure:
                self._report(error)
            self._failure = error
