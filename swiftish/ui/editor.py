"""The keyboard on a file."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from swiftish.archives.edited import EditedFile, Unencodable
from swiftish.engine import Engine
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Keyboard
from swiftish.personal.drafts import Drafts
from swiftish.ui.actions import COMMON, FILE, TYPING, Action
from swiftish.ui.controls import Controls
from swiftish.ui.dialogs import Choice, Question
from swiftish.ui.keeper import Keeper
from swiftish.ui.panel import clipped, content

GIT_MESSAGES = re.compile(r"(COMMIT|TAG|NOTES|PULLREQ)_EDITMSG|(MERGE|SQUASH)_MSG|EDIT_DESCRIPTION")
GUIDE = 72
READ = 100_000  # characters of the file that inform the suggestions, besides those near the cursor


class EditorApp(Controls):
    """Call `learn` once it has ended."""

    ACTIONS: ClassVar[tuple[Action, ...]] = (*TYPING, *FILE, *COMMON)
    FIXED_KEYS: ClassVar = {"Enter": "Start a new line"}
    FOOTER: ClassVar = {"help": "Help", "quit": "Quit", "save": "Save", "command_palette": "Commands"}

    def __init__(self, engine: Engine, file: EditedFile, *, neural: bool | None = None) -> None:
        super().__init__(engine, neural=neural)
        self.file = file
        self.keyboard.configure(multiline=True)
        if GIT_MESSAGES.fullmatch(file.path.name):
            self.keyboard.configure(comment=_git_comment(file.path))
            self.box.guide = GUIDE
        self.box.add_class("-file")
        self.box.border_title = content((clipped(file.path.name, 60), ""))
        self.keeper = Keeper(self, Drafts(engine.home, str(file.path.resolve())), self._needs_keeping)
        self._saved: Keyboard | None = None
        self._is_abandoned = False
        self._open()

    @property
    def is_modified(self) -> bool:
        return self.keyboard.draft.text != self.file.text

    def on_mount(self) -> None:
        earlier = Drafts(self.engine.home, str(self.file.path.resolve()))
        if (keeper := self.keeper) and not self.engine.private and (kept := earlier.recover()):
            # Digits, since someone who types without looking starts with a letter.
            restore = Choice("1", "Restore them", lambda: keeper.restore(earlier, kept))
            question = "An earlier edit of this file was cut off."
            self.push_screen(
                Question("Unsaved changes", question, restore, Choice("2", "Discard them", earlier.discard))
            )

    def on_app_focus(self) -> None:
        if self.file.has_changed():
            self.notice.say("Another program has changed this file.")

    def facts(self) -> list[str]:
        row, column = self.box.cursor_location
        return ["modified"] * self.is_modified + [f"line {row + 1}:{column + 1}", *super().facts()]

    def forget(self, word: str) -> None:
        super().forget(word)
        self._read()

    def learn(self) -> None:
        """What the user typed, as it was last saved."""
        if self._saved:
            self.engine.private = False  # it was saved before that was turned on
            self._saved.send()

    def action_copy(self) -> None:
        self.copy(self.keyboard.draft.text, "the whole text")

    def action_save(self, then_quit: bool = False) -> None:
        if self.file.has_changed():
            overwrite = Choice("O", "Overwrite it with mine", lambda: self._save(then_quit))
            reload = Choice("L", "Load it, and lose my changes", self._reload)
            self.push_screen(Question("Changed on disk", "Another program has changed this file.", overwrite, reload))
        else:
            self._save(then_quit)

    async def action_quit(self) -> None:
        if self.is_modified:
            save = Choice("Y", "Save and quit", lambda: self.action_save(then_quit=True))
            question = f"Save {clipped(self.file.path.name, 50)}?"
            self.push_screen(
                Question("Unsaved changes", question, save, Choice("N", "Quit without saving", self._abandon))
            )
        else:
            self.exit()

    def _save(self, then_quit: bool, encoding: str = "") -> None:
        self.file.encoding = encoding or self.file.encoding
        try:
            self.file.save(self.keyboard.draft.text)
        except Unencodable as error:
            convert = Choice("U", "Save it as UTF-8", lambda: self._save(then_quit, "utf-8"))
            self.push_screen(Question("Not saved", f"{error}.", convert))
            return
        if not self.engine.private:
            self._saved = self.keyboard.copy()
        self.is_secret = False
        self.notice.say(f"Saved {self.file.path.name}.")
        if then_quit:
            self.exit()

    def _abandon(self) -> None:
        self._is_abandoned = True
        self.exit()

    def _needs_keeping(self) -> bool:
        return self.may_keep() and self.is_modified and not self._is_abandoned

    def _reload(self) -> None:
        self.file.load()
        self._open()
        self.box.reload()

    def _open(self) -> None:
        self.keyboard.load(self.file.text, Origin.FOREIGN)
        self.keyboard.move(0)
        self._read()

    def _read(self) -> None:
        text, comment = self.file.text[:READ], self.keyboard.field.comment
        if comment:
            message = text.partition(f"{comment} {'-' * 24} >8")[0]  # below the scissors is a diff
            text = "\n".join(line for line in message.split("\n") if not line.startswith(comment))
        if text.strip():
            self.engine.read(text)


def _git_comment(message: Path) -> str:
    with suppress(OSError):
        asked = ["git", "config", "--get-regexp", r"^core\.comment(char|string)$"]
        answer = subprocess.run(asked, cwd=message.parent, capture_output=True, text=True, errors="replace").stdout
        if answer.split()[1:] and answer.split()[-1] != "auto":
            return answer.split()[-1]
    return "#"
