"""An unsent message outlives the app."""

from swiftish.personal.drafts import Drafts, Kept
from swiftish.suggest.bar import Bar
from swiftish.ui.parts.autosave import Autosave
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.parts.recall import with_ellipses
from swiftish.ui.widgets.status import Status


class DraftRecovery(Part):
    """Brings back the last app's draft, and keeps this one's. What cannot be kept is `stranded`, for the terminal."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.stranded: list[str] = []
        self._autosave = Autosave(Drafts(self.engine.home), self._unsaved, self.complain)
        self._is_dropped = False

    def start(self) -> None:
        drafts = self._autosave.drafts
        if not self.engine.private and (kept := drafts.recover()):
            self._autosave.adopt(drafts, kept.text)
            self.box.load(*with_ellipses(kept.text, kept.origins))
            self.say("Here is the draft that you did not send.")

    def redraw(self, bar: Bar, status: Status) -> None:
        self._autosave.follow(self._unsaved_text())

    def do_quit(self) -> None:
        if (failure := self._autosave.save_now()) and self._unsaved_text():
            from swiftish.ui.screens.dialogs import Choice, Question

            leave = Choice("P", "Print it on the terminal, and quit", self.app.exit)
            drop = Choice("N", "Quit without it", self._drop)
            self.app.push_screen(Question("Unsent text", f"Swiftish {failure}.", leave, drop))
        else:
            self.app.exit()

    def close(self) -> None:
        if self._autosave.close() and (text := self._unsaved_text()):
            self.stranded.append(text)

    def _drop(self) -> None:
        self._is_dropped = True
        self.app.exit()

    def _unsaved_text(self) -> str | None:
        text = self.keyboard.draft.text
        return text if text and self.keyboard.may_keep and not self._is_dropped else None

    def _unsaved(self) -> Kept | None:
        text = self._unsaved_text()
        return Kept(text, bytes(self.keyboard.draft.origins)) if text else None
