"""The optional transformer, as the app sees it. Nothing here makes a key wait."""

from __future__ import annotations  # Textual inspects the signatures of callbacks

import threading
from typing import TYPE_CHECKING

from swiftish.errors import SwiftishError

if TYPE_CHECKING:
    from swiftish.neural.catalogue import ModelSpec
    from swiftish.ui.controls import Controls


class Transformer:
    def __init__(self, app: Controls) -> None:
        self.app, self.engine = app, app.engine
        self.progress = ""  # of an install

    @property
    def facts(self) -> list[str]:
        return [self.progress] if self.progress else ["transformer"] if self.engine.predictor.refiner else []

    def start(self) -> None:
        self.engine.on_ready = self._wake
        try:
            self.engine.use_neural(True)
        except SwiftishError as error:
            self._fail(error)
        self.app.keyboard.refresh()
        self.app.redraw_soon()

    def switch(self, on: bool) -> None:
        self.engine.use_neural(False)
        self.app.configure(neural=on)
        if on:
            self.start()

    def offer(self, size: ModelSpec) -> None:
        from swiftish.neural import catalogue, install
        from swiftish.ui.dialogs import Choice, Question

        catalogue.require_extra()
        fetch = Choice("Y", "Yes", threading.Thread(target=self._install, args=[size], daemon=True).start)
        question = f"Use {size.title}? If it is damaged, this fetches" if size.folder.is_dir() else "Fetch"
        self.app.push_screen(Question("Transformer", f"{question} {install.describe(size)}", fetch))

    def _wake(self) -> None:
        """From the transformer's thread."""
        self.app.call_later(self._answered)

    def _answered(self) -> None:
        if refiner := self.engine.predictor.refiner:
            if refiner.failure:
                self._fail(refiner.failure)
                self.app.redraw_soon()
            else:
                self.app.improve_bar()

    def _fail(self, why: object) -> None:
        self.engine.use_neural(False)
        self.app.complain(f"{why}. Carrying on without the transformer.")

    def _install(self, size: ModelSpec) -> None:
        """In a thread of its own."""
        from swiftish.neural.install import install

        try:
            self._report("Installing", 0)
            install(size, None, self._report)
        except SwiftishError as error:
            self.app.call_later(self.app.complain, error)
        else:
            self.app.call_later(self.app.acting()(self.switch), True)
        finally:
            self.progress = ""
            self.app.call_later(self.app.redraw_soon)

    def _report(self, step: str, done: int) -> None:
        if (progress := f"{step} {done}%") != self.progress:
            self.progress = progress
            self.app.call_later(self.app.redraw_soon)
