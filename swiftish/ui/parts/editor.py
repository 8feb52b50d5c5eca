"""The keyboard on a file."""

from functools import partial

from swiftish.archives.edited import EditedFile, Unencodable
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Keyboard
from swiftish.personal.drafts import Drafts, Kept
from swiftish.suggest.bar import Bar
from swiftish.ui.git_message import WIDTH, GitMessage
from swiftish.ui.parts.autosave import Autosave
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.screens.dialogs import Choice, Question
from swiftish.ui.widgets.panel import clipped, content
from swiftish.ui.widgets.status import Status

READ = 100_000  # characters of the file that inform the suggestions, besides those near the cursor
NEAR = 1500  # of them, straight after the cursor, such as the mail that is being answered


class Editor(Part):
    """Opens, saves and recovers a file. Call `learn` once the app has ended."""

    def __init__(self, workspace: Workspace, file: EditedFile, place: tuple[int, int]) -> None:
        super().__init__(workspace)
        self.file, self._place, self._git = file, place, GitMessage.at(file.path)
        self._autosave = Autosave(self._new_drafts(), self._unsaved, self.complain)
        self._earlier = self._new_drafts()  # of an edit that was cut off
        self._opened = self._saved = ""  # the draft at those times; a git message's file has it wrapped
        self._as_saved: Keyboard | None = None
        self._is_abandoned = False
        self.app.add_class("-editing", update=False)
        self.box.border_title = content((clipped(file.path.name, 60), ""))
        if self._git:
            self.keyboard.configure(comment=self._git.comment)
            self.box.guide = WIDTH

    @property
    def is_modified(self) -> bool:
        return self.keyboard.draft.text != self._saved

    def learn(self) -> None:
        """What the user typed, as it was last saved."""
        if self._as_saved:
            self.engine.private = False  # it was saved before that was turned on
            self._as_saved.send()

    def start(self) -> None:
        self._open()
        if not self.engine.private and (kept := self._earlier.recover()):
            self._offer_back(kept.whole(self.file.text))

    def redraw(self, bar: Bar, status: Status) -> None:
        row, column = self.box.cursor_location
        status.facts[:0] = ["modified"] * self.is_modified + [f"line {row + 1}:{column + 1}"]
        status.keys.insert(2, ("save", "Save"))
        self._autosave.follow(self.keyboard.draft.text if self._needs_keeping else None)

    def come_back(self) -> None:
        if self.file.has_changed():
            self.say("Another program has changed this file.")

    def close(self) -> None:
        self._autosave.close()
        self._earlier.close()

    def do_copy(self) -> None:
        self.copy(self.keyboard.draft.text, "the whole text")

    def do_save(self, *, then_quit: bool = False) -> None:
        if self.file.has_changed():
            overwrite = Choice("O", "Overwrite it with mine", partial(self._save, then_quit))
            reload = Choice("L", "Load it, and lose my changes", self._reload)
            self._ask("Changed on disk", "Another program has changed this file.", overwrite, reload)
        else:
            self._save(then_quit)

    def do_quit(self) -> None:
        if self.is_modified:
            save = Choice("Y", "Save and quit", partial(self.do_save, then_quit=True))
            abandon = Choice("N", "Quit without saving", self._abandon)
            self._ask("Unsaved changes", f"Save {clipped(self.file.path.name, 50)}?", save, abandon)
        else:
            self.app.exit()

    def _open(self) -> None:
        text = self._opened = self._saved = self.file.text
        self.box.load(text, Origin.FOREIGN)
        self.box.go_to(*self._place)
        self.keyboard.configure(
            surroundings=self._git.prose(text) if self._git else _around(text, self.keyboard.draft.cursor)
        )

    def _reload(self) -> None:
        self.file.load()
        self._open()

    def _save(self, then_quit: bool, encoding: str = "") -> None:
        draft = self.keyboard.draft
        self.file.encoding = encoding or self.file.encoding
        try:
            self.file.save(self._git.wrapped(draft.text, self._opened) if self._git else draft.text)
        except Unencodable as error:
            self._ask(
                "Not saved", f"{error}.", Choice("U", "Save it as UTF-8", partial(self._save, then_quit, "utf-8"))
            )
            return
        self._saved = draft.text
        if not self.engine.private:
            self._as_saved = self.keyboard.copy()
            if not self.keyboard.may_keep:  # what was private is in the file now, so autosaving can resume
                self.keyboard.load(draft.text, bytes(draft.origins))
                self.keyboard.move(draft.cursor)
        self.say(f"Saved {self.file.path.name}.")
        if then_quit:
            self.app.exit()

    def _abandon(self) -> None:
        self._is_abandoned = True
        self.app.exit()

    def _ask(self, title: str, question: str, *choices: Choice) -> None:
        self.app.push_screen(Question(title, question, *choices))

    # After a crash

    def _offer_back(self, kept: Kept) -> None:
        since = " The file has changed since." if kept.version not in ("", self.file.version) else ""
        # Digits, since someone who types without looking starts with a letter.
        restore = Choice("1", "Restore them", partial(self._restore, kept))
        discard = Choice("2", "Discard them", self._earlier.discard)
        self._ask("Unsaved changes", f"An earlier edit of this file was cut off.{since}", restore, discard)

    def _restore(self, kept: Kept) -> None:
        """The changes are to the file as it was then, so saving them over a later one will ask."""
        self.box.load(kept.text, kept.origins)
        self._autosave.adopt(self._earlier, kept.text)
        if self.is_modified:
            self.file.version = kept.version

    def _new_drafts(self) -> Drafts:
        return Drafts(self.engine.home, str(self.file.path.resolve()))

    @property
    def _needs_keeping(self) -> bool:
        return self.keyboard.may_keep and self.is_modified and not self._is_abandoned

    def _unsaved(self) -> Kept | None:
        if not self._needs_keeping:
            return None
        draft = self.keyboard.draft
        return Kept(draft.text, bytes(draft.origins), str(self.file.path.resolve()), self.file.version)


def _around(text: str, cursor: int) -> str:
    """The nearest part comes last, since the transformer reads only the end."""
    start = max(0, min(cursor - READ // 2, len(text) - READ))
    near = text.find("\n", cursor + NEAR, start + READ) + 1 or start + READ
    return "\n".join([text[near : start + READ], text[start:near]]).strip()
